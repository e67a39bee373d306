"""A file for each subject: a hunter's throw, loose dice, calls, and the GM's rulings.
They may import `campaigns`, but no game."""
