import pytest

from campaigns.core.access import throttle
from tests.transfer.play import play


@pytest.fixture
def host(db, settings, tmp_path):
    """A server with no campaign yet."""
    settings.PICTURES_DIR = tmp_path / "pictures"
    settings.ACTIONS_PER_MINUTE = 1_000_000
    throttle.storage.reset()


@pytest.fixture
def played(cast, unwatched):
    return play(cast)
