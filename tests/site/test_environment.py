import pytest
from django.core.exceptions import ImproperlyConfigured

from darkreach_site import environment


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("", ""),
        ("https://table.example.org", "https://table.example.org"),
        (" HTTPS://Table.Example.org:443/\r\n", "https://table.example.org"),
        ("https://table.example.org:8443/", "https://table.example.org:8443"),
        ("http://[::1]:80", "http://[::1]"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_the_public_url_is_spelled_as_a_browser_spells_its_origin(monkeypatch, typed, origin):
    monkeypatch.setenv("DARKREACH_PUBLIC_URL", typed)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    "typed",
    ["a.example", "ftp://a.example", "https://", "https://a.example/table", "https://a.example:x", "https://*.example",
     "https://me@a.example", "https://a.example?x", "https://a b", "https://[::1", "https://.example"],
)  # fmt: skip
def test_a_public_url_that_is_no_origin_is_refused(monkeypatch, typed):
    monkeypatch.setenv("DARKREACH_PUBLIC_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="DARKREACH_PUBLIC_URL"):
        environment.public_url()


@pytest.mark.parametrize("typed", ["0", "-1", "many", "1.5", "²"])
def test_a_rate_must_be_a_positive_number(monkeypatch, typed):
    monkeypatch.setenv("RATE", typed)
    with pytest.raises(ImproperlyConfigured, match="RATE"):
        environment.positive_number("RATE", default=1)


@pytest.mark.parametrize(
    ("name", "typed", "read"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@localhost/darkreach", environment.postgresql),
        ("DATABASE_URL", "postgresql://me:hunter2@localhost", environment.postgresql),
        ("DATABASE_URL", "postgresql://me:hunter2#@localhost/darkreach", environment.postgresql),
        ("REDIS_URL", "localhost:6379", environment.redis_url),
    ],
)
def test_a_wrong_service_address_is_named_but_not_repeated(monkeypatch, name, typed, read):
    monkeypatch.setenv(name, typed)
    with pytest.raises(ImproperlyConfigured, match=name) as raised:
        read()
    assert "hunter2" not in str(raised.value)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "redis://localhost")
    monkeypatch.setattr(environment, "find_spec", lambda module: None)
    with pytest.raises(ImproperlyConfigured, match=r"\[redis\]"):
        environment.redis_url()
