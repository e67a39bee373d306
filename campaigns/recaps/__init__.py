"""The story of each game session."""
