"""The ways in which the table says no. Each carries a sentence for the person who asked."""


class Refusal(Exception):
    status = 409


class AlreadyDone(Refusal):
    """A second tap on something that has been dealt with: nothing is wrong, and nothing happens."""

    status = 200


class Forbidden(Refusal):
    status = 403


class TooFast(Refusal):
    status = 429
