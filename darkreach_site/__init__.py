"""The wiring: settings, the command line, the server and backups.
It may import `rolls` and `campaigns`, but no game."""
