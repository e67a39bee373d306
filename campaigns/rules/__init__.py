"""The rules of the games, as pure Python: no Django, no time, and the dice passed in."""
