"""Turning things into HTML and pictures: cards, buttons, dice, Markdown, photos and the recap.
It may import `seam` and the layers below that."""
