"""What every reply gets: the right scheme for its side of the proxy, privacy from caches, and compression."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.gzip import GZipMiddleware

from campaigns.seating.access import session_key_in
from darkreach_site.errors import NOT_A_PAGE

View = Callable[[HttpRequest], HttpResponseBase]

SMALLEST_COMPRESSED_BYTES = 4096


def https_by_host(get_response: View) -> View:
    """Serve HTTPS through the proxy and plain HTTP in the room from one process.

    A request for the public name came through the proxy, whether or not the proxy says so. Believing a forged
    X-Forwarded-Proto only gives the forger cookies that their own browser drops.
    """
    public = urlsplit(settings.PUBLIC_URL)
    if public.scheme != "https":
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        for_public_name = request.META.get("HTTP_HOST", "").lower().removesuffix(":443") == public.netloc
        forwarded_scheme = request.META.get("HTTP_X_FORWARDED_PROTO", "").split(",")[0].strip()
        if for_public_name and forwarded_scheme == "http":
            return HttpResponseRedirect(settings.PUBLIC_URL + request.get_full_path(), preserve_request=True)
        if for_public_name or forwarded_scheme == "https":
            request.META["wsgi.url_scheme"] = "https"
            return get_response(request)
        response = get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = False
        return response

    return middleware


class PageMiddleware(GZipMiddleware):
    """Keep replies out of shared caches, and compress the text that is long enough to gain by it."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code == 405:
            allowed, response = response.get("Allow", ""), NOT_A_PAGE.reply_to(request)
            response["Allow"] = allowed
        response.headers.setdefault("Cache-Control", "private, no-cache")
        is_text = response.get("Content-Type", "").startswith(("text/", "application/json", "image/svg"))
        if is_text and isinstance(response, HttpResponse) and len(response.content) >= SMALLEST_COMPRESSED_BYTES:
            return super().process_response(request, response)
        return response


class NeighbourlySessions(SessionMiddleware):
    """Cookies ignore ports, so a session cookie that this server does not know may be another's, and is left alone."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = self.SessionStore(session_key_in(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        usual, spare = settings.SESSION_COOKIE_NAME, settings.SPARE_SESSION_COOKIE_NAME
        cookie = response.cookies.get(usual)
        if cookie and (spare in request.COOKIES or request.COOKIES.get(usual, cookie.value) != cookie.value):
            cookie.set(spare, cookie.value, cookie.coded_value)
            response.cookies[spare] = response.cookies.pop(usual)
        return response
