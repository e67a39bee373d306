"""A casebook as a folder of Markdown, in and out. docs/files.md describes the format.
It may import `transfer` and the layers below that."""
