"""The rules of Hunters of Darkreach."""
