"""What an effect can do to a value. An operation reads only its arguments, so a replay never differs."""

from collections.abc import Callable
from typing import Any, TypeVar

from campaigns.rules.meters import moved

Function = TypeVar("Function", bound=Callable[..., Any])
OPERATIONS: dict[str, Callable[..., Any]] = {"add": moved}


def operation(name: str) -> Callable[[Function], Function]:
    """The name is stored in the log, so it must never change. Values and arguments are plain JSON."""

    def register(function: Function) -> Function:
        OPERATIONS[name] = function
        return function

    return register


def operate(value: Any, stored: list[Any]) -> Any:
    name, *arguments = stored
    return OPERATIONS[name](value, *arguments)


@operation("set")
def _set(_: Any, value: Any) -> Any:
    return value


@operation("include")
def _include(items: list[Any], item: Any) -> list[Any]:
    return items if item in items else [*items, item]


@operation("exclude")
def _exclude(items: list[Any], item: Any) -> list[Any]:
    return [other for other in items if other != item]


@operation("swap")
def _swap(items: list[Any], old: Any, new: Any) -> list[Any]:
    return _exclude(items, old) if new in items and new != old else [new if item == old else item for item in items]
