"""The Winter Hive, played as its scenes say from the first to an ending, with a GM, a phone and a TV."""

from playwright.sync_api import expect

from tests.browser.people import expect_meter, starting
from tests.screenshots.visitors import Visitor

HUNTER, QUARRY = "Sabeth Crake", "The Wax Mother"


def sit_down(room):
    host = Visitor(room.server)
    host.go("/demo/darkreach/?one-shot=1", {})
    gm, screen, phone = room.device("laptop"), room.device("tv"), room.device("phone")
    host.show(gm.page)
    host.show(screen.page, "screen")
    phone.page.goto(room.server.url + host.invite())
    phone.press(starting(HUNTER))
    host.submit("start-session")
    return gm.connected(), screen.connected(), phone.connected()


def start(gm, screen, title):
    expect(gm.page.locator("#coming")).to_contain_text(title)
    gm.press("Start", gm.page.locator("#coming"))
    expect(screen.page.get_by_role("heading", level=1)).to_have_text(title)
    expect(gm.page.get_by_role("heading", name=title, level=2)).to_be_in_viewport()


def answer(phone, face):
    """Every die shows that face."""
    phone.server.script_dice([face] * 8)
    phone.tap(phone.needs.get_by_role("button", name=starting("Roll")).last)
    expect(phone.needs.get_by_role("button", name=starting("Roll"))).to_have_count(0)


def call(gm, phone, roll, face):
    gm.tap(gm.button(f"Call {roll}").first)
    gm.submit(HUNTER)
    answer(phone, face)


def earn(gm, phone, roll, words, face=9):
    call(gm, phone, roll, face)
    gm.press("To the table")
    expect(phone.page.locator("#clues")).to_contain_text(words)


def show(gm, screen, phone, title):
    gm.press(f"Show {title}")
    expect(screen.page.locator(".shown img")).to_be_visible()
    expect(phone.page.locator(".shown img")).to_be_visible()
    gm.press("Stop showing", gm.page.locator("#shown"))
    expect(phone.page.locator(".shown")).to_be_hidden()


def reveal_clue(gm, title):
    gm.unfold("clues")
    gm.press(f"Reveal {title}")


def row(gm, name):
    return gm.page.locator("#foes > ul > li", has_text=name)


def test_it_is_played_from_the_gate_to_first_light(room):
    gm, screen, phone = sit_down(room)
    expect(screen.page.get_by_role("heading", level=1)).to_have_text("The Snow Road")
    expect(gm.page.get_by_role("link", name="The brief")).to_be_visible()
    earn(gm, phone, "Sense 1", "his chest hums")
    show(gm, screen, phone, "Jory’s letter")

    # A Failure ticks the clock, and the clue comes anyway.
    start(gm, screen, "Supper for the Living")
    call(gm, phone, "Sense (Perception) 1", 2)
    expect_meter("Intrusion", 2, screen)
    reveal_clue(gm, "Seven clean plates")
    expect(screen.page.locator("#clues")).to_contain_text("Seven places are laid")
    gm.press("Fill a segment of Skepwick takes fright")

    # Sabeth has no Mind, so these are empty pools.
    start(gm, screen, "The Teller’s Cottage")
    earn(gm, phone, "Mind (Engineer) 2", "A tin bellows")

    start(gm, screen, "The Warm House")
    gm.press("Reveal Linnet Yarrow")
    earn(gm, phone, "Sense (Intuition) 1", "counting chimneys", face=10)
    phone.press(starting("Erase ticks"))
    expect_meter("Intrusion", 0, screen)

    start(gm, screen, "Thin Ice")
    gm.press("Reveal Straw man ×3")
    gm.press("Defy Danger", row(gm, "Straw man"))
    gm.field("Status at stake").fill("Prone")
    gm.submit("Call")
    reveal_clue(gm, "What Pim could not say")
    gm.from_popup("intrusion-menu", "Move it, with a reason…")
    gm.field("By how much").fill("24")
    gm.submit("Move it")
    gm.press("Bring in the intrusion")
    gm.pick("What the table is told", "The snow closes in")
    gm.submit("Bring it in")
    expect(screen.cards.first).to_contain_text("every flame goes out")

    # Both weaknesses are known, so she is Tier 2.
    start(gm, screen, "The Winter Hive")
    gm.press(f"Reveal {QUARRY}")
    gm.press(QUARRY, row(gm, QUARRY))
    gm.press("More for the fight", gm.dialog)
    gm.press("Tier and motivation…", gm.dialog)
    gm.pick("Tier", "2")
    gm.submit("Save")
    gm.from_scene_menu("Begin Momentum Rounds")
    phone.sees_the_round_begin()
    phone.pick("Against", QUARRY)
    phone.pick("With", "Melee")
    phone.roll([9, 2, 2])
    gm.press("Apply 1 harm", gm.inbox)
    gm.press("Defy Danger", row(gm, QUARRY))
    expect(gm.choice("Who", HUNTER, "checkbox")).to_be_checked()
    gm.field("Harm at stake").fill("2")
    gm.field("Status at stake").fill("Frightened")
    gm.submit("Call")
    answer(phone, 3)
    gm.press("Apply 2 harm and Frightened", gm.inbox)
    expect(phone.page.locator("#vitals")).to_contain_text("Frightened")
    gm.press("Fill a segment of The swarm rises")
    gm.press("Next round")
    phone.roll([8, 2, 2])
    gm.press("It falls", gm.inbox)  # sooner than the scene says, as one hunter stands for four
    gm.from_scene_menu("End Momentum Rounds")
    assert not any("Marrable" in one.page.content() for one in (phone, screen))

    # They tell the bees, and deliver the child.
    start(gm, screen, "First Light")
    call(gm, phone, "Mind (Medicine) 1", 9)
    gm.from_scene_menu("End scene")
    expect(screen.cards.first).to_contain_text("End of “First Light”")
