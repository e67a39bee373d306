"""Turning things into HTML and pictures: cards, buttons, dice, prose, the casebook's pages, photos and the recap.
It may import `seam` and the layers below that."""
