"""The steps that bring a match file of an earlier version up to the current one.

Each step rewrites the JSON of one version into that of the next. It opens only the parts that it
changes, because a tree of everything in a file could be huge. A released step is never edited.
"""

from collections.abc import Callable

import msgspec
from msgspec import Raw

JsonObject = dict[str, Raw]


def as_current_version(content: bytes, version: int) -> bytes:
    """Return the content as the current version would have written it."""
    for step in _STEPS[version - 1 :]:
        content = step(content)
    return content


class _AnnouncementV1(msgspec.Struct):
    number: Raw
    standings: Raw
    official: Raw
    stamp: Raw


class _RecordV1(msgspec.Struct):
    announcements: list[_AnnouncementV1]


class _FileV1(msgspec.Struct):
    record: _RecordV1


def _to_version_2(content: bytes) -> bytes:
    """Mark every list as worked out by the first version of the rules."""
    lists = msgspec.json.decode(content, type=_FileV1).record.announcements
    marked = [msgspec.structs.asdict(announcement) | {"rules": 1} for announcement in lists]
    file = msgspec.json.decode(content, type=JsonObject)
    record = msgspec.json.decode(file["record"], type=JsonObject) | {"announcements": marked}
    return msgspec.json.encode(file | {"version": 2, "record": record})


def _to_version_3(content: bytes) -> bytes:
    """Mark every list that names no rules as worked out by the second version of them."""
    file = msgspec.json.decode(content, type=JsonObject)
    record = msgspec.json.decode(file.get("record", b"{}"), type=JsonObject)
    lists = msgspec.json.decode(record.get("announcements", b"[]"), type=list[JsonObject])
    marked = [{"rules": 2} | announcement for announcement in lists]
    return msgspec.json.encode(file | {"version": 3, "record": record | {"announcements": marked}})


_STEPS: tuple[Callable[[bytes], bytes], ...] = (_to_version_2, _to_version_3)
