"""The manual: the Markdown files in docs/, read as they are. `screens/manual.py` shows them."""
