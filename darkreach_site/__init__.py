"""The wiring: settings, the command line, the server and backups."""
