"""A file for each command: demo, export, import and links."""
