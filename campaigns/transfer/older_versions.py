"""Upgrading the pieces in an older version's file, so that no other code needs to know that format."""

from typing import Any

from campaigns.core.state.pieces import Room


def upgraded_piece(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if (kind, name) != (Room.kind, "recap_lines")}
