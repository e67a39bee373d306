"""The steps that bring a stored database up to date. A released one never changes what it does."""
