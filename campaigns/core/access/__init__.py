"""Who may come in and do what: seats, visits, sessions, addresses and rate limits."""
