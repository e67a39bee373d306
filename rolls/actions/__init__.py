"""The actions of rolling that all games share."""
