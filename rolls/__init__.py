"""Dice: throwing them, calling for them and correcting them, and the two games."""
