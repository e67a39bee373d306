"""A second declaration under one name stops the start, and leaves the first in place."""

import pytest

from campaigns.core.actions.base import ACTIONS, Action, action, find_action
from campaigns.core.game_api.game import GAMES, register_game
from campaigns.core.journal import topics
from campaigns.core.journal.kinds import ENTRY_KINDS, EntryKind
from campaigns.core.journal.operations import OPERATIONS, operation
from campaigns.core.rendering.presenters import PRESENTERS, presents
from campaigns.core.state.pieces import PIECE_KINDS, Piece, piece_kind
from campaigns.core.state.prompts import TOPICS, Topic
from campaigns.core.util.registry import DeclaredTwice
from campaigns.rules.documents import OpenDict


class OtherClue(Piece):
    kind = "clue"


@pytest.mark.parametrize(
    ("registry", "name", "declare"),
    [
        (ACTIONS, ("", "undo"), lambda: action("undo")(type("Other", (Action,), {}))),
        (ACTIONS, ("darkreach", "harm"), lambda: action("harm", game="darkreach")(type("Other", (Action,), {}))),
        (TOPICS, "call", lambda: Topic("call", OpenDict)),
        (PRESENTERS, "call", lambda: presents(topics.CALL)(print)),
        (GAMES, "reckoning", lambda: register_game(type(GAMES["reckoning"])())),
        (ENTRY_KINDS, "despair", lambda: EntryKind("despair", "gloom", None)),
        (PIECE_KINDS, "clue", lambda: piece_kind(OtherClue)),
        (OPERATIONS, "set", lambda: operation("set")(print)),
    ],
)
def test_a_name_is_declared_once(registry, name, declare):
    first = registry[name]
    with pytest.raises(DeclaredTwice, match="declared twice"):
        declare()
    assert registry[name] is first


def test_a_games_own_action_stands_in_for_a_shared_one(declaring):
    own = action("undo", game="reckoning")(type("Own", (Action,), {}))
    assert (find_action("reckoning", "undo"), find_action("darkreach", "undo")) == (own, ACTIONS["", "undo"])


def test_every_topic_has_its_presenter():
    assert TOPICS.keys() == PRESENTERS.keys()
