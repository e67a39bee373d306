"""Rate limits. They count by seat or campaign, not by address: a living room shares one."""

from django.conf import settings
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from campaigns import limits
from campaigns.errors import TooFast

READS_PER_ACTION = 10
GUESSES_PER_MINUTE = 20

storage = MemoryStorage()
_limiter = FixedWindowRateLimiter(storage)


def _count(limit: RateLimitItem, what: str, who: str) -> None:
    if not _limiter.hit(limit, what, who):
        period = limit.GRANULARITY.name
        raise TooFast(f"That is more than {limit.amount:,} {what} in one {period}. Wait a little, then try again.")


def count_action(who: str) -> None:
    _count(RateLimitItemPerMinute(settings.ACTIONS_PER_MINUTE), "actions", who)


def count_read(who: str) -> None:
    _count(RateLimitItemPerMinute(max(600, settings.ACTIONS_PER_MINUTE * READS_PER_ACTION)), "requests", who)


def count_guess(who: str) -> None:
    _count(RateLimitItemPerMinute(GUESSES_PER_MINUTE), "tries", who)


def count_new_campaign(address: str) -> None:
    """Whoever makes a campaign has no seat yet, so this one does count by address."""
    _count(RateLimitItemPerHour(limits.CAMPAIGNS_PER_HOUR), "new campaigns", address)
