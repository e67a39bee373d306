import pytest


@pytest.fixture
def game():
    return "reckoning"


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.UPLOADS_DIR = tmp_path / "uploads"
