"""For a test that declares things of its own."""

import pytest

from campaigns.core.actions.base import ACTIONS
from campaigns.core.game_api.game import GAMES
from campaigns.core.journal.kinds import ENTRY_KINDS
from campaigns.core.live.regions import REGIONS, spots_of
from campaigns.core.rendering.presenters import PRESENTERS
from campaigns.core.state.pieces import PIECE_KINDS
from campaigns.core.state.prompts import TOPICS
from campaigns.core.state.sections import SECTIONS


@pytest.fixture
def declaring():
    """What the test declares is forgotten afterwards."""
    before = [
        (one, dict(one))
        for one in (ACTIONS, ENTRY_KINDS, GAMES, PIECE_KINDS, PRESENTERS, SECTIONS, TOPICS, *REGIONS.values())
    ]
    yield
    for registry, declared in before:
        registry.clear()
        registry.update(declared)
    spots_of.cache_clear()
