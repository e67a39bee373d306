"""Campaigns and all that happens in them: the engine in `core`, and a folder for each feature."""
