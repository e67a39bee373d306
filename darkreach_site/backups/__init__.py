"""Saving a whole server's data in one file, each day or on demand, and restoring it."""
