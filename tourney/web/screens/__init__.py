"""One module per screen, with its forms. Its templates lie in the folder of the same name."""
