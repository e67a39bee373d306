"""Every dependency has a wheel, so that nobody needs a compiler.

This needs the package index, so it runs only when named: `uv run pytest tests/site/wheels.py`.
"""

import shutil
from itertools import product

import pytest

from tests.support.server import ROOT
from tests.support.uv import PLATFORMS, aimed_at, uv

PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
WITHOUT_PYYAML_WHEEL = ("arm-windows", "3.11")
TARGETS = [target for target in product(PLATFORMS, PYTHONS) if target != WITHOUT_PYYAML_WHEEL]

pytestmark = pytest.mark.parametrize(("platform", "python"), TARGETS)


@pytest.fixture(scope="module")
def locked_pins(tmp_path_factory):
    """What `uv run` installs in a new clone, the dev group included. The checkout's own lock may be older."""
    clone = tmp_path_factory.mktemp("clone")
    shutil.copy(ROOT / "pyproject.toml", clone)
    return uv("export", "--project", clone, "--no-emit-project", "--no-hashes")


def require_wheels(pins, platform, python):
    # Only now is source ruled out. While resolving, that would steer uv to older versions than a plain install gets.
    # Resolving has just cached every list of files, so the index need not be asked again.
    uv("pip", "compile", "-", "--only-binary=:all:", "--no-deps", "--offline", *aimed_at(platform, python), stdin=pins)


def test_uv_run_needs_no_compiler(locked_pins, platform, python):
    require_wheels(locked_pins, platform, python)


def test_pip_install_needs_no_compiler(platform, python):
    extras = "--extra=redis" if platform == "arm-windows" else "--all-extras"  # psycopg has no binary there
    pins = uv("pip", "compile", "pyproject.toml", extras, *aimed_at(platform, python))
    require_wheels(pins, platform, python)
