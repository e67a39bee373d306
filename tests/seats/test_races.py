"""Two requests of one browser, of which the second is over before the first has been answered."""

from copy import deepcopy

import pytest
from django.test import Client

from campaigns.models import Seat
from campaigns.seats.guests import Guest
from tests.seats.test_lobby import NEW, invited
from tests.support.play import notices, tap


@pytest.fixture
def overtaken(monkeypatch):
    """`overtaken(first, second)` runs `second` once `first` has read its session. Returns both replies."""

    def run(first, second):
        find_guest, replies = Guest.of, []

        def find_then_wait(*args, **options):
            monkeypatch.setattr(Guest, "of", find_guest)
            guest = find_guest(*args, **options)
            assert guest.seat_key
            replies.append(second())
            return guest

        monkeypatch.setattr(Guest, "of", find_then_wait)
        return first(), *replies

    return run


def test_a_drafts_late_autosave_leaves_the_new_hunters_seat(cast, lobby, overtaken):
    guest = invited(cast)
    _, made = overtaken(
        lambda: guest.post(lobby + "new-hunter?preview=1", NEW), lambda: guest.post(lobby + "new-hunter", NEW)
    )
    assert guest.get(made.url).status_code == 200


def test_a_double_tap_on_a_free_hunter_leads_to_that_hunter_both_times(cast, gm, player, lobby, overtaken):
    gm.do("hand-over", {"seat": ""}, hunter=player.label)
    guest = invited(cast)
    replies = overtaken(*[lambda: guest.post(lobby + "take", {"hunter": player.label})] * 2)
    assert [reply.get("Location") for reply in replies] == [f"/t/{player.hunter.seat}/{player.label}/"] * 2


def test_a_double_tap_on_making_a_hunter_leads_to_one_hunter_both_times(cast, lobby, overtaken):
    guest = invited(cast)
    replies = overtaken(*[lambda: guest.post(lobby + "new-hunter", NEW)] * 2)
    (made,) = cast.table.hunters[4:]
    assert [reply.get("Location") for reply in replies] == [f"/t/{made.seat}/{made.key}/"] * 2


def test_a_double_tap_on_thats_me_asks_once_for_the_seat_that_it_gets(cast, gm, player, lobby, overtaken):
    guest = invited(cast)
    waiting, _ = overtaken(*[lambda: guest.post(lobby + "claim", {"hunter": player.label})] * 2)
    assert len(notices(gm)) == 1
    tap(gm, "Let them in")
    assert guest.get(waiting.url).url == f"/t/{player.hunter.seat}/{player.label}/"


def test_a_new_browser_that_opens_two_links_at_once_holds_both_seats(cast, gm, screen):
    browser = Client(HTTP_HOST="localhost")
    for seat in Seat.objects.exclude(role=Seat.Role.PLAYER):
        browser.cookies.update(deepcopy(Client(HTTP_HOST="localhost").get(seat.link).cookies))
    assert [browser.get(one.address).status_code for one in (gm, screen, gm)] == [200, 200, 200]
