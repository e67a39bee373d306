KEY = "reckoning"
DESPERATION = "desperation"
DANGER = "danger"
