"""A form gets no answer. If it has arrived after all, the page carries on as if the answer had come."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import expect_meter, starting
from tests.support.browser import SERVER_AWAY


@pytest.fixture(autouse=True)
def bad_connection(room):
    room.devices.allow(f"{SERVER_AWAY}|htmx:(afterRequest|sendError)")


def warning_of(person):
    return person.page.get_by_text("try again")


def send_late(person, address, press):
    """The browser gives the request up, and it reaches the server only once the page has warned of that."""
    held = []

    def give_up(route):
        held.append(route.request)
        route.abort("connectionreset")

    person.page.route(address, give_up, times=1)
    press()
    expect(warning_of(person)).to_be_visible()
    assert person.page.request.fetch(held[0]).ok


def expect_cleared(person):
    """Sooner than it would have gone by itself."""
    expect(warning_of(person)).to_be_hidden(timeout=5_000)


def test_try_again_clears_when_a_roll_arrives_after_all(room):
    player = room.player
    send_late(player, "**/do-roll", lambda: player.press("Roll"))
    expect_cleared(player)
    expect(player.rolls).to_have_count(1)


def test_the_same_roll_after_that_is_a_new_one(room):
    player = room.player
    send_late(player, "**/do-roll", lambda: player.press("Roll"))
    expect_cleared(player)
    player.roll([9, 9, 9])
    expect(player.rolls).to_have_count(2)


def test_try_again_clears_for_a_button_with_no_form_of_its_own(room):
    gm = room.gm
    button = gm.button("Add a tick", gm.open_popup("intrusion-menu"))
    send_late(gm, "**/do-move-tracker*", lambda: gm.tap(button))
    expect_cleared(gm)
    expect_meter("Intrusion", 1, gm)


def test_a_dialog_closes_when_its_form_arrives_after_all(room):
    player = room.player
    player.follow("Sheet")
    player.press(starting("Edit name"))
    player.field("Notes").fill("The reeve lies.")
    send_late(player, "**/do-edit-sheet*", lambda: player.press("Save"))
    expect(player.dialog).to_be_hidden()


def test_try_again_stays_when_only_someone_elses_action_arrives(room):
    player = room.player
    player.page.route("**/do-roll", lambda route: route.abort("connectionreset"), times=1)
    player.press("Roll")
    expect(warning_of(player)).to_be_visible()
    room.extra(1).roll()
    expect(player.rolls).to_have_count(1)
    with player.page.expect_response("**/lost-reply"):
        expect(warning_of(player)).to_be_visible()
