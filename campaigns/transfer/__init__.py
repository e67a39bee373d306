"""Campaigns and hunters as files. docs/files.md describes the formats."""
