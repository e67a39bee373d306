"""A sentence of a recap."""

from typing import Self

from campaigns.core.index.reader import Row


class Moment(str):
    """A sentence, with the page that it links to, if any."""

    row: Row | None
    is_secret: bool

    def __new__(cls, words: str, row: Row | None = None, is_secret: bool = False) -> Self:
        moment = super().__new__(cls, words)
        moment.row, moment.is_secret = row, is_secret
        return moment
