"""Things that are declared under a name when their module is imported: actions, games, kinds, topics."""

from collections.abc import Callable, Hashable
from typing import Self, TypeVar

Label = TypeVar("Label", bound=Hashable)
Declared = TypeVar("Declared")


class DeclaredTwice(Exception):
    pass


class Registry(dict[Label, Declared]):
    def __init__(self, noun: str) -> None:
        self._noun = noun

    def declare(self, name: Label, declared: Declared) -> None:
        if name in self:
            raise DeclaredTwice(f"The {self._noun} {name!r} is declared twice. Give one of the two another name.")
        self[name] = declared

    def decorator(self, name: Label) -> Callable[[Declared], Declared]:
        def register(declared: Declared) -> Declared:
            self.declare(name, declared)
            return declared

        return register


class StoredWord(str):
    """A declaration that equals the word under which it is stored, so it can be compared with a row or put in one."""

    def __new__(cls, word: str, *_: object, **__: object) -> Self:
        return super().__new__(cls, word)
