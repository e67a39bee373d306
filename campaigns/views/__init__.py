"""The home page, the three live pages and the log, which put the features together."""
