"""Random names. A key may be shown in a page. A secret lets its holder in."""

import hashlib
import re
import secrets
from pprint import saferepr
from typing import Annotated

from django.utils.crypto import salted_hmac
from pydantic import StringConstraints

KEY_PATTERN = r"^[a-z0-9]{1,24}$"
Key = Annotated[str, StringConstraints(pattern=KEY_PATTERN)]
KeyOrNone = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{0,24}$")]


def new_key() -> str:
    """Random, so that a gap between two keys does not betray a private roll."""
    return secrets.token_hex(8)


def is_key(text: str) -> bool:
    return bool(re.fullmatch(KEY_PATTERN, text))


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def fingerprint(value: object) -> str:
    """Unlike `repr`, `saferepr` sorts a dict's keys, which PostgreSQL gives back in an order of its own."""
    return hashlib.blake2b(saferepr(value).encode(), digest_size=8).hexdigest()


def keyed_fingerprint(password: str) -> str:
    """A password can be guessed from a plain hash, so this one also depends on the server's secret key."""
    return salted_hmac("darkreach.password", password, algorithm="sha256").hexdigest()
