"""Each game's Django side: its forms, its own actions and its demo."""
