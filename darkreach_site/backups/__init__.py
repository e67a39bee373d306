"""Backups of the whole data folder: one zip with the database, the pictures and the secret key."""
