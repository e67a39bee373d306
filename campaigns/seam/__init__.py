"""What a game must supply, which is all that the shared code knows of any game.
It may import `journal`, `forms` and the layers below them."""
