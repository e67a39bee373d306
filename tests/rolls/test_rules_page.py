"""The rules pages, their odds explorer, and how a chance is written."""

from fractions import Fraction

import pytest
from django.urls import reverse
from lxml import html

from campaigns.templatetags.drawings import percent, segment_clock

pytestmark = pytest.mark.django_db

ANCHORS = {
    "darkreach": {"test", "critical", "opportunities", "clock", "defy-danger", "momentum"},
    "reckoning": {"test", "critical", "desperation", "overreach", "despair", "damage", "healing", "reroll"},
}


def row(response, pool):
    return html.fromstring(response.text).xpath(f'//*[@id="chances"]//tr[th="{pool}"]/td/text()')


@pytest.mark.parametrize("game", ANCHORS)
def test_a_stranger_finds_every_term_that_is_linked_to(client, game):
    page = html.fromstring(client.get(reverse("rules", args=[game])).text)
    linked = {link.removeprefix("#") for link in page.xpath('//a[starts-with(@href, "#")]/@href')}
    assert ANCHORS[game] | linked <= set(page.xpath("//section/@id"))


@pytest.mark.parametrize(
    ("game", "query", "pool", "expected"),
    [
        ("darkreach", {}, 0, ["75%", "21%", "4%", "0%"]),
        ("darkreach", {"empty_pool_critical": "on"}, 0, ["75%", "21%", "3%", "1%"]),
        ("darkreach", {"tier": 2}, 3, ["13%", "39%", "49%", "<1%"]),
        ("reckoning", {"difficulty": 1, "desperation": 1}, 1, ["5%", "20%", "5%", "70%"]),
        ("reckoning", {"difficulty": 1, "desperation": 0, "defending": "on"}, 2, ["0%", "75%", "0%", "25%"]),
    ],
)
def test_the_explorers_odds_do_not_depend_on_javascript(client, game, query, pool, expected):
    whole = client.get(reverse("rules", args=[game]), query)
    part = client.get(reverse("rules", args=[game]), query, headers={"HX-Request": "true"})
    assert row(whole, pool) == row(part, pool) == expected
    assert html.fromstring(part.text).get("id") == "chances"


@pytest.mark.parametrize("tier", ["0", "6", "two", "", "9" * 5000])
def test_a_tier_out_of_range_is_named_on_the_rules_page(client, tier):
    response = client.get(reverse("rules", args=["darkreach"]), {"tier": tier})
    assert response.status_code == 400
    assert "Tier must be from 1 to 5." in response.text
    assert "Defy Danger" in response.text


def test_an_unknown_game_has_no_rules_page(client):
    assert client.get("/rules/chess/").status_code == 404


@pytest.mark.parametrize(
    ("chance", "written"),
    [("0", "0%"), ("1/1000", "<1%"), ("1/100", "1%"), ("1/8", "13%"), ("999/1000", ">99%"), ("1", "100%")],
)
def test_a_chance_is_never_rounded_to_impossible_or_certain(chance, written):
    assert percent(Fraction(chance)) == written


@pytest.mark.parametrize("segments", range(2, 25))
def test_a_clock_draws_each_segment_once(segments):
    for filled in (0, 1, segments):
        clock = html.fromstring(segment_clock(filled, segments))
        assert [path.count("Z") for path in clock.xpath("//path/@d")] == [segments - filled, filled]


@pytest.mark.parametrize(("filled", "segments"), [(0, 2), (1, 6), (24, 24)])
def test_a_clock_writes_its_number(filled, segments):
    assert html.fromstring(segment_clock(filled, segments)).text_content() == f"{filled}/{segments}"


def test_someone_with_one_table_of_the_game_reads_its_rules_there(player):
    assert player.client.get("/rules/darkreach/").url == f"{player.address}rules"
    assert player.client.get("/rules/reckoning/").status_code == 200
