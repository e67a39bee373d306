"""The channel layer of a single process."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """Channels' in-memory layer, without its sweep of all channels at each message, its copying and its expiry.

    None of those is needed: only hubs listen, they never change a message, and each leaves its group when it ends.
    """

    def _clean_expired(self) -> None:
        pass

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            queue = self.channels.setdefault(channel, asyncio.Queue(maxsize=self.capacity))
            # A hub that misses a message sees the gap, and sends snapshots.
            with suppress(asyncio.QueueFull):
                queue.put_nowait((0, message))
