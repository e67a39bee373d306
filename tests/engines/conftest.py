"""Each test here runs once in each engine."""

import pytest

from tests.engines.chromium import chromium
from tests.engines.firefox import firefox
from tests.engines.webkit import webkit


@pytest.fixture(params=[chromium, firefox, webkit])
def new_device(request):
    """`new_device(PHONE)` opens a window."""
    with request.param() as opener:
        yield opener


@pytest.fixture
def watched_server(new_server):
    """This test's own, so it may be stopped. A traceback in its log fails the test."""
    server = new_server(DJANGO_SETTINGS_MODULE="tests.engines.watched_site").start()
    yield server
    assert "Traceback" not in server.log, server.log
