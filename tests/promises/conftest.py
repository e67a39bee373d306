import pytest

from campaigns.core.access.server_addresses import ServerAddresses
from tests.promises.moves import World


@pytest.fixture
def world(cast, settings):
    settings.ADDRESSES = ServerAddresses(lan=["http://192.168.77.7:8000"])
    world = World(cast)
    world.plant_secrets()
    return world
