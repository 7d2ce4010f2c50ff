"""A Flask route that makes one commit, as durable as Tourney's, behind the same server."""

import sqlite3
import sys
from contextlib import closing

from flask import Flask, request
from waitress.server import create_server

app = Flask(__name__)


@app.post("/")
def save() -> dict[str, str]:
    with closing(sqlite3.connect(sys.argv[1])) as connection, connection:
        connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;")
        connection.executemany("INSERT INTO score VALUES (?, ?)", request.form.items())
    return {"outcome": "saved"}


if __name__ == "__main__":
    with closing(sqlite3.connect(sys.argv[1])) as database:
        database.execute("CREATE TABLE score (player TEXT, points INTEGER)")
    server = create_server(app, host="127.0.0.1", port=0)
    print(f"http://127.0.0.1:{server.effective_port}/", flush=True)  # type: ignore[union-attr]
    server.run()
