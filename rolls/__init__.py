"""Rolling, for any game: throw, call, correct, reveal. A roll is a log entry."""
