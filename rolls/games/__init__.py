"""A folder for each game. No other code imports one."""
