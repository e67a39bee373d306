"""A file for each command: demo, export, import and links.
They may import what `views` may."""
