"""The ways in which the table says no. Each carries a sentence for the person who asked."""


class Refusal(Exception):
    status = 409


class AlreadyDone(Refusal):
    """A second tap on something that has been dealt with: nothing is wrong, and nothing happens."""

    status = 200


class Overtaken(Refusal):
    """Another process changed the campaign while this change was being worked out. It may simply be tried again."""


class Forbidden(Refusal):
    status = 403


class TooFast(Refusal):
    status = 429
