"""The TV's moments and its talk, as they come and go."""

import pytest
from playwright.sync_api import expect

from tests.browser.seeing import unseen_across_the_room
from tests.screenshots import fights, tables

ROLL = "#log > article:first-of-type"
AT_ONCE = {"timeout": 2_000}


def watch(room, table, path="", **options):
    """A TV whose clock the test can put forward."""
    person = room.visitor("tv", **options)
    person.page.clock.install()
    table.screen.show(person.page, path)
    person.page.locator("[data-connection=live]").wait_for()
    return person.page


def intrude(table, words):
    table.gm.do("move-tracker", tracker="intrusion", amount=24)
    table.gm.submit("intrude", {"typed": words})


def newest_entry(table):
    return table.gm.fetch().xpath("//*[@id='log']/*/@id")[0].removeprefix("entry-")


def undo_the_newest(table):
    table.gm.do("undo", entry=newest_entry(table))


def settle(table, page):
    """Returns once the TV has had all that was sent so far."""
    table.gm.submit("edit-clock", {"name": "The tide", "public": "on"})
    expect(page.locator("#clocks")).to_contain_text("The tide")


def test_moments_take_the_screen_in_turn_and_give_it_back(room, server):
    page = watch(room, table := tables.demo(server, "darkreach"))
    intrude(table, "The snow closes in.")
    intrude(table, "The ice breaks.")
    settle(table, page)
    for words in ("The snow closes in.", "The ice breaks."):
        expect(page.locator("#moment .moment-headline")).to_have_text(words)
        assert page.locator("#moment").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
        page.clock.fast_forward(6_000)
    expect(page.locator("#moment")).to_have_count(0, **AT_ONCE)


def test_a_foe_appears_and_the_quarry_falls(room, server):
    page = watch(room, table := tables.demo(server, "reckoning"))
    table.gm.submit("edit-foe", {"name": fights.BOSS, "description": "Wet to the bone."})
    table.gm.do("reveal-foe", foe=(boss := table.gm.found(fights.BOSS)), revealed=1)
    expect(page.locator("#moment")).to_have_text("A foe appears The Ringer Wet to the bone.")
    table.gm.do("quarry", foe=boss, quarry=1)
    table.gm.do("down", foe=boss, down=1)
    expect(page.locator("#moment")).to_have_text("The quarry falls The Ringer")


def test_despair_waits_for_the_dice_to_be_read(room, server):
    page = watch(room, table := tables.demo(server, "reckoning"))
    page.evaluate("""() => document.addEventListener("table:changed", () => {
        if (document.querySelector("#moments .moment--despair")) window.covered ??= !!document.querySelector("#moment");
    })""")
    table.players[0].roll([1] * 20, pool="Noticing clues", drive="on")
    expect(page.locator("#moment .moment-kind")).to_have_text("Despair")
    assert page.evaluate("covered") is False


def test_an_undone_moment_leaves_at_once(room, server):
    page = watch(room, table := tables.demo(server, "darkreach"))
    intrude(table, "The snow closes in. " * 8)
    expect(page.locator("#moment")).to_be_visible()
    undo_the_newest(table)
    expect(page.locator("body")).not_to_contain_text("The snow", **AT_ONCE)


def test_an_undo_that_brings_despair_back_plays_nothing(room, server):
    table = tables.demo(server, "reckoning")
    table.gm.do("despair", hunter=table.players[0].key, despair=1)
    table.gm.do("despair", hunter=table.players[0].key)
    page = watch(room, table)
    undo_the_newest(table)
    expect(page.locator("#party")).to_contain_text("Despair")
    assert page.locator("#moment").count() == 0


def test_the_x_card_ends_the_moments_and_the_talk_for_good(room, server):
    page = watch(room, table := tables.demo(server, "darkreach"))
    table.gm.do("say", text="Spiders, everywhere.")
    for words in ("The snow closes in. " * 8, "The ice breaks."):
        intrude(table, words)
    expect(page.locator("#moment")).to_be_visible()
    table.gm.fetch(table.gm.fetch().xpath("//form[contains(@action, 'x-card')]/@action")[0], b"")
    expect(page.locator(".pause")).to_be_visible()
    table.gm.do("resume")
    expect(page.locator(".pause")).to_have_count(0)
    assert page.locator("#moment, #talk .line").count() == 0


def test_a_reload_replays_nothing(room, server):
    page = watch(room, table := tables.demo(server, "darkreach"))
    table.gm.do("say", text="Listen.")
    intrude(table, "The snow closes in.")
    expect(page.locator("#moment")).to_be_visible()
    page.reload()
    settle(table, page)
    assert page.locator("#moment, #talk .line").count() == 0


def test_a_tv_that_comes_back_plays_nothing_that_it_missed(room, server):
    table, page, sockets = tables.demo(server, "darkreach"), room.visitor("tv").page, []
    page.route_web_socket("**/ws/**", lambda socket: sockets.append(socket) or socket.connect_to_server())
    table.screen.show(page)
    page.locator("[data-connection=live]").wait_for()
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    room.devices.allow("ERR_FAILED")
    page.route("**/poll*", lambda route: route.abort())
    sockets[0].close()
    page.locator("[data-connection=offline]").wait_for()
    table.gm.do("say", text="Listen.")
    intrude(table, "The snow closes in.")
    page.unroute("**/poll*")
    expect(page.locator("#log")).to_contain_text("The snow closes in.")
    assert page.locator("#moment, #talk .line").count() == 0


@pytest.mark.parametrize(("motion", "moving"), [("reduce", []), ("no-preference", ["loom", "run-out"])])
def test_with_reduced_motion_a_moment_only_fades(room, server, motion, moving):
    page = watch(room, table := tables.demo(server, "darkreach"), reduced_motion=motion)
    page.evaluate("""() => document.addEventListener("table:changed", () => {
        const running = document.querySelector("#moment")?.getAnimations({subtree: true});
        window.names ??= running?.map((each) => each.animationName ?? "fade").sort();
    })""")
    intrude(table, "The snow closes in.")
    expect(page.locator("#moment")).to_be_visible()
    assert page.evaluate("names") == ["fade", *moving]


@pytest.mark.parametrize("path", ["", "?overlay=log"])
def test_talk_stands_beside_the_latest_roll_for_twenty_seconds(room, server, path):
    page = watch(room, table := tables.demo(server, "darkreach"), path)
    table.players[0].roll([9, 4, 2], skill="Body")
    for number in range(6):
        table.players[1].do("say", text=f"Run, {number}!")
    expect(page.locator("#talk .line").last).to_contain_text("Run, 5!")
    page.clock.fast_forward(10_000)
    page.wait_for_function("document.getAnimations().length === 0")
    assert unseen_across_the_room(page, f"{ROLL} .outcome", "#talk .line:last-child .said") == []
    page.clock.fast_forward(10_000)
    expect(page.locator("#talk .line")).to_have_count(0, **AT_ONCE)


def test_the_tv_leaves_out_what_is_said_out_of_character(room, server):
    page = watch(room, table := tables.demo(server, "darkreach"))
    table.players[0].do("say", text="The pizza is here", voice="out")
    table.gm.do("say", text="Listen.")
    expect(page.locator("#talk .prose")).to_have_text(["Listen."])
    expect(page.locator("#log").get_by_text("pizza")).to_be_hidden()


def test_an_edited_line_changes_on_the_tv(room, server):
    page = watch(room, table := tables.demo(server, "darkreach"))
    table.gm.do("say", text="She is upstairs.")
    expect(page.locator("#talk")).to_contain_text("upstairs")
    table.gm.submit("edit-line", {"text": "She is gone."}, entry=newest_entry(table))
    expect(page.locator("#talk .prose")).to_have_text(["She is gone."])


def test_a_removed_line_leaves_at_once(room, server):
    page = watch(room, table := tables.demo(server, "darkreach"))
    table.players[0].do("say", text="I know where she is.")
    expect(page.locator("#talk")).to_contain_text("I know")
    undo_the_newest(table)
    expect(page.locator("body")).not_to_contain_text("I know", **AT_ONCE)


def test_the_longest_line_turns_its_pages_on_a_crowded_tv(room, server):
    page = watch(room, table := fights.throng(server, "reckoning"))
    table.players[0].do("say", text=(tables.LONG_TEXT * 25)[:2_000])
    said = page.locator("#talk .said")
    total = int(said.get_attribute("data-page-of").split()[-1])
    assert unseen_across_the_room(page, "#talk .said-by", f"{ROLL} .outcome", "#foes .is-quarry", ".seat h3") == []
    for number in range(2, total + 1):
        page.clock.fast_forward(15_000)
        expect(said).to_have_attribute("data-page-of", f"{number} of {total}")
    assert total > 2
