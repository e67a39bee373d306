"""The reply to a form may be lost on its way back. It is kept for a while, so that the page can ask for it again."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.core.access.visits import session_key_in
from campaigns.core.util.keys import fingerprint
from campaigns.core.util.memo import Memo
from darkreach_site.middleware import View

# A header with a random value, which is new each time that a page sends a form.
ATTEMPT = "X-Attempt"
NOT_HERE_YET = 202


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    content: bytes


_replies: Memo[Reply] = Memo(4 * 2**20, lambda reply: 1_000 + len(reply.content))


def _name_of(request: HttpRequest) -> str:
    """Includes the session key, so that only the sender gets the reply. It is hashed, so that no key is kept."""
    return fingerprint((session_key_in(request.COOKIES), request.headers.get(ATTEMPT)))


def keep_replies(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.method == "POST" and ATTEMPT in request.headers and isinstance(response, HttpResponse):
            _replies.put(_name_of(request), Reply(response.status_code, dict(response.items()), response.content))
        return response

    return middleware


@require_safe
@never_cache
def lost_reply(request: HttpRequest) -> HttpResponse:
    if reply := _replies.get(_name_of(request)):
        return HttpResponse(reply.content, status=reply.status, headers=reply.headers)
    return HttpResponse(status=NOT_HERE_YET)
