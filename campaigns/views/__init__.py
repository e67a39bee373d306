"""HTTP: each view finds the seat, checks a form, and draws a page or performs an action.
It may import every layer below it, but no game."""
