"""A page's hash changes when its page does, and at no other time."""

import re

from campaigns.core.live import page_hash
from campaigns.core.state.cache import tables
from campaigns.models.raw_sql import raise_revision


def polled(person, held=""):
    reply = person.get("poll", hash=held)
    return held if reply.status_code == 204 else re.search(r'data-hash="(\w+)"', reply.text)[1]


def test_a_secret_moves_only_the_hashes_of_those_who_are_told_even_after_a_restart(cast, gm, player, other_player):
    def hashes():
        tables.clear()
        return [polled(person)[:-16] for person in cast.people]

    for step, told in (
        (lambda: gm.do("say", {"text": "Hush", "to": player.label}), [gm, player]),
        (lambda: gm.do("notepad", {"text": "The reeve did it"}), [gm]),
        (other_player.roll, cast.people),
        (lambda: other_player.roll(private="on"), [gm, other_player]),
    ):
        before = hashes()
        step()
        assert [old != new for old, new in zip(before, hashes(), strict=True)] == [one in told for one in cast.people]


def test_an_upgrade_draws_every_page_again(player, monkeypatch):
    held = polled(player)
    assert player.get("poll", hash=held).status_code == 204
    monkeypatch.setattr(page_hash, "code_digest", lambda: "later")
    assert 'id="log"' in player.get("poll", hash=held).text


def test_a_revision_that_is_raised_with_no_word_of_who_was_told_moves_every_hash(cast, gm, player):
    gm.do("notepad", {"text": "Only the GM is told of this"})
    held = polled(player)
    raise_revision(cast.campaign_id, cast.campaign.revision)
    assert polled(player, held) != held
