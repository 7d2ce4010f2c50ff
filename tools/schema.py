"""Writes the match file's published schema anew: `python -m tools.schema`."""

import json
from pathlib import Path

from tourney.exchange.match_file import schema

if __name__ == "__main__":
    published = Path(__file__).parent.parent / "docs" / "match-file.schema.json"
    published.write_bytes(json.dumps(schema(), indent=2).encode() + b"\n")
