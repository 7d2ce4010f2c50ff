"""The output of commands other than documents: JSON, and folders of web pages."""
