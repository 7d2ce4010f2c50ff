"""The use cases for the devices and the screen in the hall."""
