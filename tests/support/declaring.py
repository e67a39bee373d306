"""For a test that declares things of its own."""

import pytest

from campaigns.actions.base import ACTIONS
from campaigns.display.presenters import PRESENTERS
from campaigns.journal.kinds import ENTRY_KINDS
from campaigns.seam.game import GAMES
from campaigns.state.pieces import PIECE_KINDS
from campaigns.state.prompts import TOPICS


@pytest.fixture
def declaring():
    """What the test declares is forgotten afterwards."""
    before = [(one, dict(one)) for one in (ACTIONS, ENTRY_KINDS, GAMES, PIECE_KINDS, PRESENTERS, TOPICS)]
    yield
    for registry, declared in before:
        registry.clear()
        registry.update(declared)
