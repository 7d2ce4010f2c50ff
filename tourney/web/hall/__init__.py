"""The hall's network: who can reach the workstation, how they get in, and what they hold."""
