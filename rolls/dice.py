"""The one source of chance."""

import secrets


def d10() -> int:
    return secrets.randbelow(10) + 1
