"""Promise 3: one submit makes one roll, however often it is sent."""

import pytest

from campaigns.core.actions import base
from campaigns.core.util.keys import new_key
from tests.support.cast import parse

pytestmark = pytest.mark.parametrize("game", ["darkreach", "reckoning"])


def key_in(reply):
    return parse(reply.text).xpath("//input[@name='request_key']/@value")[0]


def test_a_repeated_submit_is_one_roll_and_each_reply_rearms_the_form(cast, player):
    form = player.form_values("roll")
    replies = [player.post("roll", form) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200] * 3
    assert cast.entries.count() == 1
    player.do("roll", form | {"request_key": key_in(replies[-1])})
    assert cast.entries.count() == 2


def test_a_twin_that_gets_in_between_the_check_and_the_lock_is_still_one_roll(cast, player, monkeypatch):
    form, is_valid = player.form_values("roll"), base.Action.is_valid

    def let_the_twin_in(action):
        monkeypatch.setattr(base.Action, "is_valid", is_valid)
        player.do("roll", form)
        return is_valid(action)

    monkeypatch.setattr(base.Action, "is_valid", let_the_twin_in)
    reply = player.post("roll", form)
    assert cast.entries.count() == 1
    assert key_in(reply) != form["request_key"][0]


@pytest.mark.parametrize("key", ["", "not a key", "\0"])
def test_a_roll_without_a_request_key_throws_nothing(cast, player, key):
    reply = player.post("roll", player.form_values("roll") | {"request_key": key})
    assert (reply.status_code, cast.entries.count()) == (409, 0)
    assert "request key" in reply.text


def test_no_frame_carries_a_request_key_or_a_token(cast, player):
    key = new_key()
    player.do("roll", player.form_values("roll") | {"request_key": key})
    sent = "".join(frame for person in cast.people for frame in person.frames)
    assert "entry-" in sent
    assert [word for word in (key, "request_key", "csrfmiddlewaretoken") if word in sent] == []
