"""What any rolling action is built from: the dice, throwing them into the log, and asking for a roll.
It may import `actions` and the layers below that."""
