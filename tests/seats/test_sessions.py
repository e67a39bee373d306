from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore

from campaigns.core.access import sessions
from campaigns.core.access.visits import SocketSession, session_key_in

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


def two_requests():
    """Both have read the browser's session, and neither has saved it."""
    key = stored_session(timedelta(minutes=1))
    both = sessions.SessionStore(key), sessions.SessionStore(key)
    assert [one["seats"] for one in both] == [{"seat": "proof"}] * 2
    return both


def saved_in_turn(*requests):
    for one in requests:
        one.save()
    return SessionStore(requests[0].session_key)


def test_two_requests_that_each_add_a_seat_keep_both():
    first, second = two_requests()
    first["seats"] |= {"first": "proof"}
    second["seats"] |= {"second": "proof"}

    assert set(saved_in_turn(first, second)["seats"]) == {"seat", "first", "second"}


def test_a_slow_request_does_not_bring_back_the_proof_of_a_replaced_link():
    renewal, slow = two_requests()
    renewal["seats"] = {"seat": "fresh"}
    slow["seen"] = "today"

    stored = saved_in_turn(renewal, slow)
    assert (stored["seats"], stored["seen"]) == ({"seat": "fresh"}, "today")


def test_a_slow_request_does_not_bring_back_what_another_has_removed():
    remover, slow = two_requests()
    del remover["seats"]
    slow["seen"] = "today"

    assert "seats" not in saved_in_turn(remover, slow)
