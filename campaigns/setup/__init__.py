"""Making a campaign, its name and house rules, and deleting it."""
