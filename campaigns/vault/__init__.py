"""A casebook as a folder of Markdown, in and out. It may import `transfer` and the layers below it."""
