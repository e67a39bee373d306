import pytest

from tests.promises.moves import World


@pytest.fixture
def world(cast, settings):
    settings.LAN_ORIGINS = ["http://192.168.77.7:8000"]
    world = World(cast)
    world.plant_secrets()
    return world
