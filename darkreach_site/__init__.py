"""The Django project: settings, the command line, the server and backups."""
