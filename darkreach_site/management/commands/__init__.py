"""A file for each command: serve, runserver, backup and restore."""
