"""The writes that all games share, a file for each subject."""
