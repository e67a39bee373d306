"""The values in a Foundry actor, as they really come: missing, as strings, or as HTML."""

import re
import unicodedata
from html.parser import HTMLParser
from typing import Any

import nh3

from campaigns.transfer.reading import WHOLE_NUMBER, BadFile, quoted

# Parsing deeply nested HTML takes quadratic time. A text with more tags than this ends in "[…]".
MOST_TAGS = 5_000
MOST_CHILDREN = 2_000
BLOCKS = {"p", "div", "ul", "ol", "table", "blockquote", "pre", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_MARKUP = re.compile(r"</[a-z][a-z0-9]*>|<(?:br|p|hr|img|li|div)\b|&#?\w{2,8};", re.IGNORECASE)
_LINK = re.compile(r"@\w{1,30}\[[^\[\]]{0,500}\](?:\{([^{}]{0,500})\})?")


def squeezed(name: str) -> str:
    """Keeps only lower-case letters and digits, so that "Animal Ken" and "animalken" are one name."""
    return "".join(letter for letter in unicodedata.normalize("NFKC", name).casefold() if letter.isalnum())


class Node:
    """A place in the file. A missing value reads as empty, and one of the wrong type is refused with its path named."""

    def __init__(self, value: Any, path: str = "", read: set[str] | None = None) -> None:
        self.value, self.path = value, path
        # The paths whose text has been read. All the nodes of a file share this set.
        self._read = set() if read is None else read

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def __getitem__(self, name: str) -> "Node":
        return self.either(name)

    def either(self, *names: str) -> "Node":
        """The first of these keys that holds something."""
        if self and not isinstance(self.value, dict):
            raise self._wrong("a JSON object")
        children = self.children()
        found = (node for name in names for key, node in children if node and (key == name or squeezed(key) == name))
        return next(found, Node(None, f"{self.path}.{names[0]}".lstrip(".")))

    def children(self) -> list[tuple[str, "Node"]]:
        """Foundry's forms turn a list into an object with numbers for keys, so both are accepted."""
        if not self:
            return []
        if not isinstance(self.value, dict | list):
            raise self._wrong("a list or a JSON object")
        if len(self.value) > MOST_CHILDREN:
            raise BadFile(f"In this Foundry file, {self.path or 'the actor'} has more than {MOST_CHILDREN:,} parts.")
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        return [(str(key), Node(value, f"{self.path}.{key}".lstrip("."), self._read)) for key, value in pairs]

    def members(self) -> list["Node"]:
        return [node for _, node in self.children() if node]

    def plain(self) -> "Node":
        """Some files wrap a value as {"value": ...}, and some do not."""
        return self["value"] if isinstance(self.value, dict) else self

    def number(self, missing: int = 0) -> int:
        value = self.plain().value
        if isinstance(value, str):
            value = unicodedata.normalize("NFKC", value).replace("−", "-").strip()
        if value in (None, ""):
            return missing
        try:
            return WHOLE_NUMBER.validate_python(value if len(str(value)) < 20 else None)
        except ValueError as error:
            raise self.plain()._wrong("a whole number") from error

    @property
    def is_blank(self) -> bool:
        """Whether the value is in the file, but as null or as empty text."""
        value = self.value.get("value", 0) if isinstance(self.value, dict) else self.value
        return value is None or (isinstance(value, str) and not value.strip())

    def flag(self) -> bool:
        word = str(self.plain().value or "").strip().casefold()
        return word in ("true", "yes", "on") or (word not in ("", "false", "no", "off") and self.number() > 0)

    def prose(self) -> str:
        node = self.plain()
        if node and isinstance(node.value, dict | list):
            raise node._wrong("text")
        self._read.add(node.path)
        return plain_text(str(node.value)) if node else ""

    def unread(self) -> list["Node"]:
        """The texts at or below this place that have not been read yet."""
        if isinstance(self.value, dict | list):
            return [text for _, child in self.children() for text in child.unread()]
        return [self] if isinstance(self.value, str) and self.value.strip() and self.path not in self._read else []

    @property
    def key(self) -> str:
        return self.path.removesuffix(".value").rpartition(".")[2]

    def line(self) -> str:
        return " ".join(self.prose().split())

    def _wrong(self, expected: str) -> BadFile:
        return BadFile(f"In this Foundry file, {self.path} is {quoted(self.value)}, but it should be {expected}.")


def plain_text(markup: str) -> str:
    """The words of Foundry's HTML, with their paragraphs, and the labels of its links."""
    text = markup
    if _MARKUP.search(markup):
        reader, parts = _TextReader(), markup.split("<", MOST_TAGS + 1)
        reader.feed(nh3.clean("<".join(parts[: MOST_TAGS + 1])))
        reader.close()
        text = "".join(reader.parts)
        if len(parts) > MOST_TAGS + 1:
            text += " […]"
    lines = (" ".join(line.split()) for line in _LINK.sub(lambda link: link[1] or "", text).splitlines())
    # Foundry's editor wraps each list item in a paragraph.
    text = re.sub(r"(?m)^(- .*)\n+(?=- )", r"\1\n", re.sub(r"(?m)^-\n+", "- ", "\n".join(lines)))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.parts.append("\n\n" if tag in BLOCKS else {"br": "\n", "tr": "\n", "li": "\n- "}.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self.parts.append("\n\n" if tag in BLOCKS else {"td": " ", "th": " "}.get(tag, ""))

    def handle_data(self, data: str) -> None:
        self.parts.append(re.sub(r"\s+", " ", data))


class Report:
    """Fits values to the sheet's limits, and keeps a note of all that did not come over as it was."""

    def __init__(self) -> None:
        self.differences: list[str] = []
        self.left_out: list[str] = []

    def within(self, what: str, value: int, low: int, high: int) -> int:
        fitted = min(high, max(low, value))
        if fitted != value:
            self.differences.append(
                f"{what} is {value} in the file, and {fitted} here: it runs from {low} to {high:,}."
            )
        return fitted

    def cut(self, what: str, text: str, length: int) -> str:
        if len(text) > length:
            self.left_out.append(f"The end of {what}, past {length:,} characters.")
        return text[:length].rstrip()
