"""A file for each command: serve, runserver, backup and restore.
They may import the rest of `darkreach_site`."""
