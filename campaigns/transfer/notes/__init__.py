"""Importing a folder of Markdown notes into the casebook, and exporting the casebook as one. Start with plan.py."""
