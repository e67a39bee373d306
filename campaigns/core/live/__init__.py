"""Keeping every page current: the transaction of a change, regions, frames and sockets."""
