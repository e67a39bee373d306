"""People at a running server, without a browser, so that a table is laid in a moment and then looked at."""

from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import lxml.html


class Visitor:
    """One device's cookies, and the page that it is on."""

    def __init__(self, server, path="/"):
        self.server, self.cookies, self.url = server, CookieJar(), server.url
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.go(path)

    @property
    def key(self):
        """On a player's page, the hunter's."""
        return self.url.split("/")[-2]

    def fetch(self, path="", body=None, **headers):
        token = next((cookie.value for cookie in self.cookies if "csrf" in cookie.name), "")
        request = Request(urljoin(self.url, path), body, {"X-CSRFToken": token, **headers})
        try:
            with self._opener.open(request) as reply:
                return lxml.html.fromstring(reply.read().decode() or "<p>", base_url=reply.url)
        except HTTPError as refusal:
            page = lxml.html.fromstring(refusal.read().decode())
            raise AssertionError(f"{path}: {page.xpath('//*[@role=$r]/text()', r='alert') or page.text}") from None

    def go(self, path, form=None):
        self.url = self.fetch(path, None if form is None else urlencode(form, doseq=True).encode()).base_url

    def do(self, action, /, **args):
        """As a one-tap button does."""
        self.fetch(f"do-{action}?{urlencode(args)}", b"", **{"HX-Request": "true"})

    def submit(self, action, changes=None, /, **args):
        """Open a dialog, change some fields, and send it."""
        address, values = f"do-{action}?{urlencode(args)}", {}
        form = self.fetch(address, **{"HX-Request": "true"}).xpath("//input[@name='request_key']/..")[0]
        for name, value in form.form_values():
            values.setdefault(name, []).append(value)
        self.fetch(address, urlencode(values | (changes or {}), doseq=True).encode(), **{"HX-Request": "true"})

    def roll(self, faces, **picks):
        self.server.script_dice(faces)
        self.submit("roll", picks)
        self.server.script_dice([])

    def upload(self, picture, **about):
        part = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="picture.png"\r\n\r\n%b\r\n--cut--\r\n'
        headers = {"HX-Request": "true", "Content-Type": "multipart/form-data; boundary=cut"}
        self.fetch(f"do-picture?{urlencode(about)}", part % picture, **headers)

    def keys(self, kind):
        """Of the foes, clues, clocks, notices or entries on the page, in its order."""
        ids = self.fetch().xpath("//*[self::li or self::section or @data-kind][starts-with(@id, $k)]/@id", k=f"{kind}-")
        return [one.partition("-")[2] for one in ids]

    def argument(self, name, action=None):
        """The first hidden field of that name among the buttons of the page, or of a dialog."""
        return self.fetch(f"do-{action}" if action else "").xpath("//input[@name=$name]/@value", name=name)[0]

    def found(self, words):
        """The key of the first page that a search of the casebook finds."""
        return self.fetch(f"casebook?{urlencode({'q': words})}").xpath("//a[@data-page]/@href")[0].partition("=")[2]

    def invite(self):
        return urlsplit(self.fetch("do-invite").get_element_by_id("link-1").value).path

    def open(self, devices, path="", **options):
        """This visitor's page, or one under it, on a new device."""
        page = devices.open(**options)
        self.show(page, path)
        return page

    def show(self, page, path=""):
        page.context.add_cookies([{"name": c.name, "value": c.value, "url": self.server.url} for c in self.cookies])
        page.goto(urljoin(self.url, path))
        page.evaluate("document.fonts.ready")
