"""A button that does an action, or opens its dialog.

Addresses are relative to the page, so one drawing serves every seat that may see it.
"""

from collections.abc import Mapping
from html import escape
from urllib.parse import urlencode

from django.utils.safestring import SafeString, mark_safe

from campaigns.display.rendering import TOKEN_PLACE
from campaigns.state.notices import Button
from campaigns.templatetags.drawings import icon


def action_address(action: str, args: Mapping[str, object]) -> str:
    return f"do-{action}?{urlencode(args)}" if args else f"do-{action}"


def draw_button(button: Button) -> SafeString:
    hint = button.barred or button.hint
    words = f"<b>{escape(button.label)}</b> <small>{escape(hint)}</small>" if hint else escape(button.label)
    content = f"{icon(button.icon) if button.icon else ''}{words}"
    styles = "".join(f" btn--{style}" for style in button.style.split())
    extras = (
        ("aria-label", button.name),
        ("aria-describedby", button.described_by),
        ("data-shortcut", button.shortcut),
        ("data-shortcut-label", button.shortcut and button.name),
    )
    attributes = f'class="btn{styles}"' + "".join(f' {name}="{escape(value)}"' for name, value in extras if value)
    if button.barred:
        return mark_safe(f'<button type="button" {attributes} disabled>{content}</button>')
    if button.opens:
        method, address = "get", action_address(button.action, {})
        fields = "".join(f'<input type="hidden" name="{n}" value="{escape(str(v))}">' for n, v in button.args.items())
    else:
        method, address, fields = "post", escape(action_address(button.action, button.args)), TOKEN_PLACE
    # A stepper is pressed again on purpose, so each press is sent. Any other waits for its answer.
    is_stepper = not button.opens and "amount" in button.args and "reason" not in button.args
    presses = 'hx-sync="this:queue all" data-repeats' if is_stepper else 'hx-sync="this:drop"'
    form = f'<form class="act" method="{method}" action="{address}" hx-{method}="{address}" hx-swap="none" {presses}>'
    return mark_safe(f"{form}{fields}<button {attributes}>{content}</button></form>")
