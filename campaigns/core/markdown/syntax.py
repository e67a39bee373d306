"""The Markdown dialect: markdown-it's own rules, and ours for links, callouts, highlights and line breaks."""

import re
from collections.abc import MutableMapping
from itertools import pairwise
from typing import Any

from linkify_it import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.tasklists import tasklists_plugin

from campaigns.core.markdown.links import WIKI_LINK, link_in

MOST_NESTING = 24
MOST_BLOCKS = 60_000
LONGEST_SEARCHED = 20_000
# A step is one try of the rules at one place. An ordinary text of the greatest length takes far fewer.
MOST_STEPS = 150_000

_WIKI_LINK = re.compile(WIKI_LINK)
_BARE_BAR = re.compile(r"(?<!\\)\|")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_HIGHLIGHT = re.compile(r"==(?=[^\s=])(.{1,1000}?)(?<=\S)==", re.DOTALL)
_CALLOUT = re.compile(r"\[!([^\]\n]{1,40})\][+-]?[ \t]*(.*)\n?")


class TooComplexToParse(Exception):
    """Reading on would take long, or would lose what is nested too deeply."""


class _Addresses(LinkifyIt):  # type: ignore[misc]
    def pretest(self, text: str) -> bool:
        """The search for addresses halts every other thread while it runs, so a very long paragraph is skipped."""
        return len(text) <= LONGEST_SEARCHED and bool(super().pretest(text))


def _spend(env: MutableMapping[str, Any], steps: int) -> bool:
    env["steps"] = env.get("steps", 0) + steps
    if env["steps"] > MOST_STEPS:
        raise TooComplexToParse
    return False


def _count_inline(state: StateInline, _: bool) -> bool:
    """Some of markdown-it's rules copy the rest of the paragraph, so a step in a long one costs more."""
    return _spend(state.env, 1 + len(state.src) // 5_000)


def _count_block(state: StateBlock, *_: object) -> bool:
    if state.level > MOST_NESTING or len(state.tokens) > MOST_BLOCKS:
        raise TooComplexToParse
    return _spend(state.env, 2)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    if not (found := _WIKI_LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("page_link", "", 0).meta["link"] = link_in(found)
    state.pos = found.end()
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    if not (found := _BREAK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not (found := _HIGHLIGHT.match(state.src, state.pos, state.posMax)):
        return False
    end = state.posMax
    state.pos, state.posMax = found.span(1)
    state.push("mark_open", "mark", 1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = found.end(), end
    return True


def _bars_in_links(state: StateCore) -> None:
    """Escapes the bar of each link in a table. Otherwise it would end the cell, and players would read the target."""

    def guarded(line: str) -> str:
        is_row = "|" in _WIKI_LINK.sub("", line)
        return _WIKI_LINK.sub(lambda link: _BARE_BAR.sub(r"\\|", link[0]), line) if is_row else line

    state.src = "\n".join(map(guarded, state.src.split("\n")))


def _callouts(state: StateCore) -> None:
    """A callout is a quote that starts with `[!kind] Title`. Its first line becomes a paragraph of its own.

    A tip can be folded away, under its title.
    """
    tokens = state.tokens[:1]
    for place, (before, token) in enumerate(pairwise(state.tokens), 1):
        is_first_in_quote = before.type == "blockquote_open" and token.type == "paragraph_open"
        if is_first_in_quote and (found := _CALLOUT.match((inline := state.tokens[place + 1]).content)):
            before.attrSet("class", "callout")
            title_tag = "p"
            if found[1].lower() == "tip":
                before.tag, before.attrs, title_tag = "details", {"open": "", "class": "callout"}, "summary"
            inline.content = inline.content[found.end() :]
            token.hidden = state.tokens[place + 2].hidden = not inline.content
            tokens += [
                Token("paragraph_open", title_tag, 1, attrs={"class": "callout-title"}, block=True),
                Token("inline", "", 0, content=found[2] or found[1].capitalize(), children=[]),
                Token("paragraph_close", title_tag, -1, block=True),
            ]
        tokens.append(token)
    state.tokens = tokens
    quotes = []
    for token in tokens:
        if token.type == "blockquote_open":
            quotes.append(token)
        elif token.type == "blockquote_close":
            token.tag = quotes.pop().tag


def _dialect() -> MarkdownIt:
    # Raw HTML stays text. Past `maxNesting` markdown-it would drop text, so our own count stops it first.
    options = {"html": False, "breaks": True, "linkify": True, "maxNesting": 2 * MOST_NESTING}
    dialect = MarkdownIt("commonmark", options).enable(["strikethrough", "table", "linkify"]).use(tasklists_plugin)
    # A GM who indents a paragraph is quoting a letter or the like, and not writing code.
    dialect.disable("code")
    dialect.linkify = _Addresses()
    # Otherwise “notes.md” would be an address in Moldova.
    dialect.linkify.set({"fuzzy_link": False})
    dialect.linkify.add("www.", {"validate": re.compile(r"^[\w-]+\.[^\s<>]*[\w/]"), "normalize": _with_scheme})
    every_block = ["paragraph", "reference", "blockquote", "list"]
    dialect.block.ruler.before("table", "count", _count_block, {"alt": every_block})
    dialect.inline.ruler.before("text", "count", _count_inline)
    dialect.inline.ruler.before("link", "wiki_link", _wiki_link)
    dialect.inline.ruler.before("autolink", "line_break", _line_break)
    dialect.inline.ruler.before("emphasis", "highlight", _highlight)
    dialect.core.ruler.before("block", "bars_in_links", _bars_in_links)
    dialect.core.ruler.before("inline", "callouts", _callouts)
    return dialect


def _with_scheme(_: object, found: Any) -> None:
    found.url = f"https://{found.url}"


MARKDOWN = _dialect()
