"""Daphne, set up for a table: where it listens, what it refuses, and how it stops."""
