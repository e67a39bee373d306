"""The channel layer of a single process."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """Without the stock layer's sweep of every channel on each message, its copying, or its day-long memberships.

    None is needed: only hubs listen, they never change a message, and each leaves its group when it ends.
    """

    def _clean_expired(self) -> None:
        pass

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            queue = self.channels.setdefault(channel, asyncio.Queue(maxsize=self.capacity))
            # A hub that misses a message sees the gap, and sends snapshots.
            with suppress(asyncio.QueueFull):
                queue.put_nowait((0, message))
