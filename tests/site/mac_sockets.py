"""The socket tests pass on the older autobahn and cryptography that Macs get.

This needs the package index, so it runs only when named: `uv run pytest tests/site/mac_sockets.py`.
"""

import subprocess
import sys

from tests.support.server import ROOT
from tests.support.uv import aimed_at, new_environment, uv

SOCKET_TESTS = ["tests/core/live/test_sockets.py", "tests/site/test_serving.py"]


def test_sockets_work_on_the_versions_that_an_intel_mac_gets(tmp_path):
    mac, pins = aimed_at("intel-mac", f"3.{sys.version_info.minor}"), tmp_path / "pins.txt"
    pins.write_text(uv("pip", "compile", "-", "--group=dev", *mac, stdin="--editable ."))
    programs = new_environment(tmp_path / "venv", "--no-deps", "--requirements", pins)

    done = subprocess.run([programs / "pytest", *SOCKET_TESTS], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
