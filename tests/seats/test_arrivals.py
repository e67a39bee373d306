"""Whoever the GM removes stays out, the GM sees who comes in, and whoever loses a seat is told why."""

import pytest
from django.test import Client

from campaigns.core.access.server_addresses import ServerAddresses
from campaigns.core.util.keys import new_key
from campaigns.models import Campaign, Seat
from tests.seats.test_lobby import NEW, invited
from tests.support.cast import parse
from tests.support.play import notices, tap, words


def seated_as(cast, hunter):
    cast.gm.do("hand-over", {"seat": ""}, hunter=hunter)
    guest = invited(cast)
    return guest, guest.post(f"/c/{cast.campaign.key}/take", {"hunter": hunter}).url


def test_the_gm_sees_each_arrival(cast, gm, player, lobby):
    seated_as(cast, player.label)
    invited(cast).post(lobby + "new-hunter", NEW | {"name": "Maren Thistle"})
    assert notices(gm) == ["Players have come in as Maren Thistle and Maren Thistle 2"]


@pytest.mark.parametrize("keep_invite", [False, True])
def test_a_removed_player_stays_out_whatever_page_they_still_have(cast, gm, player, lobby, keep_invite):
    (guest, page), old_invite = seated_as(cast, player.label), cast.campaign.invite
    gm.do("remove-seat", {"keep_invite": "on"} if keep_invite else {}, seat=player.hunter.seat)
    seats = Seat.objects.count()
    assert (cast.campaign.invite == old_invite) == keep_invite
    assert "The GM removed your seat" in guest.get(page).text
    guest.post(lobby + "take", {"hunter": player.label})
    guest.post(lobby + "new-hunter", NEW)
    invited(cast).post(lobby + "take", {"hunter": player.label})
    assert (Seat.objects.count(), player.hunter.has_player) == (seats, False)


def test_a_removed_players_hunter_goes_to_someone_whom_the_gm_lets_in(cast, gm, player, lobby):
    gm.do("remove-seat", seat=player.hunter.seat)
    heir = invited(cast)
    waiting = heir.post(lobby + "claim", {"hunter": player.label}).url
    tap(gm, "Let them in")
    assert heir.get(heir.get(waiting).url).status_code == 200


def test_a_waiting_request_is_not_a_seat(cast, gm, player, other_player, lobby):
    gm.do("hand-over", {"seat": ""}, hunter=other_player.label)
    guest = invited(cast)
    guest.post(lobby + "claim", {"hunter": player.label})
    gm.do("renew-invite", closed=1)
    assert guest.post(lobby + "take", {"hunter": other_player.label}).status_code == 403
    assert not other_player.hunter.has_player


def test_letting_someone_in_gives_them_that_hunter_alone(cast, gm, player, other_player, lobby):
    gm.do("hand-over", {"seat": player.hunter.seat}, hunter=other_player.label)
    invited(cast).post(lobby + "claim", {"hunter": other_player.label})
    tap(gm, "Let them in")
    assert (player.get().status_code, other_player.hunter.seat != player.hunter.seat) == (200, True)


def test_whoever_has_come_in_by_the_screens_code_can_finish_their_hunter(cast, gm, lobby, settings):
    settings.ADDRESSES = ServerAddresses(lan=["http://table.test:8000"])
    gm.do("show-invite", shown=1)
    guest = Client(HTTP_HOST="localhost")
    guest.get(f"/join/{cast.campaign.shown_invite}/")
    gm.do("show-invite")
    assert guest.post(lobby + "new-hunter", NEW).status_code == 302


def test_a_closed_invite_leaves_what_was_typed_in_front_of_its_author(cast, gm, lobby):
    guest = invited(cast)
    gm.do("renew-invite", closed=1)
    page = parse(guest.post(lobby + "new-hunter", NEW).text)
    assert (page.xpath("//input[@name='name']/@value"), "closed" in page.text_content()) == ([NEW["name"]], True)


def test_whoever_loses_a_hunter_to_another_player_is_told_why(gm, player, other_player):
    gm.do("hand-over", {"seat": other_player.hunter.seat}, hunter=player.label)
    assert "has handed Maren Thistle to another" in words(player.client.get(player.address, follow=True).text)


def test_the_player_of_a_retired_hunter_is_told_why(gm, player):
    gm.do("retire", hunter=player.label, retired=1)
    assert "Maren Thistle has retired" in words(player.client.get(player.address, follow=True).text)


def test_whoever_sat_at_a_deleted_campaign_is_told_why(cast, gm, player, screen):
    gm.do("delete-campaign", {"confirm": cast.table.name.upper()})
    assert gm.get().url == "/"
    assert all("has been deleted" in one.get().text for one in (player, screen))


def test_wrong_passwords_through_a_tunnel_do_not_lock_the_host_out(cast, settings):
    settings.HOST_PASSWORD, form = "bell", {"name": "Mine", "game": "darkreach"}
    far = Client(HTTP_HOST="localhost", HTTP_X_FORWARDED_FOR="203.0.113.9")
    assert [far.post("/", form | {"password": "no"}).status_code for _ in range(25)][-1] == 429
    assert Client(HTTP_HOST="localhost").post("/", form | {"password": "bell"}).status_code == 302


@pytest.mark.parametrize("path", ["/", "/demo/darkreach/"])
def test_a_form_that_is_sent_twice_makes_one_campaign(db, path):
    browser, form = Client(HTTP_HOST="localhost"), {"name": "Mine", "game": "darkreach", "request_key": new_key()}
    browser.get("/")
    assert len({browser.post(path, form).url for _ in range(2)}) == Campaign.objects.count() == 1


@pytest.mark.parametrize("path", ["", "log", "recap", "print"])
def test_every_page_of_a_hunter_who_was_taken_back_says_so(gm, player, path):
    gm.do("hand-over", {"seat": ""}, hunter=player.label)
    reply = player.client.get(player.address + path, follow=True, headers={"Accept": "text/html"})
    assert f"The GM has taken {player.hunter.name} back." in reply.text
