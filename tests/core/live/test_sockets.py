"""Sockets over real Daphne: who gets one, what it carries, and when it ends."""

import asyncio

import aiohttp
import pytest

from campaigns.core.util import limits
from tests.faults.stored import campaign_of, query
from tests.support.wire import REVOKED, SNAPSHOT_END


async def assert_refused(opening):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
        await opening
    assert refusal.value.status == 403


async def test_a_socket_opens_only_for_its_own_seat_from_its_own_site(wire, server, table):
    player, other, *_ = table.players
    await assert_refused(wire.device(server).open_socket(player.socket_path))
    for origin in ("http://localhost:1", "http://127.0.0.1", server.url.replace("127.0.0.1", "localhost")):
        await assert_refused(player.open_socket(origin=origin))
    for path in (
        other.socket_path,
        table.gm.socket_path,
        f"/ws/t/{player.key}/{other.hunter}/",
        f"/ws/t/{player.key}/",
    ):
        await assert_refused(player.open_socket(path))
    await assert_refused(table.screen.open_socket(f"/ws/t/{table.screen.key}/{player.hunter}/"))
    assert SNAPSHOT_END in await (await player.open_socket()).receive_str()


async def test_a_secret_sends_no_frame_to_those_who_may_not_see_it(table):
    player, *others = table.players
    outsiders = [table.screen, *others]
    # The last to sit down has been announced to all, so nothing more is on its way.
    for seat in table.seats:
        await seat.until(lambda seat=seat: len(seat.here) == 6, "everyone to be present")
        seat.frames.clear()

    await table.gm.do("say", {"text": "The reeve lies", "to": player.hunter})
    await player.roll(private="on")
    await table.gm.do("say", {"text": "Night falls", "to": ""})

    await table.becomes_current()
    for seat in outsiders:
        (only,) = [frame for frame in seat.frames if frame != "beat"]
        assert "Night falls" in only
        assert "reeve lies" not in only
    assert "reeve lies" in "".join(player.frames)
    assert "do-undo" in "".join(table.gm.frames)
    assert "do-undo" not in "".join(player.frames)
    assert {seat.snapshots for seat in table.seats} == {1}


async def test_news_that_went_missing_is_made_good_by_a_snapshot(server, table):
    unheard = "UPDATE campaigns_campaign SET name = 'Renamed', revision = revision + 1"
    query(server, f"{unheard} WHERE id = {campaign_of(table.gm)}")
    await table.players[1].roll()

    await table.becomes_current(seconds=5)
    assert {(seat.snapshots, len(seat.cards)) for seat in table.seats} == {(2, 1)}
    assert "Renamed" in table.gm.page.get_element_by_id("title").text_content()


@pytest.mark.parametrize("how", ["renew-seat", "remove-seat", "hand-over", "retire"])
async def test_a_revoked_seat_is_cut_off_at_once(table, how):
    player, heir, *_ = table.players
    about = {
        "hand-over": {"hunter": player.hunter, "seat": heir.key},
        "retire": {"hunter": player.hunter, "retired": 1},
    }
    await table.gm.do(how, **about.get(how, {"seat": player.key}))
    await table.gm.do("say", {"text": "Now that they are gone", "to": ""})

    await player.until(lambda: player.close_code, "its socket to close", seconds=5)
    assert player.close_code == REVOKED
    assert "they are gone" not in "".join(player.frames)
    await assert_refused(player.open_socket())
    for seat in (table.gm, table.screen, heir):
        await seat.becomes_current()


async def test_a_gm_who_renews_their_own_link_cuts_off_only_its_other_holders(wire, server, table, links):
    other_device = await wire.seat(server, links["gm"])
    await table.gm.do("renew-seat", seat=table.gm.key)

    await other_device.until(lambda: other_device.close_code == REVOKED, "its socket to close", seconds=5)
    await table.players[0].roll()
    await table.gm.holds(1)


async def test_deleting_a_campaign_closes_every_socket(table):
    await table.gm.do("delete-campaign", {"confirm": "The Bells of Low Harrow"})
    for seat in table.seats:
        await seat.until(lambda seat=seat: seat.close_code == REVOKED, "its socket to close", seconds=5)


async def test_a_player_is_present_while_any_of_their_pages_is_open(wire, server, table, links):
    gm, player = table.gm, table.players[0]
    everyone = {"gm", "screen", *(one.hunter for one in table.players)}
    await gm.until(lambda: gm.here == everyone, "everyone")
    second_tab = await player.another_tab().connect()
    looking_on = await wire.device(server).load(links["gm"])
    await (await looking_on.load(f"{looking_on.address}{player.hunter}/")).connect()

    await player.hang_up()
    await table.players[1].roll()
    await gm.holds(1)
    assert gm.here == everyone

    second_tab.drop()
    await gm.until(lambda: gm.here == everyone - {player.hunter}, "the player to be absent", seconds=5)


async def test_a_seat_has_a_limited_number_of_sockets_however_fast_they_come(table):
    screen = table.screen
    tries = [screen.open_socket() for _ in range(limits.SOCKETS_PER_SEAT + 10)]
    opened = [one for one in await asyncio.gather(*tries, return_exceptions=True) if not isinstance(one, Exception)]
    assert len(opened) == limits.SOCKETS_PER_SEAT - 1

    await table.gm.another_tab().connect()
    await screen.hang_up()
    await table.players[0].roll()
    await table.gm.holds(1)
    await screen.connect()


async def test_simultaneous_rolls_all_count(server, table):
    await table.gm.do("move-tracker", tracker="intrusion", amount=10)
    server.script_dice([1] * 40)
    await asyncio.gather(*(player.roll() for player in table.players))

    await table.becomes_current()
    assert {seat.meter("Intrusion") for seat in table.seats} == {18}
    assert table.gm.page.xpath("//*[@id='log']/*/@data-outcome") == ["failure"] * 4


async def test_a_flood_holds_up_only_the_seat_that_sends_it(wire, new_server):
    server = new_server(DARKREACH_ACTIONS_PER_MINUTE=10).start()
    flooded, calm = [await wire.table(links, server) for links in server.demo().values()]
    flooder = flooded.players[0]

    flood = asyncio.gather(*(flooder.post("loose", {"count": 1, "request_key": f"k{n}"}) for n in range(100)))
    for _ in range(5):
        await calm.players[0].roll()
    await flooded.players[1].roll()
    refusals = [text for status, text in await flood if status == 429]

    assert len(refusals) == 90
    assert "more than 10 actions in one minute" in refusals[0]
    await calm.screen.holds(5)
    await flooded.becomes_current()
    assert len(flooded.gm.cards) == 11


async def test_a_page_that_comes_back_is_drawn_only_if_it_has_missed_something(wire, new_server):
    server = new_server().start()
    table = await wire.table(server.demo()["darkreach"], server)
    told, current, *_ = table.players
    await told.roll()
    await table.becomes_current()
    await asyncio.gather(*(seat.hang_up() for seat in table.seats))
    await table.gm.do("say", {"text": "The reeve lies", "to": told.hunter})
    held = current.hash
    server.restart()

    for seat in table.seats:
        seat.frames.clear()
        await seat.connect()
    assert ['id="log"' in seat.frames[0] for seat in (table.gm, told, table.screen, current)] == [1, 1, 0, 0]
    assert current.hash == held, "a new hash would betray the secret"
    await current.roll()
    await table.becomes_current()
