"""The fields and base forms that actions and games are built from."""
