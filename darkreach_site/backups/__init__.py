"""Saving a whole server's data in one file, each day or on demand, and restoring it.
It may import `campaigns` and the rest of `darkreach_site`."""
