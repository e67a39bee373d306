import pytest

from tests.support.play import quiet_cast  # noqa: F401


@pytest.fixture
def lobby(cast):
    return f"/c/{cast.campaign.key}/"
