"""A button that does an action, or opens its dialog.

Addresses are relative to the page, so one drawing serves every seat that may see it.
"""

from collections.abc import Iterable, Mapping
from urllib.parse import urlencode

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.core.rendering.drawings import icon
from campaigns.core.rendering.templates import TOKEN_PLACE
from campaigns.core.state.notices import Button

_EACH_PRESS, _ONE_PRESS = SafeString('hx-sync="this:queue all" data-repeats'), SafeString('hx-sync="this:drop"')


def action_address(action: str, args: Mapping[str, object]) -> str:
    return f"do-{action}?{urlencode(args)}" if args else f"do-{action}"


def draw_attributes(attributes: Mapping[str, object]) -> SafeString:
    """The attributes that have a value, each with a space before it."""
    return format_html_join("", ' {}="{}"', ((name, value) for name, value in attributes.items() if value))


def draw_button(button: Button) -> SafeString:
    hint = button.barred or button.hint
    words = format_html("<b>{}</b> <small>{}</small>", button.label, hint) if hint else button.label
    attributes = {
        "class": " btn--".join(["btn", *button.style.split()]),
        "aria-label": button.name,
        "aria-describedby": button.described_by,
        "data-shortcut": button.shortcut,
        "data-shortcut-label": button.shortcut and button.name,
    }
    parts = draw_attributes(attributes), button.icon and icon(button.icon), words
    if button.barred:
        return format_html('<button type="button"{} disabled>{}{}</button>', *parts)
    return _in_its_form(button, format_html("<button{}>{}{}</button>", *parts))


def draw_buttons(buttons: Iterable[Button]) -> SafeString:
    return format_html_join("", "{}", ((draw_button(button),) for button in buttons))


def _in_its_form(button: Button, drawn: SafeString) -> SafeString:
    if button.opens:
        method, address = "get", action_address(button.action, {})
        fields = format_html_join("", '<input type="hidden" name="{}" value="{}">', button.args.items())
    else:
        method, address, fields = "post", action_address(button.action, button.args), TOKEN_PLACE
    presses = _EACH_PRESS if button.repeats else _ONE_PRESS
    form = '<form class="act" method="{0}" action="{1}" hx-{0}="{1}" hx-swap="none" {2}>{3}{4}</form>'
    return format_html(form, method, address, presses, fields, drawn)
