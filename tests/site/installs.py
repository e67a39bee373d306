"""Darkreach works when installed outside the checkout, with no extras.

This needs the package index, so it runs only when named: `uv run pytest tests/site/installs.py`.
The git URL installs the last commit.
"""

import subprocess
import urllib.request

import lxml.html
import pytest

from tests.screenshots import tables
from tests.support.server import ROOT


def uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], cwd=ROOT, check=True)


def wheel(folder):
    uv("build", "--out-dir", folder)  # by way of the source archive, which must therefore be complete too
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_darkreach_serves_a_table(new_server, tmp_path, source):
    uv("venv", tmp_path / "venv")
    uv("pip", "install", "--python", tmp_path / "venv", source(tmp_path))
    server = new_server(fresh=True, command=[tmp_path / "venv/bin/darkreach"], cwd=tmp_path, DATABASE_URL="").start()
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())

    for path in ["/", *(link for game in server.demo().values() for link in (game["gm"], game["players"][0]))]:
        page = lxml.html.parse(browser.open(server.url + path))
        files = page.xpath("//script/@src | //link[@rel='stylesheet']/@href")
        assert files
        assert {server.request(file).status for file in files} == {200}
    for game, first_scene in (("darkreach", "The Snow Road"), ("reckoning", "A table for five")):
        assert first_scene in tables.one_shot(server, game).screen.fetch().text_content()
    assert "Backed up" in server.run("backup").stdout
