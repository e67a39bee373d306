from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore

from campaigns.seating.access import SocketSession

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


@pytest.mark.parametrize("key", [None, "", "short", "a" * 32, "' OR '1'='1", "with a \0 in it"])
def test_an_unknown_session_holds_nothing(key):
    stored_session(timedelta(minutes=1))

    assert SocketSession(key).load() == {}
