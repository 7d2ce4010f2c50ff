"""The fields, and the forms that several screens share."""
