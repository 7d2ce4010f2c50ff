"""The readers of CSV, XLSX, XLS and ODS, which all give grids of text."""
