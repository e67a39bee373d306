"""`serve --share`, with a stand-in for cloudflared."""

import queue
import signal
import sys

import psutil
import pytest
from django.core.management import CommandError

from campaigns.core.live.sharing import State
from darkreach_site.folder import DataFolder
from darkreach_site.serving import tunnel
from darkreach_site.serving.announcing import qr_code
from tests.site.helpers import refusal
from tests.support.cloudflared import BLOCKED, NO_INTERNET, Cloudflared
from tests.support.ports import wait_until

HOST = "calm-lamp-oak-river.trycloudflare.com"
ADDRESS = f"https://{HOST}"
THROUGH_THE_TUNNEL = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.9"}


@pytest.fixture
def cloudflared(tmp_path):
    return Cloudflared(tmp_path)


@pytest.fixture
def opened(cloudflared, tmp_path):
    """Opens a tunnel, and gives it with a function that waits for its next state."""

    def open_it():
        states, folder = queue.Queue(), DataFolder(tmp_path / "data")
        folder.create()
        made = tunnel.Tunnel(f"{cloudflared.path}/cloudflared", 8000, folder, lambda it: states.put(it.state))
        made.open()
        return made, lambda: states.get(timeout=30)

    yield open_it
    cloudflared.die("")


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_tunnel_is_open_while_any_of_its_connections_is(cloudflared, opened):
    made, next_state = opened()
    cloudflared.name(ADDRESS)
    cloudflared.say(BLOCKED, "INF Retrying connection in up to 2s connIndex=0")
    wait_until(lambda: any("Retrying" in line for line in [*made.last_words]), "the log to be read")
    assert made.state == State.OPENING

    for step in (cloudflared.connect, lambda: cloudflared.connect(1), cloudflared.disconnect, cloudflared.connect):
        step()
    cloudflared.disconnect(1)
    cloudflared.disconnect(0)
    cloudflared.connect(1)
    cloudflared.die("INF Tunnel server stopped")
    assert [next_state() for _ in range(4)] == [State.OPEN, State.INTERRUPTED, State.OPEN, State.ENDED]
    assert made.address == ADDRESS


def test_a_tunnel_that_cloudflare_has_forgotten_is_ended(cloudflared, opened):
    _, next_state = opened()
    cloudflared.name(ADDRESS)
    cloudflared.connect()
    cloudflared.disconnect()
    cloudflared.say('ERR Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0')
    assert [next_state() for _ in range(3)] == [State.OPEN, State.INTERRUPTED, State.ENDED]


def test_cloudflares_own_address_in_an_error_is_not_the_tunnels(cloudflared, opened):
    made, next_state = opened()
    cloudflared.die(NO_INTERNET)
    assert (next_state(), made.address) == (State.NEVER_OPENED, "")
    assert made.last_words[-1].endswith(NO_INTERNET)


def test_one_that_never_connects_is_ended(cloudflared, opened, monkeypatch):
    monkeypatch.setattr(tunnel, "PATIENCE_SECONDS", 3)
    cloudflared.name(ADDRESS)
    cloudflared.say(BLOCKED)
    made, next_state = opened()
    assert next_state() == State.NEVER_OPENED
    assert made.last_words[-1].endswith(BLOCKED)
    assert has_ended(cloudflared.started["pid"])


@pytest.mark.parametrize(
    ("system", "way"), [("darwin", "brew install"), ("win32", "winget install"), ("linux", ".deb")]
)
def test_a_missing_program_comes_with_the_way_to_install_it_on_this_system(monkeypatch, system, way):
    monkeypatch.setattr("shutil.which", lambda name: None)
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(CommandError, match=way):
        tunnel.find_program()


def test_a_start_that_cannot_share_stops_with_one_line(new_server, tmp_path):
    server = new_server()
    assert "needs the program cloudflared" in refusal(server.run("--share", check=False, PATH=str(tmp_path)))
    assert "its own address" in refusal(server.run("--share", "--public-url", ADDRESS, check=False))


def test_the_address_is_printed_and_served_from_the_connection_until_the_programs_death(new_server, cloudflared):
    cloudflared.name(ADDRESS)
    server = new_server("--share", PATH=cloudflared.path).start()
    arguments = wait_until(lambda: cloudflared.started, "cloudflared to start")["arguments"]
    assert (arguments[0], arguments[-4:]) == ("tunnel", ["--protocol", "http2", "--url", server.url])
    assert (server.request("/").status, HOST in server.log) == (200, False)

    cloudflared.connect()
    wait_until(lambda: qr_code(f"{ADDRESS}/") in server.log, "the QR code")
    far, near = server.request("/tv", headers=THROUGH_THE_TUNNEL), server.request("/tv")
    assert ["Secure" in reply.headers["Set-Cookie"] for reply in (far, near)] == [True, False]
    assert f"connect-src 'self' wss://{HOST}" in far.headers["Content-Security-Policy"]

    cloudflared.die("ERR no more connections active and exiting")
    wait_until(lambda: "The tunnel has stopped" in server.log, "the news")
    assert "no more connections active" in server.log
    assert [server.request("/", headers=headers).status for headers in (THROUGH_THE_TUNNEL, {})] == [400, 200]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_the_tunnel_ends_however_the_server_does(new_server, cloudflared, how):
    server = new_server("--share", PATH=cloudflared.path).start()
    pid = wait_until(lambda: cloudflared.started, "cloudflared to start")["pid"]
    assert not has_ended(pid)
    server.stop(how)
    wait_until(lambda: has_ended(pid), "cloudflared to end")
