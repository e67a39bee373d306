"""What a game must supply, which is all that the rest of the code knows of any game."""
