"""Exporting and importing campaigns, hunters and notes. docs/files.md describes the formats."""
