"""The build of the Windows installer and the portable folder, which runs on any system."""
