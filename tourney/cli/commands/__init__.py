"""The commands. Each module adds its own to the parser, in `add_commands`."""
