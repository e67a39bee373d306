"""Joining: taking a hunter, making one, and getting one's own back."""

import pytest
from django.test import Client

from campaigns.models import Seat
from campaigns.rules.darkreach.sheet import SKILLS
from tests.support.cast import parse
from tests.support.play import ODD_NAMES, notices, tap, words

NEW = {"name": ODD_NAMES[0], **dict(zip(SKILLS, (0, 1, 1, 2, 2, 3), strict=True)), "request_key": "abc"}


def invited(cast):
    guest = Client(HTTP_HOST="localhost")
    guest.get(f"/join/{cast.campaign.invite}/")
    return guest


def test_without_an_invite_the_lobby_shows_nothing(stranger, screen, player, lobby):
    for person in (stranger, screen):
        assert person.client.get(lobby).status_code == 404
        assert person.client.post(lobby + "claim", {"hunter": player.label}).status_code == 404


def test_a_free_hunter_goes_to_the_first_who_takes_them(cast, gm, player, lobby):
    gm.do("hand-over", {"seat": ""}, hunter=player.label)
    first, second = invited(cast), invited(cast)
    page = first.post(lobby + "take", {"hunter": player.label}).url
    assert first.post(lobby + "take", {"hunter": player.label}).url == page
    seats = Seat.objects.count()
    late = second.post(lobby + "take", {"hunter": player.label})
    assert (late.status_code, "Someone has just taken Maren Thistle" in late.text) == (409, True)
    assert (first.get(page + "log").status_code, second.get(page).status_code, Seat.objects.count()) == (
        200,
        404,
        seats,
    )


def test_a_darkreach_hunter_spreads_the_array_and_starts_at_tier_1(cast, lobby):
    guest = invited(cast)
    wrong = guest.post(lobby + "new-hunter", NEW | {"Aura": 3})
    assert (wrong.status_code, "Still to place: +0." in wrong.text) == (422, True)
    pages = {guest.post(lobby + "new-hunter", NEW | {"knacks_Mind": ["Lore", "Medicine"]}).url for _ in range(2)}
    (made,) = cast.table.hunters[4:]
    assert pages == {f"/t/{made.seat}/{made.key}/"}
    sheet = made.sheet
    assert (made.name, sheet.tier, sheet.skills["Shape"], sheet.knacks) == (ODD_NAMES[0], 1, 3, ("Lore", "Medicine"))


@pytest.mark.parametrize("game", ["reckoning"])
def test_reckoning_creation_keeps_its_draft_and_advises_without_blocking(cast, lobby):
    guest, draft = invited(cast), {"name": ODD_NAMES[1], "Stamina": 5, "Composure": 4, "Occult": 5}
    assert "1 fewer at 5" in words(guest.post(lobby + "new-hunter?preview=1", draft).text)
    kept = dict(
        parse(guest.get(lobby + "new-hunter").text).xpath("//input[@name='name']/ancestor::form")[0].form_values()
    )
    assert (kept["name"], kept["Stamina"]) == (ODD_NAMES[1], "5")
    guest.post(lobby + "new-hunter", kept | {"creed": "Faithful", "drive": "Oath"})
    sheet = cast.table.hunters[4].sheet
    assert (sheet.health.boxes, sheet.willpower.boxes, sheet.skills["Occult"]) == (8, 5, 5)
    assert ODD_NAMES[1] not in guest.get(lobby + "new-hunter").text


def test_the_gm_prepares_a_hunter_for_someone_to_take(cast, gm, player):
    assert player.client.post(player.address + "new-hunter", NEW).status_code == 403
    gm.client.post(gm.address + "new-hunter", NEW)
    assert [(one.name, one.seat) for one in cast.table.hunters[4:]] == [(ODD_NAMES[0], "")]


def test_a_returning_player_is_let_in_with_one_tap_and_the_lost_link_stops(cast, gm, player, lobby):
    guest = invited(cast)
    waiting = guest.post(lobby + "claim", {"hunter": player.label}).url
    assert "Waiting for the GM" in guest.get(waiting).text
    assert notices(gm) == ["Someone says they play Maren Thistle"]
    tap(gm, "Let them in")
    assert guest.get(waiting).url == f"/t/{player.hunter.seat}/{player.label}/"
    assert (player.get().status_code, cast.rechecked, notices(gm)) == (404, True, [])


def test_someone_who_is_refused_keeps_no_seat(cast, gm, player, lobby):
    guest = invited(cast)
    waiting = guest.post(lobby + "claim", {"hunter": player.label}).url
    tap(gm, "Refuse")
    assert "The GM did not let you in" in guest.get(waiting).text
    gm.do("renew-invite", closed=1)
    assert (guest.post(lobby + "new-hunter", NEW).status_code, player.get("log").status_code) == (403, 200)


def test_a_player_who_is_refused_a_second_hunter_keeps_their_own(gm, player, other_player, lobby):
    other_player.client.post(lobby + "claim", {"hunter": player.label})
    tap(gm, "Refuse")
    assert other_player.get("log").status_code == 200
