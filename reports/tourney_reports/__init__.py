"""The print shop: plain documents in, bytes out. It knows no game, database or language.

Private to Tourney. `documents` is cheap to import; the renderers load their libraries.
"""
