"""Drawing a template with no request, as everything that goes into a frame is."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

# This marks the place of the CSRF token in each form of a region. A page fills it in, for use without JavaScript.
TOKEN_PLACE = SafeString("<!--token-->")


@cache
def find_template(names: tuple[str, ...]) -> Template:
    return Engine.get_default().select_template(list(names))


def render(names: str | Sequence[str], context: dict[str, Any]) -> SafeString:
    template = find_template((names,) if isinstance(names, str) else tuple(names))
    return template.render(Context(context, use_l10n=False))
