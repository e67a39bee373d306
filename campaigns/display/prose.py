"""People's Markdown, as safe HTML."""

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# Raw HTML stays text, and no picture is fetched from another host.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image").enable("strikethrough")


def render_markdown(text: str) -> SafeString:
    tokens = _markdown.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = "strong"  # People's headings must not enter the page's outline.
            token.attrSet("class", "prose-heading")
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    return mark_safe(nh3.clean(html, allowed_classes={"strong": {"prose-heading"}}))
