"""The past: entries and their kinds, effects, undo and restore. It knows no HTML and no socket."""
