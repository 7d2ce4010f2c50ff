"""What commands write beside documents: JSON, and folders of web pages."""
