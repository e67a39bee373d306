"""Promise 9: an undone reveal or message leaves no word with the players or the screen."""

import re

import pytest

from campaigns.journal.kinds import kind_of
from campaigns.state.pieces import Clue, Foe, Scene
from tests.promises.moves import EVERY_MOVE, move_for
from tests.support.book import book_of
from tests.support.play import called, quiet_cast, regions, seen, words  # noqa: F401


def all_that_is_read_by(*people):
    """Their pages with every attribute, their logs, their recaps and the download."""
    pages = [text for one in people for text in (*regions(one).values(), one.page("log"), one.page("recap"))]
    pages += [book_of(one) for one in people]
    pages += [one.page("recap", download=1, secrets=1) for one in people]
    return set(re.findall(r"\b[^\W\d_]{4,}\b", re.sub(r"\b[0-9a-zA-Z]{16,}\b", "", " ".join(pages))))


@pytest.mark.parametrize(("game", "name"), EVERY_MOVE)
def test_an_undone_action_leaves_no_new_word_behind(world, cast, name):
    cast.gm.submit("start-session")
    move, readers = move_for(world, name), (world.player, cast.screen)
    before, logged = all_that_is_read_by(*readers), cast.entries.count()
    move.person.do(name, move.data, **move.args)
    entries = list(cast.entries[logged:])
    for entry in reversed(entries):
        cast.gm.do("undo", entry=entry.key)
    if entries and not any(kind_of(entry.kind).shown_undone and not entry.parent for entry in entries):
        assert all_that_is_read_by(*readers) - before == set()


@pytest.mark.parametrize("reveal", ["reveal-clue", "reveal-foe", "message"])
def test_an_undone_reveal_leaves_the_search_and_previously(cast, gm, player, screen, reveal):
    gm.submit("start-session")
    word, data, args = {
        "reveal-clue": ("Eleven", None, {"clue": called(cast, Clue, "Eleven").key}),
        "reveal-foe": ("Sexton", None, {"foe": called(cast, Foe, "The Sexton").key, "revealed": 1}),
        "message": ("Traitor", {"text": "Traitor!"}, {}),
    }[reveal]
    entry = gm.do(reveal, data, **args)
    gm.do("show-recap", session=cast.table.session.key)

    def is_told():
        found = [f"entry-{entry.key}" in one.page("log", q=word) for one in (player, screen)]
        return [*found, word in "".join(regions(screen).values())]

    assert is_told() == [True] * 3
    assert reveal == "message" or word in seen(screen, "previously")
    gm.do("undo", entry=entry.key)
    assert is_told() == [False] * 3
    assert word in words(gm.page("log", q=word))


def test_an_undone_scene_does_not_head_what_was_rolled_in_it(cast, gm, player):
    gm.submit("start-session")
    scene = [one for one in cast.table.all(Scene) if one.key != cast.table.stage.scene][-1]
    start = gm.do("start-scene", scene=scene.key)
    cast.dice[:] = [10] * 6
    player.do("roll", {"skill": "Body"})

    def is_told():
        return [scene.title in words(player.page(path)) for path in ("log", "recap")]

    assert is_told() == [True, True]
    gm.do("undo", entry=start.key)
    assert is_told() == [False, False]


def test_an_undone_roll_does_not_repeat_the_words_of_its_call(gm, player, screen):
    call = gm.submit("call", {"who": [player.label], "why": "The mayor is the eel"})
    roll = player.press("Roll")
    assert "mayor" in all_that_is_read_by(player, screen)
    for entry in (roll, call):
        gm.do("undo", entry=entry.key)
    assert "mayor" not in all_that_is_read_by(player, screen)
    assert f"entry-{roll.key}" not in player.page("log", q="mayor")
