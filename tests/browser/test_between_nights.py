"""Spending experience, and the file that a player takes home."""

from playwright.sync_api import expect

from tests.browser.test_access import faults
from tests.screenshots import tables


def test_the_file_opens_on_a_small_phone_with_no_server(room, game, tmp_path):
    table, phone = tables.one_shot(room.server, game), room.visitor("phone", viewport={"width": 320, "height": 568})
    table.gm.submit("reveal-clue", clue=table.gm.keys("clue")[0])
    table.players[0].show(phone.page)
    table.gm.submit("end-session")
    with phone.page.expect_download() as download:
        phone.connected().follow("Take your story home")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    phone.page.goto(file.as_uri())
    phone.follow("Scenes")
    expect(phone.page.locator(".of-scene")).to_be_in_viewport()
    assert phone.page.evaluate("[...document.images].every((image) => image.naturalWidth)")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 320
    assert faults(phone.page) == []


def test_a_player_buys_a_specialty_and_the_gm_takes_it_back(room):
    room.game = "reckoning"
    gm, dana = room.gm, room.player
    dana.follow("Sheet")
    dana.press("Edit experience")
    dana.field("Experience earned").fill("5")
    dana.submit("Save")
    dana.press("Spend it, or see the ledger")
    dana.pick("Buy", "A specialty")
    dana.field("Specialty").fill("Ghosts")
    dana.field("Its cost").fill("3")
    dana.submit("Buy it")
    sheet = dana.page.locator("#sheet")
    expect(sheet).to_contain_text("Left 2")
    gm.from_menu("Search the log")
    gm.press("Undo", gm.page.locator('#history [id^="entry-"]', has_text="specialty Ghosts"))
    expect(sheet).to_contain_text("Left 5")
    expect(sheet.locator(".items", has_text="Ghosts")).to_have_count(0)
