"""The X-card is whole on every seated page, whatever its layout, and a press gets through a bad connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import LAPTOP, resize
from tests.support.browser import SERVER_AWAY

SMALL_PHONE, SIDEWAYS, TABLET = (360, 640), (640, 360), (820, 1180)
STATUSES = ("Prone", "Frightened", "Bleeding badly", "Half drowned", "Marked by the bell", "Out of breath")
# The points of the button, three pixels apart, at which a finger would touch something else or miss the screen.
COVERED_POINTS = """(button) => {
    const box = button.getBoundingClientRect(), points = [];
    for (let x = box.left + 3; x <= box.right - 3; x += 3)
        for (let y = box.top + 3; y <= box.bottom - 3; y += 3) points.push([x, y]);
    return points.filter(([x, y]) => !button.contains(document.elementFromPoint(x, y)));
}"""
CONTROLS_UNDER_IT = """(button) => {
    const card = button.getBoundingClientRect();
    const isUnder = (box) => box.left < card.right - 1 && box.right > card.left + 1 && box.top < card.bottom - 1
        && box.bottom > card.top + 1;
    return [...document.querySelectorAll("a, button, summary, input, h1, [role=meter]")]
        .filter((other) => other !== button && other.checkVisibility() && isUnder(other.getBoundingClientRect()))
        .map((other) => other.outerHTML);
}"""


def expect_whole(person):
    """At the top of the page, and at its foot."""
    card = person.button("X-card")
    for top in (0, 100_000):
        person.page.evaluate("(top) => scrollTo({top, behavior: 'instant'})", top)
        box = card.bounding_box()
        assert (min(box["width"], box["height"]) >= 36, card.evaluate(COVERED_POINTS)) == (True, []), person.page.url


def pause_of(person):
    return person.page.get_by_role("alertdialog", name="X-card")


@pytest.mark.parametrize("size", [SMALL_PHONE, SIDEWAYS])
def test_it_is_whole_with_six_statuses_and_something_shown(room, size):
    gm, own, player = room.extra("gm"), room.extra(0), room.visitor("phone").sit(room.link(0))
    resize(player.page, size)
    for status in STATUSES:
        own.do("status", {"status": status})
    gm.do(
        "show", foe=gm.page.xpath("//form[starts-with(@action, 'do-reveal-foe')]/@action")[0].partition("foe=")[2][:16]
    )
    expect(player.page.get_by_role("region", name="Shown by the GM")).to_be_visible()
    expect_whole(player)


@pytest.mark.parametrize("seat", ["gm", 0])
def test_it_is_whole_and_hides_no_control_on_every_page_of_a_seat(room, seat):
    person = room.visitor("phone").sit(room.link(seat))
    home = person.page.url
    for path in ("", "casebook", "log", "rules"):
        person.page.goto(home + path)
        for size in (SMALL_PHONE, SIDEWAYS, TABLET, (1030, 768), LAPTOP):
            resize(person.page, size)
            person.page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
            assert person.button("X-card").evaluate(CONTROLS_UNDER_IT) == [], (path, size)
            expect_whole(person)


def test_it_pauses_the_table_from_the_rules_page(room):
    screen, player = room.screen, room.player
    player.sit(f"{room.server.url}/rules/darkreach/")
    player.press("X-card")
    for person in (screen, player):
        expect(pause_of(person)).to_be_visible()


@pytest.fixture
def pressed_offline(room):
    room.devices.allow(SERVER_AWAY)
    player = room.visitor("phone").sit(room.link(0))
    player.page.route("**/x-card", lambda route: route.abort("internetdisconnected"))
    player.press("X-card")
    expect(player.page.get_by_text("as soon as you are connected")).to_be_visible()
    return player


def test_a_press_with_no_connection_is_sent_on_reconnecting(room):
    room.devices.allow(SERVER_AWAY)
    screen, player = room.screen, room.player
    player.page.context.set_offline(True)
    player.press("X-card")
    expect(player.page.get_by_text("as soon as you are connected")).to_be_visible()
    player.page.context.set_offline(False)
    expect(pause_of(screen)).to_be_visible()
    expect(player.page.get_by_text("as soon as you are connected")).to_be_hidden(timeout=3_000)


def test_a_press_that_waits_outlasts_a_reload(room, pressed_offline):
    pressed_offline.page.reload()
    pressed_offline.page.unroute_all()
    expect(pause_of(room.screen)).to_be_visible()


def test_a_press_that_waits_is_not_sent_once_play_has_been_paused(room, pressed_offline):
    room.gm.press("X-card")
    expect(pause_of(pressed_offline)).to_be_visible()
    room.gm.press("Resume play")
    expect(pause_of(pressed_offline)).to_be_hidden()
    pressed_offline.page.unroute_all()
    pressed_offline.page.wait_for_timeout(2_500)
    expect(pause_of(room.gm)).to_be_hidden()
