import pytest

from tests.site.probe import COMMAND
from tests.support.server import Server


@pytest.fixture(scope="session")
def probed():
    """A plain running server with the views of probe.py."""
    with Server(command=COMMAND) as server:
        yield server
