"""One search, and `[[`."""

import pytest

from tests.support.book import leaf, listed, offered_titles, read, write, write_clue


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
def test_case_accents_and_the_shapes_of_signs_make_no_difference(gm, player, title, typed):
    key = write(gm, title, True)
    assert listed(gm, q=typed) == listed(player, q=typed) == [key]


def test_titles_come_first_and_every_word_must_be_found(gm):
    text, holds = write(gm, "Abbey", notes="A **gong** hangs here."), write(gm, "The gong tower")
    clue, starts, whole = write_clue(gm, "The gong is new."), write(gm, "Gong makers"), write(gm, "Gong")
    assert listed(gm, q="gong") == [whole, starts, holds, text, clue]
    assert (listed(gm, q="hangs gong"), listed(gm, q='"gong hangs"'), listed(gm, q='"hangs gong"')) == (
        [text],
        [text],
        [],
    )


def test_a_player_finds_a_link_by_the_words_that_they_read(gm, player):
    write(gm, "Crake", public_name="The Verger")
    maud = write(gm, "Maud", True, description="Of [[Crake]], [[Edith]] and [[Hidden|a friend]].")
    assert [listed(player, q=word) for word in ("verger", "edith", "friend", "crake", "hidden")] == [[maud]] * 3 + [
        []
    ] * 2


def test_cards_of_the_log_are_found_too(gm, player, other_player):
    gm.do("message", {"text": "The *weir* is open.", "to": player.label})
    assert ["The weir is open" in read(one, q="weir") for one in (gm, player, other_player)] == [True, True, False]


def test_brackets_offer_the_titles_that_the_writer_knows(gm, player):
    write(gm, "Josiah Crake", True, public_name="The Verger", other_names="Old Joe"), write(gm, "Joan [the] elder")
    assert offered_titles(gm, "jo") == ["Joan the elder", "Josiah Crake"]
    assert (offered_titles(gm, "old j"), offered_titles(player, "jo"), offered_titles(player, "ver")) == (
        ["Josiah Crake"],
        [],
        ["The Verger"],
    )
    write(gm, "The Flooded Belfry", sort="place")
    assert offered_titles(gm, "flooded") == ["scenes/The Flooded Belfry", "The Flooded Belfry"]


@pytest.mark.parametrize(
    "query", [{"q": "\0"}, {"q": '"'}, {"q": "a " * 500}, {"section": "?"}, {"q": "e", "part": "-9"}]
)
def test_a_strange_query_gets_a_page(gm, player, query):
    assert all(leaf(one, **query) is not None for one in (gm, player))
