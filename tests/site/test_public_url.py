"""One server behind real nginx for remote players, and on plain HTTP for the room."""

import aiohttp
import pytest

from tests.site.helpers import HTMX
from tests.site.probe import COMMAND
from tests.support.ports import free_port
from tests.support.server import LAN_ADDRESS, Server
from tests.support.services import Nginx


@pytest.fixture(scope="module")
def proxy():
    port = free_port()
    with (
        Nginx(port) as proxy,
        Server("--lan", port=port, command=COMMAND, DARKREACH_PUBLIC_URL=f"{proxy.url}/") as site,
    ):
        proxy.site = site
        yield proxy


async def sit_down(url, headers, ssl=True):
    """Load a form, post it and open a socket, as a page would. Returns the first reply."""
    jar, connector = aiohttp.CookieJar(unsafe=True), aiohttp.TCPConnector(ssl=ssl)
    async with aiohttp.ClientSession(url, headers=headers, cookie_jar=jar, connector=connector) as http:
        first = await http.get("/probe/form/", raise_for_status=True)
        await http.post("/probe/form/", data={"csrfmiddlewaretoken": await first.text()}, raise_for_status=True)
        async with http.ws_connect("/ws/probe/") as peer:
            assert await peer.receive_str() == "hello "
    return first


async def test_through_the_proxy_cookies_are_secure_and_forms_and_sockets_work(proxy):
    reply = await sit_down(proxy.url, {"Origin": proxy.url}, proxy.ssl_context)
    assert [cookie["secure"] for cookie in reply.cookies.values()] == [True, True]
    assert "max-age" in reply.headers["Strict-Transport-Security"]


async def test_in_the_room_the_same_works_without_secure_cookies(proxy):
    host = f"{LAN_ADDRESS}:{proxy.site.port}"
    reply = await sit_down(proxy.site.url, {"Host": host, "Origin": f"http://{host}"})
    assert [bool(cookie["secure"]) for cookie in reply.cookies.values()] == [False, False]
    assert "Strict-Transport-Security" not in reply.headers


@pytest.mark.parametrize("proxy_passes", ["host", "scheme"])
def test_either_sign_of_the_proxy_is_enough(proxy, proxy_passes):
    headers = {"host": {"Host": f"localhost:{proxy.port}"}, "scheme": {"X-Forwarded-Proto": "https"}}[proxy_passes]
    assert "Secure" in proxy.site.request("/probe/form/", headers=headers).headers["Set-Cookie"]


def test_plain_http_on_the_public_name_is_sent_to_https(proxy):
    reply = proxy.site.request(
        "/probe/form/?a=1", headers={"Host": f"localhost:{proxy.port}", "X-Forwarded-Proto": "http"}
    )
    assert (reply.status, reply.headers["Location"]) == (307, f"{proxy.url}/probe/form/?a=1")


def test_the_start_names_both_addresses_and_no_other_host_gets_in(proxy):
    assert proxy.url in proxy.site.log
    assert LAN_ADDRESS in proxy.site.log
    assert proxy.site.request("/healthz", headers={"Host": "elsewhere.example"} | HTMX).status == 400
