"""Each page fits its device, however crowded the table."""

import re

import pytest

from tests.browser.looking import GAMES, OPENERS, PHONE, TV, crowded, each_dialog, look, open_dialog, resize
from tests.browser.seeing import unseen_across_the_room
from tests.screenshots import tables
from tests.screenshots.visitors import Visitor

SMALL_PHONE, ZOOMED_PHONE, SIDEWAYS_PHONE = (320, 568), (195, 422), (844, 390)
ZOOMED_LAPTOP = (683, 384)

# What matches the selector, is drawn, and reaches outside the window or outside a parent that cuts it off.
CUT_OFF = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const box = each.getBoundingClientRect(), frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let up = each.parentElement; up !== document.body; up = up.parentElement) {
        if (getComputedStyle(up).overflow !== "visible") frames.push(up.getBoundingClientRect());
    }
    return !box.width || frames.some((frame) => Math.max(
        frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom) > 1);
}).map((each) => each.outerHTML.slice(0, 120))"""
COVERED = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const box = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
}).map((each) => each.outerHTML.slice(0, 120))"""
# A link inside a sentence is exempt, as in WCAG. A switch is pressed by its whole label, and some
# links by the whole of what they stand in.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, textarea, input")]
    .filter((each) => each.checkVisibility() && !each.matches("p a"))
    .map((each) => [each, getComputedStyle(each, "::after").inset === "0px" ? each.offsetParent : each])
    .map(([each, area]) => [each, (each.closest("label") || area).getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
    .map(([each, box]) => `${box.width} x ${box.height}: ${each.outerHTML.slice(0, 120)}`)"""


def measure(*place, **options):
    """The page is laid out but not painted, which is most of the cost of a new size."""
    page = look(*place, **options)
    page.evaluate("document.body.style.opacity = 0")
    return page


def out_of_view(page, *selectors):
    for selector in selectors:
        assert page.evaluate("(selector) => !!document.querySelector(selector)", selector), f"no {selector}"
    return page.evaluate(CUT_OFF, ", ".join(selectors))


def spill(page, selector="html"):
    """How far it scrolls: sideways, and down."""
    return tuple(
        page.eval_on_selector(selector, "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]")
    )


def tab(page, name):
    page.locator(f"header a[data-tab={name}]").dispatch_event("click")


def test_a_lone_hunters_roll_stays_large_on_the_screen_when_a_note_follows_it(room, server):
    table = tables.bare(server, "darkreach", hunters=1)
    table.players[0].roll([])
    table.gm.submit("call")
    page = look(room, table.screen, size=TV)
    note, roll = (page.locator(f"#log > {each}").first.bounding_box() for each in (".note:first-child", "article"))
    assert unseen_across_the_room(page, "#waiting", ".seat h3", "#log > :first-child") == []
    assert roll["y"] < note["y"]
    assert roll["height"] > 2 * note["height"]


@pytest.mark.parametrize("game", GAMES)
def test_the_dashboard_fits_a_laptop_with_six_hunters_and_a_call_needs_no_scrolling(room, server, game):
    page = measure(room, crowded(server, game).gm)
    assert page.locator(".rail-hunter").count() == 6
    assert spill(page) == (0, 0)
    assert out_of_view(page, ".rail-hunter", "#trackers [role=meter]", "#inbox", ".inbox-first > li", "#log") == []
    assert min(page.eval_on_selector_all(".rail-hunter .btn", "all => all.map((each) => each.clientWidth)")) > 70
    open_dialog(page, "do-call")
    assert spill(page, "#dialog") == (0, 0)
    for size in ((820, 1180), ZOOMED_LAPTOP, SMALL_PHONE):
        resize(page, size)
        assert spill(page)[0] == 0, size


@pytest.mark.parametrize("game", GAMES)
def test_a_crowded_phone_shows_the_choice_and_the_feed_and_never_scrolls_sideways(room, server, game):
    page = measure(room, crowded(server, game).players[1], size=PHONE)
    for size in (SMALL_PHONE, (360, 640), PHONE, SIDEWAYS_PHONE, ZOOMED_LAPTOP):
        resize(page, size)
        always = ("#needs > .needs h2", "#needs > .needs .act:first-child", "#say-text", "#log", ".xcard")
        assert out_of_view(page, *always) == [], size
        assert page.evaluate(COVERED, ", ".join(always)) == [], size
        assert spill(page) == (0, 0), size
    for size in (ZOOMED_LAPTOP, SMALL_PHONE, ZOOMED_PHONE):
        resize(page, size)
        for name in ("sheet", "casebook", "menu", "now"):
            tab(page, name)
            assert spill(page)[0] == 0, (size, name)


def test_a_phone_at_rest_shows_roll_and_the_newest_result(room, server):
    page = measure(room, tables.reckoning_night(server).players[0], size=SMALL_PHONE)
    always = ("#roll-button", "#any-roll", ".reroll", "#log > :first-child .outcome", "#log > :first-child .die")
    for size in (SMALL_PHONE, (360, 640), PHONE, SIDEWAYS_PHONE, ZOOMED_LAPTOP):
        resize(page, size)
        assert out_of_view(page, *always) == [], size


@pytest.mark.parametrize("game", GAMES)
def test_every_target_on_a_players_page_and_in_its_dialogs_is_44_pixels(room, server, game):
    page = measure(room, crowded(server, game).players[0], size=SMALL_PHONE)
    for name in ("sheet", "casebook", "menu", "now"):
        tab(page, name)
        assert page.evaluate(SMALL_TARGETS) == [], name
    for action in each_dialog(page, page.evaluate(OPENERS), set()):
        assert page.evaluate(SMALL_TARGETS) == [], action
        assert spill(page, "#dialog")[0] == 0, action


def test_no_other_page_scrolls_sideways_on_a_small_phone(room, server):
    table = crowded(server, "reckoning")
    places = [(table.guest(), path) for path in ("", "new-hunter", "/", "/rules/reckoning/")]
    for visitor, path in (*places, *((table.players[0], path) for path in ("log", "recap", "print"))):
        assert spill(measure(room, visitor, path, SMALL_PHONE))[0] == 0, path


def test_the_home_page_shows_only_the_picked_games_house_rules(room, server):
    page = measure(room, Visitor(server))
    page.get_by_text("House rules").click()
    for game in GAMES:
        page.locator(f"[name=game][value={game}]").check()
        assert page.locator(".house-rules:visible").get_attribute("data-game") == game


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_prints_on_one_page(room, server, game):
    page = measure(room, crowded(server, game).players[0], "print")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper
