import pytest

from tests.support.wire import wire  # noqa: F401


@pytest.fixture(scope="module")
def spare_demos(shared_server):
    """Made in one go, since each command takes a second to start."""
    return shared_server.demos(20)


@pytest.fixture
def links(server, spare_demos):
    return spare_demos.pop()["darkreach"]


@pytest.fixture
async def table(wire, server, links):  # noqa: F811
    return await wire.table(links, server)
