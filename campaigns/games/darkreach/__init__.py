"""Hunters of Darkreach at the table."""
