"""Hunter: The Reckoning at the table."""
