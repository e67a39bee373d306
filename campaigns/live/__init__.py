"""Keeping every page current: regions, the frames that carry them, and the sockets."""
