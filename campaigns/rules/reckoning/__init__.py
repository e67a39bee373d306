"""The rules of Hunter: The Reckoning (5th edition)."""
