"""Hunters of Darkreach at the table: its forms, actions, kinds, topics, tags and demo.
It may import the shared layers below `games`, and its own rules."""
