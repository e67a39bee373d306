"""Who may come in and do what: seats, visits, guests, links, rate limits, and founding a campaign.
It may import `display` and the layers below that."""
