"""Bringing the file of an older version up to today's, so that no other code need know of it."""

from typing import Any

from campaigns.core.state.pieces import Room


def upgraded_piece(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if (kind, name) != (Room.kind, "recap_lines")}
