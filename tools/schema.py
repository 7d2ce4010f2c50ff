"""This script rewrites the match file's published schema: `python -m tools.schema`."""

import json

from tools.run import ROOT
from tourney.exchange.match_file import schema

if __name__ == "__main__":
    published = ROOT / "docs" / "match-file.schema.json"
    published.write_bytes(json.dumps(schema(), indent=2).encode() + b"\n")
