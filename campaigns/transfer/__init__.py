"""Campaigns and hunters as files, in and out. docs/files.md describes the formats.
It may import `actions` and the layers below that, but not `throws`."""
