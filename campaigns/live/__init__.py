"""Keeping every page current: the transaction of a change, regions, frames and sockets.
It may import `seating` and the layers below that."""
