"""What the tests of access, layout and weight share: tables to look at, and devices that are kept for a file."""

from functools import cache
from urllib.parse import parse_qs

from tests.screenshots import tables

GAMES = ("darkreach", "reckoning")
PHONE, LAPTOP, TV = (390, 844), (1366, 768), (1280, 720)

OPEN_DIALOG = """async (address) => {
    document.getElementById("dialog-body")?.remove();
    await htmx.ajax("GET", address, {swap: "none"});
}"""
# The talk line, the scene and More stay, out of sight, because the page's scripts look at them after every update.
EMPTY_THE_PAGE = """() => {
    const kept = Object.assign(document.createElement("div"), {hidden: true});
    kept.append(...document.querySelectorAll("#say, #scene, #any-roll"));
    for (const each of document.querySelectorAll("main, header, .sprite")) each.remove();
    document.body.append(kept);
}"""
OPENERS = """() => [...document.querySelectorAll('form[method="get"][action^="do-"]')].map(
    (form) => `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`)"""


@cache
def crowded(server, game, hunters=6):
    """Shared, so a test must leave it as it was."""
    return tables.crowded(server, game, hunters)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def look(room, visitor, path="", size=LAPTOP):
    """A narrow size gets a device with a touch screen."""
    page = room.device("phone" if size[0] < 900 else "laptop").page
    resize(page, size)
    visitor.show(page, path)
    return page


def open_dialog(page, address):
    page.evaluate(OPEN_DIALOG, address)
    page.locator("#dialog[open] #dialog-body").wait_for()


def each_dialog(page, addresses, seen):
    """Opens in turn each kind of dialog among these, and those that they offer, but for the actions in `seen`."""
    # Whatever examines a dialog would walk the whole page behind it each time.
    page.evaluate(EMPTY_THE_PAGE)
    while addresses:
        address = addresses.pop(0)
        action, _, query = address.partition("?")
        # Each level of a menu is a dialog of its own.
        if (action := " ".join([action, *parse_qs(query).get("part", ())])) not in seen:
            seen.add(action)
            open_dialog(page, address)
            addresses += page.evaluate(OPENERS)
            yield action
