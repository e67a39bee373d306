"""Running uv, for the checks on how Darkreach installs."""

import os
import subprocess
import sys

from tests.support.server import ROOT

OLDEST_MACOS = "11.0"  # the first that runs on ARM; uv would assume 13
PLATFORMS = {
    "intel-mac": "x86_64-apple-darwin",
    "arm-mac": "aarch64-apple-darwin",
    "intel-windows": "x86_64-pc-windows-msvc",
    "arm-windows": "aarch64-pc-windows-msvc",
    "intel-linux": "x86_64-manylinux_2_28",
    "arm-linux": "aarch64-manylinux_2_28",
}


def uv(*arguments, stdin=None):
    # Resolving for another Python does not need that Python, but uv would fetch it.
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS, "UV_PYTHON_DOWNLOADS": "never"}
    done = subprocess.run(["uv", *arguments], cwd=ROOT, env=environment, input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def aimed_at(platform, python):
    return ["--python-platform", PLATFORMS[platform], "--python-version", python, "--python", sys.executable]


def new_environment(folder, *to_install):
    """Returns the folder of its programs."""
    uv("venv", "--python", sys.executable, folder)
    uv("pip", "install", "--python", folder, *to_install)
    return folder / "bin"
