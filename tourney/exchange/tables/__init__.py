"""Understanding a grid as a table: its header, its columns and its rows.

A table is read in four steps, each of which the user's `ColumnChoices` can overrule:

1. sheets.py finds the titles.
2. headers.py, name_columns.py and score_columns.py give each column a meaning.
3. row_kinds.py tells players from other rows, after parts.py has split the evenings.
4. The modules in exchange/lists read the cells, by the `Shape` of their kind of list.
"""
