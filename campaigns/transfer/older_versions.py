"""Upgrading the pieces in an older version's file, so that no other code needs to know that format."""

from typing import Any

from campaigns.core.state.pieces import Room

_GONE_FROM_THE_ROOM = ("recap_lines", "screen_opened", "checklist_hidden")


def upgraded_piece(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if kind != Room.kind or name not in _GONE_FROM_THE_ROOM}
