"""Read and check the environment variables. A bad value raises a one-line error that names its variable."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def data_dir() -> Path:
    chosen = text("DARKREACH_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("darkreach", appauthor=False)


def positive_number(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not re.fullmatch(r"[0-9]{1,12}", value) or int(value) == 0:
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def public_url(called: str = "DARKREACH_PUBLIC_URL") -> str:
    """The public origin as a browser spells it in an Origin header: lower case, no default port, no slash."""
    value = text("DARKREACH_PUBLIC_URL")
    if not value:
        return ""
    refusal = ImproperlyConfigured(
        f"{called} must be an address with no path, such as https://table.example.org, not {value!r}."
    )
    try:
        url = urlsplit(value)
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise refusal from None
    has_more = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if url.scheme not in DEFAULT_PORTS or has_more or not re.fullmatch(r"[a-z0-9][a-z0-9.-]*|[0-9a-f:]+", host):
        raise refusal
    host = f"[{host}]" if ":" in host else host
    return f"{url.scheme}://{host}" + ("" if port in (None, DEFAULT_PORTS[url.scheme]) else f":{port}")


def postgresql() -> dict[str, Any] | None:
    """Django's settings for the database in DATABASE_URL, if there is one."""
    url = _service_url("DATABASE_URL", ("postgres", "postgresql"), "postgresql://user:password@localhost/darkreach")
    if not url:
        return None
    _require_extra("DATABASE_URL", module="psycopg", extra="postgres")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    if not database.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database, such as /darkreach.")
    return database


def redis_url() -> str:
    url = _service_url("REDIS_URL", ("redis", "rediss", "unix"), "redis://localhost:6379/0")
    if url:
        _require_extra("REDIS_URL", module="channels_redis", extra="redis")
    return url


def _service_url(name: str, schemes: tuple[str, ...], example: str) -> str:
    value = text(name)
    # The value may hold a password, so the message does not repeat it.
    refusal = ImproperlyConfigured(f"{name} must look like {example} (percent-encode signs in a password).")
    try:
        url = urlsplit(value)
        if value and (url.scheme not in schemes or url.port == 0):
            raise refusal
    except ValueError:
        raise refusal from None
    return value


def _require_extra(name: str, module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(
            f'{name} is set, but the "{extra}" extra is not installed. In its folder, run: pip install ".[{extra}]"'
        )
