"""What all file readers share: parsing JSON, checking a file's header, and saying what is wrong with a file."""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

from django.db import Error as DatabaseError
from pydantic import TypeAdapter, ValidationError

from campaigns.core.game_api.game import GAMES, Game
from campaigns.core.state.sections import SECTIONS
from campaigns.core.util import limits
from campaigns.core.util.refusals import Refusal

CAMPAIGN_FORMAT = "darkreach-campaign"
HUNTER_FORMAT = "darkreach-hunter"
VERSION = 3
HUNTER_VERSION = 2
ZIP_START = b"PK"

# Neither database can store these.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
WHOLE_NUMBER = TypeAdapter(int)


class BadFile(Refusal):
    """Refuses a file. The message is always one printable line, whatever it quotes from the file."""

    status = 422

    def __init__(self, message: str) -> None:
        super().__init__(printable(" ".join(message.split()))[:600])


def printable(text: str) -> str:
    """Drops unprintable characters. Zero-width joiners stay, because some scripts and emoji are spelled with them."""
    return "".join(letter for letter in text if letter.isprintable() or letter in "\u200c\u200d")


def quoted(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def megabytes(size: int) -> str:
    return f"{size // 2**20} MB"


NO_ROOM_FOR_PICTURES = f"A campaign holds at most {megabytes(limits.CAMPAIGN_PICTURE_BYTES)} of pictures."


def plural_of(kind: str) -> str:
    """A kind that is not a section of the casebook declares no plural, so its stored word gets an s."""
    return SECTIONS[kind].many.lower() if kind in SECTIONS else f"{kind}s"


def count_values(raw: bytes) -> int:
    return sum(map(raw.count, (b",", b"[", b"{")))


def parse_json(raw: bytes, name: str) -> Any:
    """Parses JSON within the limits. `name` says which file it is, at the start of each error message."""
    if not raw.strip():
        raise BadFile(f"{name} is empty.")
    if count_values(raw) > limits.JSON_VALUES:
        raise BadFile(f"{name} holds more than {limits.JSON_VALUES:,} values.")
    with naming_bad_json(name):
        document = json.loads(raw, object_pairs_hook=_refuse_conflicting_keys)
    check_values(document, name)
    return document


@contextmanager
def naming_bad_json(
    name: str, place_of: Callable[[json.JSONDecodeError], tuple[int, int]] = attrgetter("lineno", "colno")
) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise BadFile(f"{name} is not text in UTF-8 or UTF-16. If it is JSON, save it again as UTF-8.") from error
    except json.JSONDecodeError as error:
        line, column = place_of(error)
        cause = f"{error.msg.removesuffix(' at')} at line {line}, column {column}"
        if found := error.doc[error.pos : error.pos + 20].partition("\n")[0].strip():
            cause += f", where it has {quoted(found)}"
        if error.pos >= len(error.doc.rstrip()) or "Unterminated" in error.msg:
            raise BadFile(f"{name} is not valid JSON: {cause}. It seems to be cut short.") from error
        raise BadFile(f"{name} is not valid JSON: {cause}.") from error
    except RecursionError as error:
        raise _too_deep(name) from error
    except ValueError as error:
        raise BadFile(f"{name} holds a number that is too large.") from error


def _refuse_conflicting_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document = dict(pairs)
    if len(document) < len(pairs):
        for key, value in pairs:
            if value != document[key]:
                raise BadFile(f"The key {quoted(key)} stands twice in one place, with two values. Remove one.")
    return document


JSON = json.JSONDecoder(object_pairs_hook=_refuse_conflicting_keys)


def _too_deep(name: str) -> BadFile:
    return BadFile(f"{name} is nested more than {limits.JSON_DEPTH} levels deep.")


def check_values(document: Any, name: str) -> None:
    level = [document]
    for _ in range(limits.JSON_DEPTH + 1):
        below: list[Any] = []
        texts: list[str] = []
        for value in level:
            if isinstance(value, str):
                texts.append(value)
            elif isinstance(value, dict):
                texts += value
                below += value.values()
            elif isinstance(value, list):
                below += value
            elif value and not (abs(value) < 2**63 and math.isfinite(value)):
                place = _place_of(value, document)
                raise BadFile(f"{name} holds {quoted(value)} at {place}, which is too large or not a number.")
        if _UNSTORABLE.search("".join(texts)):
            text = next(filter(_UNSTORABLE.search, texts))
            raise BadFile(f"{name} holds a NUL or half a character, at {_place_of(text, document)}.")
        if not (level := below):
            return
    raise _too_deep(name)


def _place_of(wanted: object, document: Any) -> str:
    """Describes where this very object is in the document, as a value or as a key."""
    level = [("", document)]
    while level:
        below = []
        for path, value in level:
            if value is wanted or (isinstance(value, dict) and wanted in value):
                return f"“{path[1:][:120]}”" if path else "its top"
            if isinstance(value, dict | list):
                inner = value.items() if isinstance(value, dict) else enumerate(value)
                below += [(f"{path[:120]}.{str(key)[:60]}", item) for key, item in inner]
        level = below
    return "its top"


def _newest_version(format_name: object) -> int:
    return VERSION if format_name == CAMPAIGN_FORMAT else HUNTER_VERSION


def header_for(format_name: str, game: Game) -> dict[str, Any]:
    return {"format": format_name, "version": _newest_version(format_name), "game": game.key}


def version_of(document: dict[str, Any]) -> int:
    with naming("The file’s version"):
        return int(WHOLE_NUMBER.validate_python(document.get("version") or _newest_version(document.get("format"))))


def game_in_header(document: dict[str, Any]) -> Game:
    """Returns the file's game. The version is checked first, because a newer file may differ in any other way."""
    newest, version = _newest_version(document.get("format")), version_of(document)
    if version > newest:
        raise BadFile(
            f"This file is from a newer Darkreach: its format is version {version}, and this one reads {newest}. "
            "Upgrade Darkreach, then import it."
        )
    require(version > 0, f"The file’s format has no version {version}.")
    named = document.get("game")
    require(named, "The file does not say which game it is for: “game” is missing.")
    key = unicodedata.normalize("NFKC", str(named)).strip().casefold()
    require(key in GAMES, f"The file is for the game {quoted(named)}. This server has {', '.join(map(quoted, GAMES))}.")
    return GAMES[key]


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise BadFile(otherwise)


@contextmanager
def naming(where: str) -> Iterator[None]:
    """Turns an error in the block into a `BadFile` that starts with `where`, unless it is the server's own fault."""
    try:
        yield
    except (DatabaseError, MemoryError, OSError):
        raise
    except ValidationError as error:
        raise BadFile(f"{where}: {_first_fault(error)}.") from error
    except Refusal as error:
        raise BadFile(f"{where}: {error}") from error
    except KeyError as error:
        raise BadFile(f"{where}: it needs {quoted(error.args[0])}, which is not in the file.") from error
    except Exception as error:
        raise BadFile(f"{where}: it holds a value that cannot be used ({error}).") from error


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    field = quoted(".".join(map(str, fault["loc"]))) if fault["loc"] else "it"
    if fault["type"] == "missing":
        return f"{field} is missing"
    if fault["type"] == "extra_forbidden":
        return f"{field} is not a field that this version knows"
    if fault["type"] == "value_error":
        message = fault["msg"].removeprefix("Value error, ")
        return f"{message} (in {field})" if fault["loc"] else message
    rule = "should be a JSON object" if fault["type"] == "model_type" else fault["msg"].partition(", unable")[0]
    return f"{field} is {quoted(fault['input'])}, but {re.sub(r'^(Input|String|Tuple|List) ', 'it ', rule)}"
