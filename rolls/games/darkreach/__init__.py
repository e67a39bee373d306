"""Hunters of Darkreach at the table: its forms, actions, kinds, topics, tags and demo."""
