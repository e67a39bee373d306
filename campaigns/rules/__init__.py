"""Each game's rules as pure Python: no Django, no clock, and the dice are passed in."""
