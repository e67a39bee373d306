"""The browser fixtures notice what they are there to notice."""

from tests.support.browser import Devices
from tests.support.ports import wait_until


def test_devices_share_no_cookies_and_console_errors_are_caught(chromium, probed):
    devices = Devices(chromium)
    phone, tv = devices.phone(f"{probed.url}/probe/form/"), devices.tv(f"{probed.url}/probe/sized/1/")
    assert phone.context.cookies()
    assert not tv.context.cookies()

    devices.allow("favicon")
    tv.evaluate("document.body.setAttribute('style', 'color: red')")
    (error,) = wait_until(lambda: tv.title() or devices.unexpected_errors(), "the policy to refuse an inline style")
    assert "Content Security Policy" in error
