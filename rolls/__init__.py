"""The actions of rolling, for any game: throw, call, correct, reveal.
It may import `campaigns`, but no game."""
