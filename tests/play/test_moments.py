"""What the TV holds ready to take its screen. tests/browser/test_moments.py watches it play."""

import pytest

from tests.support.cast import parse
from tests.support.fights import add_group
from tests.support.play import seen, unnoticed_by

reckoning = pytest.mark.parametrize("game", ["reckoning"])


def intrude(gm, text):
    gm.do("move-tracker", tracker="intrusion", amount=24)
    return gm.do("intrude", {"typed": text})


def texts(screen, part):
    return [one.text_content().strip() for one in parse(screen.page()).find_class(f"moment-{part}")]


@pytest.mark.parametrize(
    ("text", "headline", "rest"),
    [
        ("The snow closes in. Every flame goes out.", "The snow closes in.", "Every flame goes out."),
        ("Mrs. Oakes screams! Nobody moves.", "Mrs. Oakes screams!", "Nobody moves."),
        ("A bell <b>rings</b>", "A bell <b>rings</b>", ""),
    ],
)
def test_an_intrusions_first_sentence_is_its_headline(gm, screen, text, headline, rest):
    intrude(gm, text)
    assert (texts(screen, "headline")[0], seen(screen, "event_moments")) == (
        headline,
        " ".join(f"24 Intrusion {headline} {rest} The clock returns to 0.".split()),
    )


def test_a_sentence_too_long_for_a_headline_is_told_as_plain_words(gm, screen):
    intrude(gm, text := "On and on " * 12 + "it goes.")
    assert texts(screen, "words")[0] == text


def test_an_undone_intrusion_leaves_the_tv(gm, screen):
    entry = intrude(gm, "The snow closes in.")
    assert "The snow" in screen.page()
    gm.do("undo", entry=entry.key)
    assert "The snow" not in screen.page()


@reckoning
def test_a_danger_event_has_only_its_words_for_the_table(cast, gm, screen):
    gm.do("events", {"text": "Every phone rings.", "notes": "It is Davy", "level": 1, "is_for_the_table": "on"})
    gm.submit("set-off", event=cast.entries.last().effects.get().target)
    assert seen(screen, "event_moments").endswith("Danger Every phone rings.")


def test_a_foe_has_its_public_name_and_words(cast, gm, screen):
    parts = {"real_name": "Davy Pell", "description": "A tall man. %%He is dead.%%", "notes": "Call him Davy"}
    gm.do("edit-foe", {"name": "The Conductor", **parts})
    gm.do("reveal-foe", foe=cast.table.foes[-1].key, revealed=1)
    assert seen(screen, "foe_moments").endswith("A foe appears The Conductor A tall man.")


def test_a_group_has_one_moment(gm, screen):
    add_group(gm, "Goon", 3)
    assert [name for name in texts(screen, "headline") if name.startswith("Goon")] == ["Goon"]


def test_a_hidden_quarrys_fall_is_not_told(gm, screen):
    (foe,) = add_group(gm, "The Ringer", 1, revealed=False)
    gm.do("quarry", foe=foe, quarry=1)
    with unnoticed_by(screen):
        gm.do("down", foe=foe, down=1)


def test_the_quarrys_fall_is_held_while_it_is_down(cast, gm, screen):
    (foe,) = add_group(gm, "The Ringer", 1)
    gm.do("quarry", foe=foe, quarry=1)
    assert seen(screen, "quarry_moment") == ""
    gm.do("down", foe=foe, down=1)
    assert seen(screen, "quarry_moment") == "The quarry falls The Ringer"


@reckoning
def test_despair_names_the_hunter_and_their_redemption(gm, player, screen):
    gm.do("despair", hunter=player.label, despair=1)
    told = seen(screen, "hunter_moments")
    assert told.startswith(f"Despair {player.hunter.name}")
    assert player.hunter.sheet.redemption in told
