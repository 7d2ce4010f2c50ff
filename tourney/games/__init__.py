"""The games: each has a folder with its rules, and one `Game` object in `registry.py`.

Like the domain, this layer touches no files, clock, SQL or web.
"""
