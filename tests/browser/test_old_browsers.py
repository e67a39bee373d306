"""No old browser is at hand, so Chromium is made to deny what they lack."""

from playwright.sync_api import expect

FROM_2018 = "{ const real = CSS.supports; CSS.supports = (asked) => !/:has|dvh/.test(asked) && real(asked); }"
FROM_2016 = f"{FROM_2018} delete HTMLScriptElement.prototype.noModule;"


def browser_of(room, kind, year):
    person = room.visitor(kind)
    person.page.add_init_script(year)
    return person


def test_a_phone_that_is_too_old_is_told_so_and_may_go_on(room):
    expect(room.player.page.get_by_text("too old")).to_have_count(0)
    old = browser_of(room, "phone", FROM_2018).sit(room.link(1))
    expect(old.page.get_by_role("alert").filter(has_text="This browser is too old for this page")).to_be_in_viewport()
    old.press("Go on anyway")
    expect(old.page.get_by_text("too old")).to_have_count(0)


def test_an_old_tv_is_led_from_the_home_page_to_its_table_and_needs_no_htmx(room):
    tv = browser_of(room, "tv", FROM_2018)
    tv.page.goto(room.server.url)
    tv.page.get_by_role("link", name="connect this TV").click()
    code = tv.page.locator(".code").inner_text()
    assert tv.page.evaluate("[typeof htmx, document.getElementById('too-old')]") == ["undefined", None]

    room.extra("gm").do("add-tv", {"code": code})
    card = room.player.roll([9, 1, 1])
    expect(tv.connected().card(card)).to_be_visible()
    assert tv.page.evaluate("[typeof htmx, document.getElementById('too-old')]") == ["undefined", None]


def test_a_tv_that_is_older_still_is_told_what_to_do(room):
    tv = browser_of(room, "tv", FROM_2016)
    for address in (room.server.url + "/tv", room.link("screen")):
        tv.page.goto(address)
        expect(tv.page.get_by_text("This browser is too old to show the table")).to_be_in_viewport()
