"""Seeded nonsense through every door. It is taken or refused; a refusal changes nothing."""

import random
import re
from urllib.parse import urlencode

import pytest

from tests.sizes import sized
from tests.support import EXAMPLES, screens, table_screens, year_screens
from tourney import error_log

JUNK = [
    *"\0\n\r\t\"',;*/-=é李\ufeff\u202e{}[]",
    *(
        "",
        "0",
        "-1",
        "99",
        "1e9",
        "9" * 30,
        "1,5",
        "NaN",
        "null",
        "T1",
        "0042",
        "x" * 300,
        "turn 0",
    ),
    *("block 99", "deel 1", "naam", "totaal", "sep=", "%s", "{0}", "../..", "31-12-9999"),
]


def mutated(text, rng):
    pieces = re.split(r"(\W)", text)
    for _change in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.choice([0, 1, 1, 1, 5])] = [
            rng.choice([rng.choice(JUNK), rng.choice(pieces)])
        ]
    return "".join(pieces)


@pytest.mark.parametrize(
    ("command", "sample"),
    [
        ("players import", "players.csv"),
        ("scores import m --source strip", "strips.csv"),
        ("match import old --date 2020-01-01", "sheets.csv"),
        ("rank", "sheets.csv"),
        ("board replay", "malino_game.csv"),
        ("board import m", "malino_game.csv"),
        ("woordspel replay", "woordspel_game.csv"),
        ("rondo replay", "rondo_game.csv"),
        ("import", None),
    ],
)
def test_files(settled, command, sample):
    rng, sound = random.Random(command), settled.db.read_bytes()
    settled("match close m" if sample is None else "verify")
    text = (EXAMPLES / sample if sample else settled.output("export m", "m.json")).read_text(
        "utf-8"
    )
    statuses = set()
    for tried in range(80):
        if tried >= sized(12, 80) and statuses == {0, 1}:
            break
        settled.db.write_bytes(sound)
        file = settled.file(mutated(text, rng))
        status = settled(command, file, status=None).status
        statuses.add(status)
        assert not error_log.log_file(settled.db).exists(), file.read_bytes()
        if status:
            assert settled.db.read_bytes() == sound
        else:
            settled("verify")
    assert statuses == {0, 1}


def test_forms_and_addresses(worked, visit):
    rng, visitor = random.Random(1), visit(worked)
    visitor.send("/matches/m/standings/")
    visitor.get("/hall-screen")  # Its first opening stores which match the hall is on.
    paths = table_screens(worked) + year_screens(worked)
    sound, statuses = worked.db.read_bytes(), set()
    # Nonsense there would name folders, and open the hall's server.
    paths += [path for path in screens(worked) if not path.startswith(("/safety", "/hall/"))]
    for path in [*paths, f"/matches/m/entry/stub?code={worked.code(3)}*"] * sized(1, 12):
        worked.db.write_bytes(sound)
        page = visitor.get(path)
        form = visitor.form_of(page.json["html"] if page.is_json else page.text)
        open_fields = [name for name in form if not name.endswith("csrf_token")]
        form |= {
            name: rng.choice(JUNK) for name in rng.sample(open_fields, min(2, len(open_fields)))
        }
        query = {rng.choice(["after", "list", "cell", "q", "by", "sets", "code"]): rng.choice(JUNK)}
        looked = visitor.client.get(path + "?&"["?" in path] + urlencode(query))
        sent = visitor.client.post(path, data=form)
        statuses |= {looked.status_code, sent.status_code}
        assert not error_log.log_file(worked.db).exists(), (path, form, query)
        if sent.status_code >= 400:
            assert worked.db.read_bytes() == sound, (path, form)
    assert {200, 303, 422} <= statuses
