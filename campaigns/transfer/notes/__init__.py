"""A casebook as a folder of Markdown, in and out."""
