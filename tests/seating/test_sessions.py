from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore

from campaigns.seating.access import SocketSession, session_key_in

pytestmark = pytest.mark.django_db


def stored_session(lasting):
    session = SessionStore()
    session["seats"] = {"seat": "proof"}
    session.set_expiry(lasting)
    session.save()
    return session.session_key


def test_a_socket_reads_the_session_that_a_page_stored():
    assert SocketSession(stored_session(timedelta(minutes=1))).get("seats") == {"seat": "proof"}


def test_an_expired_session_holds_nothing():
    assert SocketSession(stored_session(timedelta(minutes=-1))).load() == {}


@pytest.mark.parametrize("key", [None, "", "short", "a" * 32, "' OR '1'='1"])
def test_an_unknown_session_holds_nothing(key):
    stored_session(timedelta(minutes=1))

    assert SocketSession(key).load() == {}


def test_a_damaged_cookie_is_no_session_for_a_page_or_a_socket(client, settings):
    name = settings.SESSION_COOKIE_NAME

    assert client.get("/", headers={"Cookie": f'{name}="damaged\\000cookie"'}).status_code == 200
    assert session_key_in({name: "damaged\0cookie"}) is None
