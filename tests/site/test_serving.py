"""What the running server takes in, hands out and logs."""

import asyncio
import gzip
import hashlib
import json
import re
import socket
from contextlib import ExitStack

import aiohttp
import psutil
import pytest
from django.core.files.base import ContentFile
from django.templatetags.static import static
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaigns.core.util import limits
from darkreach_site import assets
from tests.site.helpers import FORM, HTMX
from tests.site.probe import COMMAND
from tests.support.ports import wait_until

MULTIPART = {"Content-Type": MULTIPART_CONTENT}


def multipart(content):
    return encode_multipart(BOUNDARY, {"file": ContentFile(content, "file.bin")})


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def test_static_files_are_compressed_and_kept_for_ever(probed):
    address = json.loads(probed.request("/probe/settings/").body)["static"]
    script = f"{address}django_htmx/django-htmx.js"
    plain, packed = probed.request(script), probed.request(script, headers={"Accept-Encoding": "gzip"})
    assert b"htmx" in plain.body
    assert gzip.decompress(packed.body) == plain.body
    assert "immutable" in packed.headers["Cache-Control"]
    assert probed.request(f"{address}../../secret_key", headers=HTMX).status == 404


def test_a_static_address_needs_no_collecting_and_changes_with_any_file(settings, tmp_path):
    assert re.fullmatch(r"/static/[0-9a-f]{12}/a\.css", static("a.css"))
    settings.STATICFILES_DIRS = [tmp_path]
    settings.STATIC_ROOT = tmp_path / "unused"  # makes Django look for files afresh
    versions = set()
    for content in ("export {}", "export {};"):
        (tmp_path / "imported.js").write_text(content)
        versions.add(assets.version.__wrapped__())
    assert len(versions) == 2


@pytest.mark.parametrize(
    ("path", "content_type", "length", "limit"),
    [
        ("/probe/upload/", FORM["Content-Type"], 3 * 2**20, "2.5 MB"),
        ("/probe/large/", FORM["Content-Type"], 3 * 2**20, "2.5 MB"),
        ("/probe/upload/?/import/", MULTIPART_CONTENT, limits.PICTURE_BYTES + 2 * 2**20, "20 MB"),
        ("/no/such/import/", MULTIPART_CONTENT, limits.PICTURE_BYTES + 2 * 2**20, "20 MB"),
        ("/import/", MULTIPART_CONTENT, limits.ARCHIVE_BYTES + 2 * 2**20, "200 MB"),
        ("/t/seat/import-notes?a=b", MULTIPART_CONTENT, limits.ARCHIVE_BYTES + 2 * 2**20, "200 MB"),
        ("/probe/large/", MULTIPART_CONTENT, limits.ARCHIVE_BYTES + 2 * 2**20, "200 MB"),
    ],
)
def test_an_oversize_body_is_refused_before_it_is_sent(probed, path, content_type, length, limit):
    headers = {"Content-Type": content_type, "Content-Length": length, "Expect": "100-continue"}
    reply = probed.request(path, "POST", headers=headers | HTMX)
    assert reply.status == 413
    assert limit in reply.body.decode()


def test_a_sender_that_does_not_listen_until_it_is_done_still_gets_the_page(probed):
    reply = probed.request("/probe/upload/", "POST", multipart(bytes(limits.PICTURE_BYTES + 2 * 2**20)), MULTIPART)
    assert (reply.status, reply.headers.get_content_type()) == (413, "text/html")
    assert b"20 MB" in reply.body


def test_a_body_of_unstated_length_is_counted(probed):
    assert (
        probed.request("/probe/upload/", "POST", iter([b"ab", b"c"])).body
        == hashlib.sha256(b"abc").hexdigest().encode()
    )
    assert probed.request("/probe/upload/", "POST", iter([bytes(2**20)] * 3), HTMX).status == 413


@pytest.mark.parametrize(("path", "extra"), [("/probe/upload/", 0), ("/probe/large/", 2 * 2**20)])
def test_a_file_within_its_limit_arrives_whole(probed, path, extra):
    content = bytes(range(256)) * ((limits.PICTURE_BYTES + extra) // 256)
    assert (
        probed.request(path, "POST", multipart(content), MULTIPART).body.decode() == hashlib.sha256(content).hexdigest()
    )


def test_secrets_stay_out_of_the_log(probed):
    for kind in ("s", "join"):
        probed.request(f"/{kind}/Very-secret_123/", headers=HTMX)
        assert probed.request(f"/{kind}/Very-secret_123/fail/", headers=HTMX).status == 500
        assert f"RuntimeError: a fault while serving /{kind}/[secret]/fail/" in probed.log
    assert "Very-secret" not in probed.log


def test_ordinary_and_refused_requests_are_not_logged(probed):
    before = probed.log
    probed.request("/healthz")
    probed.request("/no/such/page/", headers=HTMX)
    probed.request("/healthz", headers={"Host": "elsewhere.example"} | HTMX)
    assert probed.log == before


async def test_a_socket_from_our_own_page_gets_its_cookies(probed):
    async with (
        aiohttp.ClientSession(headers={"Cookie": "name=Ash"}) as http,
        http.ws_connect(f"{probed.url}/ws/probe/", origin=probed.url) as peer,
    ):
        assert await peer.receive_str() == "hello Ash"


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/ws/probe/", {}),
        ("/ws/probe/", {"Origin": "null"}),
        ("/ws/probe/", {"Origin": "http://elsewhere.example"}),
        ("/ws/probe/", {"Origin": "http://127.0.0.1:1"}),
        ("/ws/probe/", {"Origin": "http://elsewhere.example", "Host": "elsewhere.example"}),
        ("/no/such/socket/", {"Origin": "http://localhost", "Host": "localhost"}),
    ],
)
async def test_any_other_socket_is_refused(probed, path, headers):
    async with aiohttp.ClientSession() as http:
        with pytest.raises(aiohttp.WSServerHandshakeError, match=r"^40[03]"):
            await http.ws_connect(probed.url + path, headers=headers)


async def test_an_oversize_frame_is_refused_with_the_reason(probed):
    async with aiohttp.ClientSession() as http, http.ws_connect(f"{probed.url}/ws/probe/", origin=probed.url) as peer:
        await peer.receive()
        await peer.send_str("x" * 5000)
        assert (await asyncio.wait_for(peer.receive(), 30)).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


def open_raw_socket(server, target):
    peer = connect(server)
    peer.sendall(
        f"GET {target} HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert peer.recv(12) == b"HTTP/1.1 101"
    return peer


def has_let_go_of(server, peer):
    connections = psutil.Process(server.process.pid).net_connections()
    return peer.getsockname() not in [tuple(one.raddr) for one in connections]


def test_a_socket_that_stops_reading_is_dropped(probed):
    with open_raw_socket(probed, "/ws/probe/?pour") as peer:
        wait_until(lambda: has_let_go_of(probed, peer), "the stalled socket to be dropped", seconds=15)
        assert b"x" * 1000 in peer.recv(10_000)
    assert probed.request("/healthz").status == 200


async def test_a_socket_that_keeps_reading_may_take_any_amount(probed):
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(f"{probed.url}/ws/probe/?pour", origin=probed.url) as peer,
    ):
        assert sum([len(await peer.receive_str()) for _ in range(100)]) > 9_000_000


def test_a_socket_that_floods_is_dropped(probed):
    empty_text_frame = b"\x81\x80\x00\x00\x00\x00"
    with open_raw_socket(probed, "/ws/probe/") as peer:
        peer.sendall(empty_text_frame * 1000)
        wait_until(lambda: has_let_go_of(probed, peer), "the flooding socket to be dropped", seconds=15)


def test_a_server_that_holds_all_the_connections_that_windows_can_says_so_and_goes_on(new_server):
    server = new_server(command=COMMAND, TEST_MOST_CONNECTIONS=40).start()
    with ExitStack() as crowd:
        for _ in range(25):
            crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        reply = server.request("/healthz")
        assert (reply.status, b"512 connections" in reply.body, reply.headers["X-Darkreach"]) == (503, True, "1")
    wait_until(lambda: server.request("/healthz").status == 200, "room again")
