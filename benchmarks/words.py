"""The benchmark of the search for the best move, and of the first word check after a cold start.

The index and the reference's trie are built beforehand, and both must find the same best score.
"""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.findings import TOURNEY, Finding, command, faster, medians, within
from benchmarks.halls import hall
from benchmarks.references.trie_search import best_score, trie_of
from tools.made_up import lead
from tourney.desk import matches
from tourney.desk.referee import words
from tourney.domain.record.board import BLANK, BoardRules
from tourney.games.malino.scoring import DIFFICULT, board_of
from tourney.games.malino.search import best_moves

_TURNS = (4, 9, 15, 21)


def measure(folder: Path) -> Iterator[Finding]:
    desk, rng = hall(folder / "club.db", 6, blocks=0).desk, random.Random(1)
    check = command(*TOURNEY, "--db", desk.path, "words", "check", "kat")
    first, version = medians([check, command(*TOURNEY, "--version")], runs=15)
    yield within("First word check, cold", first, version, "`--version`", 2)

    lead(desk, "m", max(_TURNS), seed=3)
    game, dictionary = matches.outline(desk, "m").board_game, words.standard()
    boards, trie = [board_of(game.moves_before(n)) for n in _TURNS], trie_of(dictionary.lexicon)
    for has_blank in (False, True):
        for size in range(5, 10):
            cases = [(board, _letters(size, has_blank, rng)) for board in boards for _draw in "ab"]
            ours = [partial(best_moves, *case, dictionary.index, BoardRules(), 1) for case in cases]
            theirs = [partial(best_score, *case, trie) for case in cases]
            assert [find()[0].score for find in ours] == [find() for find in theirs], (
                "another best score"
            )
            times = [medians(both, runs=1) for both in zip(ours, theirs, strict=True)]
            our_time, trie_time = (
                sum(samples) / len(cases) for samples in zip(*times, strict=True)
            )
            work = f"Best move, {size} letters{' and a blank' * has_blank}"
            yield faster(work, our_time, trie_time, "trie", 5)


def _letters(size: int, has_blank: bool, rng: random.Random) -> str:
    """Draw letters from our bag, with at least two vowels and two consonants.

    With `has_blank` they include one difficult letter, which brings a blank; otherwise none.
    """
    counts = dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", BoardRules().bag, strict=True))
    while True:
        drawn = "".join(rng.sample(list(counts), size, counts=list(counts.values())))
        vowels, difficult = (sum(map(drawn.count, kind)) for kind in ("AEIOU", DIFFICULT))
        if 2 <= vowels <= size - 2 and difficult == has_blank:
            return drawn + BLANK * has_blank
