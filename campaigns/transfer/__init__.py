"""Campaigns, hunters and notes as files, in and out. docs/files.md describes the formats."""
