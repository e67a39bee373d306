"""A view that works on large files says so with `@file_work`. The server looks that up before it runs the view."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.urls import Resolver404, resolve

from campaigns.core.util import limits

View = TypeVar("View", bound=Callable[..., object])


class FileWork(NamedTuple):
    slow: bool = False
    quick_with: str = ""
    largest_upload: int = limits.PICTURE_BYTES


def file_work(
    *, slow: bool = False, quick_with: str = "", largest_upload: int = limits.PICTURE_BYTES
) -> Callable[[View], View]:
    """A `slow` view runs in the threads for files, unless the query has the parameter that `quick_with` names.

    A request that uploads a file runs there too, whatever its view says.
    """

    def declare(view: View) -> View:
        vars(view)["file_work"] = FileWork(slow, quick_with, largest_upload)
        return view

    return declare


def file_work_at(path: str) -> FileWork:
    try:
        return getattr(resolve(path).func, "file_work", FileWork())
    except Resolver404:
        return FileWork()
