"""The rules of Hunter: The Reckoning: its sheet, its pool test, its odds, its damage and its cell."""
