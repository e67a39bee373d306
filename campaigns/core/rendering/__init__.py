"""Turning things into HTML and pictures: cards, buttons, dice, prose and photos."""
