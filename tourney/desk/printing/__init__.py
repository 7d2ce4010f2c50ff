"""From domain values to the print shop's plain documents, in the user's language."""
