"""The properties at the top of a note. Each value is read as text, so “no” and “007” stay as they are written."""

import re
import sys
from typing import Any

import yaml

from campaigns.core.markdown.lists import as_items, as_words, is_bare_link
from campaigns.core.util import limits
from campaigns.transfer.notes.room import PastALimit

_BLOCK = re.compile(r"\A\s*---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_PAIR = re.compile(r"([^\s:#>*\[-][^:]{0,80}):(?!//)\s*(.*)")
_LACKS_A_SPACE = re.compile(r"\w+:[^\s/]")
_ITEM = re.compile(r"\s*-\s+(.*)")
_COMMENT = re.compile(r"(?<=\S)\s++(#.*)")
_OPENS_A_BLOCK = re.compile(r"(?:[|>][+-]?)?")
# Lines that are no "name: value" stand under this key, in a list or as one text.
LOOSE_LINES = "properties"
# Properties that may unfold to more values than this are written as one text.
_MOST_WRITTEN_VALUES = 1_000


class _Dumper(yaml.SafeDumper):
    # With nothing to mistake a text for, it quotes only what must be, and Obsidian still sees numbers and dates.
    yaml_implicit_resolvers: dict[Any, Any] = {}

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def split(text: str) -> tuple[dict[str, Any], str, bool]:
    """Its properties, the rest, and whether they were valid YAML. Text between two rules is no front matter."""
    if not (found := _BLOCK.match(text)):
        return {}, text, True
    block, rest = found[1] or "", text[found.end() :]
    loaded = _loaded(block) if len(block) <= limits.PAGE_LENGTH else None
    if len(block) <= limits.PAGE_LENGTH and (not isinstance(loaded, dict) or re.search("(?m)^\xa0", block)):
        mended = (_loaded(_with_plain_spaces(block, tab)) for tab in (2, 4))
        loaded = next((one for one in mended if isinstance(one, dict)), loaded)
    if isinstance(loaded, dict) or not block.strip():
        return loaded or {}, rest, True
    by_line = _line_by_line(block) if loaded is None or _LACKS_A_SPACE.match(block) else {}
    return (by_line, rest, False) if by_line.keys() - {LOOSE_LINES} else ({}, text, True)


def _with_plain_spaces(block: str, tab: int) -> str:
    """People indent with tabs, and pasted text has no-break spaces. YAML takes neither for a space."""
    return re.sub(r"[^\S\n]", " ", block.expandtabs(tab))


def _loaded(text: str) -> Any:
    try:
        _require_bounds(text)
        loaded = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, OverflowError):
        return None
    return None if re.search("[\0\ud800-\udfff]", as_words(loaded)) else loaded


def _require_bounds(text: str) -> None:
    """Counts the values as they would be with every alias written out, before any is built."""
    sizes: dict[str | None, int] = {}
    count, begun = 0, list[tuple[str | None, int]]()
    for event in yaml.parse(text, yaml.BaseLoader):
        if isinstance(event, yaml.AliasEvent):
            is_within_itself = any(anchor == event.anchor for anchor, _ in begun)
            count += sys.maxsize if is_within_itself else sizes.get(event.anchor, 0)
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value) // 100
            count += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            begun.append((event.anchor, count))
            count += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = begun.pop()
            sizes[anchor] = count - start
        if count > limits.FRONT_MATTER_VALUES or len(begun) > limits.JSON_DEPTH:
            most = f"{limits.FRONT_MATTER_VALUES:,} values or {limits.JSON_DEPTH} levels"
            raise PastALimit(f"Its front matter unfolds to more than {most}, so nothing was imported.")


def _line_by_line(block: str) -> dict[str, Any]:
    """For a colon in a title, a tab, or a quote that is never closed.

    What YAML would not take for a key's value is not taken for one here: a comment, and a key inside another.
    """
    values: dict[str, Any] = {}
    name, loose, outer_indent = "", [], sys.maxsize
    for line in filter(str.strip, block.splitlines()):
        indent = len(line) - len(line.lstrip())
        if indent <= outer_indent and (pair := _PAIR.fullmatch(line.strip())) and pair[1] not in values:
            name, written = pair[1], pair[2]
            values[name] = _value_of(written)
            if values[name] == written and (comment := _COMMENT.search(written)):
                values[name] = written[: comment.start()]
                loose.append(comment[1])
            outer_indent = indent if _OPENS_A_BLOCK.fullmatch(written) else sys.maxsize
        elif name and (item := _ITEM.fullmatch(line)) and isinstance(items := values[name] or [], list):
            items.append(_value_of(item[1]))
            values[name] = items
        else:
            loose.append(line.strip())
    if loose:
        values[LOOSE_LINES] = [*as_items(values.get(LOOSE_LINES, []), commas=False), *loose]
    return values


def _value_of(written: str) -> Any:
    loaded = _loaded(written) if written.startswith(("[", "{", '"', "'")) else None
    return written if loaded is None else loaded


def as_lines(values: dict[str, Any]) -> str:
    """As a page keeps its properties."""
    loose = values.get(LOOSE_LINES)
    loose = loose.splitlines() if isinstance(loose, str) and "\n" in loose else loose
    named = {name: value for name, value in values.items() if name != LOOSE_LINES or not isinstance(loose, list)}
    lines = [f"{as_words(name)}: {_on_one_line(value)}".strip() for name, value in named.items()]
    return "\n".join([*lines, *map(as_words, loose if isinstance(loose, list) else ())])


def _on_one_line(value: Any) -> str:
    if isinstance(value, str) or is_bare_link(value):
        return as_words(value)
    return _dumped(value, flow=True).strip()


def from_lines(properties: str, taken: set[str]) -> dict[str, Any]:
    """The way back. If any line would not come back as it is, or has a name that is `taken`, all are kept as lines."""
    lines = [as_words(line) for line in properties.splitlines() if line.strip()]
    if len(re.findall(r"[\n,:\[{]", properties)) > _MOST_WRITTEN_VALUES:
        return {LOOSE_LINES: "".join(f"{line}\n" for line in lines)}
    try:
        values = {pair[1]: _value_of(pair[2] or "") for line in lines if (pair := _PAIR.fullmatch(line))}
    except PastALimit:
        values = {}
    values = {name: as_words(value) if is_bare_link(value) else value for name, value in values.items()}
    is_plain = as_lines(values).splitlines() == lines and taken.isdisjoint(map(key_of, values))
    return values if is_plain else {LOOSE_LINES: lines}


def key_of(name: str) -> str:
    """“Public name”, “public-name” and “public_name” are one key."""
    return re.sub(r"[\s-]+", "_", name.strip().casefold()).replace("defense", "defence")


def _dumped(value: Any, *, flow: bool) -> str:
    options: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": sys.maxsize}
    return str(yaml.dump(_as_texts(value), Dumper=_Dumper, default_flow_style=flow, **options))


def _as_texts(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _as_texts(inner) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_texts, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def joined(values: dict[str, Any], body: str) -> str:
    return f"---\n{_dumped(values, flow=False)}---\n{body.strip()}\n"
