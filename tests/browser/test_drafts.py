"""Promise 8: what a person typed is stored, or still in front of them. And the X-card, over any dialog."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import GAMES, OPENERS, crowded, each_dialog, look, open_dialog
from tests.browser.people import starting
from tests.support.browser import SERVER_AWAY

TEXTS = '#dialog :is(textarea, input[type="text"]:not([inputmode])):not([readonly])'
IS_ON_TOP = """(button) => {
    const box = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


def lose_a_reply(room, person, action):
    def lose(route):
        route.fetch()
        route.abort("connectionreset")

    room.devices.allow(f"{SERVER_AWAY}|htmx:(afterRequest|sendError)")
    person.page.route(f"**/do-{action}*", lose, times=1)
    person.page.route("**/lost-reply", lambda route: route.abort("connectionreset"))


@pytest.mark.parametrize("game", GAMES)
def test_every_dialog_has_the_x_card_on_top_and_keeps_its_text_over_a_reload(room, server, game):
    # The first hunter's latest roll has had its reroll, so that dialog is refused.
    table, seen = crowded(server, game), {"do-reroll"}
    for visitor, path in ((table.gm, ""), (table.players[0], "?tab=sheet")):
        page, typed = look(room, visitor, path), {}
        for action in each_dialog(page, page.evaluate(OPENERS), seen):
            assert page.locator(".xcard").evaluate(IS_ON_TOP), action
            if fields := page.locator(TEXTS).filter(visible=True).all():
                fields[-1].fill(f"Typed in {action}")
                typed[fields[-1].evaluate("field => field.form.getAttribute('action')")] = f"Typed in {action}"
        assert typed
        page.reload()
        for address, text in typed.items():
            open_dialog(page, address)
            expect(page.locator(TEXTS).filter(visible=True).last).to_have_value(text)


def test_back_closes_a_dialog_and_its_draft_returns(room):
    gm = room.gm
    address = gm.page.url
    gm.from_menu("Notepad")
    gm.dialog.get_by_role("textbox").fill("The sexton lies")
    gm.page.go_back()
    expect(gm.dialog).to_be_hidden()
    assert gm.page.url == address
    gm.from_menu("Notepad")
    expect(gm.dialog.get_by_role("textbox")).to_have_value("The sexton lies")


def test_notes_typed_after_a_lost_reply_are_stored(room):
    player = room.visitor("phone").sit(room.link(0))
    player.follow("Sheet")
    player.press(starting("Edit name"))
    player.field("Notes").fill("The reeve lies.")
    lose_a_reply(room, player, "edit-sheet")
    player.press("Save")
    expect(player.page.get_by_text("The table did not answer")).to_be_visible()
    player.field("Notes").fill("The reeve lies. So does his wife.")
    player.submit("Save")
    expect(player.page.locator("#sheet")).to_contain_text("The reeve lies. So does his wife.")


def test_another_roll_after_a_lost_reply_is_thrown(room):
    player = room.visitor("phone").sit(room.link(0))
    room.server.script_dice([7, 7, 7])
    lose_a_reply(room, player, "roll")
    player.press("Roll")
    expect(player.page.get_by_text("The table did not answer")).to_be_visible()
    expect(player.rolls).to_have_count(1)
    player.pick("Skill", "Body")
    player.roll([9, 9])
    expect(player.rolls).to_have_count(2)


def test_an_edit_is_kept_when_picture_is_pressed(room):
    gm = room.gm
    gm.tap(gm.page.locator("#clues .btn--name").first)
    gm.press("Read, edit or remove")
    gm.press("Edit…")
    gm.dialog.get_by_role("textbox", name="Clue").fill("Twelve, not eleven")
    gm.press("Picture", gm.dialog)
    expect(gm.dialog).to_have_accessible_name("Picture")
    expect(gm.page.locator("#clues")).to_contain_text("Twelve, not eleven")


def test_the_x_card_works_over_a_dialog_pauses_the_log_page_and_gives_the_text_back(room):
    player, reader, gm = room.player, room.other_player, room.gm
    reader.page.goto(reader.page.url + "log")
    gm.press("Maren Thistle"), gm.press("Damage and sheet"), gm.follow("Open the sheet")
    gm.connected()
    player.follow("Sheet")
    player.press(starting("Edit name"))
    player.field("Notes").fill("Half a sentence")
    player.press("X-card")
    for person in (player, reader, gm):
        expect(person.page.locator(".pause")).to_be_visible()
    gm.press(starting("Resume"))
    expect(reader.page.locator(".pause")).to_be_hidden()
    expect(player.field("Notes")).to_have_value("Half a sentence")


def test_a_draft_says_that_it_is_one_warns_again_of_a_newer_text_and_can_be_discarded(room):
    room.devices.allow("status of 422")
    gm, warning = room.gm, room.gm.dialog.get_by_text("Someone changed this meanwhile")
    gm.from_menu("Notepad")
    expect(gm.button("Discard it")).to_be_hidden()
    gm.dialog.get_by_role("textbox").fill("Mine")
    room.extra("gm").do("notepad", {"text": "Theirs"})
    for _ in range(2):
        gm.press("Save", gm.dialog)
        expect(warning).to_be_visible()
        gm.close_dialog()
        gm.from_menu("Notepad")
        expect(gm.dialog.get_by_role("textbox")).to_have_value("Mine")
    gm.press("Discard it")
    expect(gm.dialog.get_by_role("textbox")).to_have_value("Theirs")
    expect(gm.button("Discard it")).to_be_hidden()
    gm.dialog.get_by_role("textbox").fill("Theirs, and mine")
    gm.submit("Save")
