"""The engine. It knows no feature and no game."""
