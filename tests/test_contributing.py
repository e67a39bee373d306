"""The examples of docs/contributing.md work as they are written."""

import re
from pathlib import Path

import pytest

from campaigns.core.actions import menus
from campaigns.core.rendering.templates import find_template
from campaigns.core.state.pieces import Clock, Page
from tests.promises.checks import Watchers
from tests.support.book import listed, write
from tests.support.cast import parse
from tests.support.play import called, words
from tests.transfer.notes.folders import bring

GUIDE = (Path(__file__).parents[1] / "docs" / "contributing.md").read_text("utf-8")


@pytest.fixture
def follow(declaring, settings, tmp_path, monkeypatch):
    """Runs a section's first Python example, and saves its template where that says."""

    def follow(heading):
        section = GUIDE.split(f"## {heading}\n")[1].split("\n## ")[0]
        code = re.search(r"```python\n(.*?)```", section, re.S)[1]
        if template := re.search(r"```django\n(.*?)```", section, re.S):
            file = tmp_path / re.search(r'"([\w/]+\.html)"', code)[1]
            file.parent.mkdir(parents=True)
            file.write_text(template[1])
            [engine] = settings.TEMPLATES
            settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], tmp_path]}]
        exec(code, {})

    monkeypatch.setattr(menus, "_items", [])
    yield follow
    find_template.cache_clear()


def test_the_action_stalls_a_clock(follow, cast, gm):
    follow("Adding an action")
    tide = called(cast, Clock, "The tide")
    gm.submit("stall-clock", clock=tide.key)
    assert called(cast, Clock, "The tide").ticks == tide.ticks - 1


def test_the_panel_opens_from_the_menu(follow, gm):
    follow("Adding a panel")
    assert "do-pressing-clocks" in gm.dialog("menu").text
    assert "No clock is nearly full." in gm.dialog("pressing-clocks").text


def test_the_region_follows_the_table_and_keeps_its_secrets(follow, cast, gm, player):
    follow("Adding a region")
    watchers, public = Watchers(cast), sum(clock.public for clock in cast.table.on_stage(Clock))
    gm.do("edit-clock", {"name": "Dawn", "public": "on"}), gm.do("edit-clock", {"name": "Doom"})
    watchers.check()
    assert parse(player.page()).get_element_by_id("clock_count").text == f"Clocks running: {public + 1}"


def test_the_kind_of_page_has_a_section_for_the_gm_and_the_players(follow, gm, player):
    follow("Adding a kind of page")
    key = write(gm, "The well is cursed", True, sort="rumour")
    assert (key in listed(gm), listed(player, section="rumour")) == (True, [key])
    assert "Rumours The well is cursed" in words(player.page("casebook"))


def test_the_kind_of_page_comes_in_from_a_folder_of_its_name(follow, cast):
    follow("Adding a kind of page")
    bring(cast, {"Gossip/The well.md": "It is cursed."})
    assert called(cast, Page, "The well").sort == "rumour"
