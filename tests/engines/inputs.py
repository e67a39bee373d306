"""Clicks and keys as WebDriver spells them, which is the same over HTTP and over BiDi."""


def click(x, y):
    steps = [
        {"type": "pointerMove", "x": x, "y": y, "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


def keys(text):
    steps = [{"type": stroke, "value": letter} for letter in text for stroke in ("keyDown", "keyUp")]
    return [{"type": "key", "id": "keyboard", "actions": steps}]
