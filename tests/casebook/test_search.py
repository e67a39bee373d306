"""One search, and `[[`."""

import pytest

from tests.support.book import listed, offered_titles, page_view, read, write, write_clue


@pytest.mark.parametrize(
    ("title", "typed"),
    [
        ("Søren Łaska", "soren LASKA"),
        ("Café d’Été", "cafe d'ete"),
        ("North–south road", "north-south"),
        ("The “Lamb”", "lamb"),
        ("北の教会", "教会"),
        ("ليلى الصيّادة", "ليلى"),
        ("100% _wool_", "0% _w"),
    ],
)
def test_a_title_is_found_however_it_is_typed(gm, player, title, typed):
    key = write(gm, title, True)
    assert listed(gm, q=typed) == listed(player, q=typed) == [key]


def test_titles_come_first(gm):
    text, holds = write(gm, "Abbey", notes="A **gong** hangs here."), write(gm, "The gong tower")
    clue, starts, whole = write_clue(gm, "The gong is new."), write(gm, "Gong makers"), write(gm, "Gong")
    assert listed(gm, q="gong") == [whole, starts, holds, text, clue]


def test_every_word_must_be_found(gm):
    abbey = write(gm, "Abbey", notes="A **gong** hangs here.")
    write(gm, "Gong")
    assert listed(gm, q="hangs gong") == [abbey]


def test_quoted_words_must_be_found_in_their_order(gm):
    abbey = write(gm, "Abbey", notes="A **gong** hangs here.")
    assert listed(gm, q='"gong hangs"') == [abbey]
    assert listed(gm, q='"hangs gong"') == []


def test_a_player_finds_a_link_by_the_words_that_they_read(gm, player):
    write(gm, "Crake", public_name="The Verger")
    maud = write(gm, "Maud", True, description="Of [[Crake]], [[Edith]] and [[Hidden|a friend]].")
    for word in ("verger", "edith", "friend"):
        assert listed(player, q=word) == [maud]
    for word in ("crake", "hidden"):
        assert listed(player, q=word) == []


def test_cards_of_the_log_are_found_too(gm, player, other_player):
    gm.do("say", {"text": "The *weir* is open.", "to": player.label})
    assert ["The weir is open" in read(one, q="weir") for one in (gm, player, other_player)] == [True, True, False]


def test_brackets_offer_the_titles_that_the_writer_knows(gm, player):
    write(gm, "Josiah Crake", True, public_name="The Verger", other_names="Old Joe"), write(gm, "Joan [the] elder")
    assert offered_titles(gm, "jo") == ["Joan the elder", "Josiah Crake"]
    assert offered_titles(gm, "old j") == ["Josiah Crake"]
    assert offered_titles(player, "jo") == []
    assert offered_titles(player, "ver") == ["The Verger"]


def test_brackets_tell_two_pages_of_one_title_apart_by_a_folder(gm):
    write(gm, "The Flooded Belfry", sort="place")
    assert offered_titles(gm, "flooded") == ["scenes/The Flooded Belfry", "The Flooded Belfry"]


@pytest.mark.parametrize(
    "query", [{"q": "\0"}, {"q": '"'}, {"q": "a " * 500}, {"section": "?"}, {"q": "e", "part": "-9"}]
)
def test_a_strange_query_gets_a_page(gm, player, query):
    assert all(page_view(one, **query) is not None for one in (gm, player))
