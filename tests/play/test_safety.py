"""The X-card, and lines and veils. Nothing may say who used them."""

import pytest

from campaigns.core.util.keys import fingerprint
from tests.support.cast import HTMX, parse
from tests.support.play import listen, refusal, seen, state


def use(person, tool, **values):
    return person.client.post(f"/c/{person.cast.campaign.key}/{tool}", values, headers=HTMX)


def test_only_someone_who_plays_can_raise_the_x_card(screen, stranger):
    assert [use(one, "x-card").status_code for one in (stranger, screen)] == [404, 404]


def test_the_x_card_pauses_every_page_until_the_gm_resumes(cast, gm, player, screen, stranger):
    assert use(player, "x-card").status_code == 200
    assert all("Play is paused" in seen(one, "pause") for one in (gm, player, screen))
    assert refusal(player, "resume")[0] == 403
    gm.do("resume")
    assert (seen(screen, "pause"), cast.entries.count()) == ("", 0)


def test_the_x_card_leaves_the_same_trace_whoever_raises_it(cast, gm, player, other_player):
    traces = []
    for person in (player, other_player, gm):
        listen(gm, player, other_player)
        use(person, "x-card")
        traces.append((state(cast), [list(one.frames) for one in (gm, player, other_player)]))
        gm.do("resume")
    assert traces[0] == traces[1] == traces[2]


def add_limits(gm, player):
    for person, text, kind in [(player, "Spiders", "lines"), (gm, "drowning", "lines"), (player, "<Gore>", "veils")]:
        use(person, "lines", text=text, kind=kind)


def test_limits_are_shared_in_no_telling_order(cast, gm, player, other_player):
    add_limits(gm, player)
    assert (cast.table.safety.lines, cast.entries.count()) == (("drowning", "Spiders"), 0)
    assert "<Gore>" in seen(other_player, "safety")


def test_a_blank_line_is_refused(player):
    assert use(player, "lines", text=" ", kind="lines").status_code == 409


def test_dropping_a_limit_leaves_the_others(cast, gm, player):
    add_limits(gm, player)
    gm.do("drop-limit", item=fingerprint("Spiders"))
    assert listed(cast) == (("drowning",), ("<Gore>",))


@pytest.mark.parametrize("path", ["", "log", "recap", "print", "rules"])
def test_every_seated_page_takes_part_in_a_pause(cast, gm, player, path):
    player.client.post(f"/c/{cast.table.key}/x-card")
    on_a_hunters_page = gm.page(f"{player.label}/{path}")
    for page, can_resume in ((player.page(path), False), (on_a_hunters_page, True)):
        assert parse(page).xpath("//button[contains(@class, 'xcard')]")
        assert parse(page).xpath("//*[@id='pause']/*")
        assert ("do-resume" in page) == can_resume


def test_a_players_roll_in_a_pause_is_refused_with_its_picks_kept(cast, player):
    player.client.post(f"/c/{cast.table.key}/x-card")
    reply = player.post("roll", player.form_values("roll") | {"skill": "Aura"})
    assert reply.status_code == 409
    assert "paused" in reply.text
    assert cast.entries.count() == 0
    assert parse(reply.text).xpath("//input[@name='skill'][@checked]/@value") == ["Aura"]


def test_the_gm_is_told_of_a_new_line_without_its_author(cast, gm, player):
    player.client.post(f"/c/{cast.table.key}/lines", {"text": "Spiders", "kind": "lines"})
    assert "Spiders" in seen(gm, "inbox")
    assert "Maren" not in seen(gm, "inbox")


@pytest.fixture
def drowning(player):
    for kind in ("lines", "veils"):
        use(player, "lines", text="Drowning", kind=kind)


def listed(cast):
    return cast.table.safety.lines, cast.table.safety.veils


@pytest.mark.parametrize(("removed", "left"), [("veil", (("Drowning",), ())), ("line", ((), ("Drowning",)))])
def test_removing_a_limit_leaves_the_other_kind_with_the_same_words(cast, gm, drowning, removed, left):
    gm.press(f"Remove the {removed} Drowning", dialog="lines-and-veils")
    assert listed(cast) == left


@pytest.mark.parametrize("removed", ["line", "veil"])
def test_a_removed_line_or_veil_can_be_brought_back(cast, gm, drowning, removed):
    gm.press(f"Remove the {removed} Drowning", dialog="lines-and-veils")
    gm.press(f"Bring back the {removed} Drowning", dialog="lines-and-veils")
    assert listed(cast) == (("Drowning",), ("Drowning",))
    assert "Removed lines and veils" not in seen(gm, "safety")


def test_a_second_tap_on_removing_the_veil_leaves_the_line(cast, gm, drowning):
    for _ in range(2):
        gm.post("drop-limit", kind="veils", item=fingerprint("Drowning"))
    assert listed(cast) == (("Drowning",), ())


def test_players_do_not_read_what_was_removed(gm, player):
    use(player, "lines", text="Spiders", kind="lines")
    gm.press("Remove the line Spiders", dialog="lines-and-veils")
    assert "Spiders" not in player.page()


def test_a_player_makes_a_veil_a_line(cast, player):
    use(player, "lines", text="Fire & <smoke>", kind="veils")
    (form,) = parse(player.page()).xpath("//button[.='Make it a line']/..")
    player.client.post(form.action, dict(form.form_values()))
    assert listed(cast) == (("Fire & <smoke>",), ())
