"""The rate limit of each route, and the headers that announce it.

Discord publishes no figures. These are the ones that bots commonly report.
"""

import time
from dataclasses import dataclass

from cachetools import LRUCache

# So many requests in so many seconds, for each channel, server or interaction.
_LIMITS = {
    "send": (5, 5),
    "edit": (5, 5),
    "delete": (5, 1),
    "history": (5, 1),
    "thread": (50, 300),
    "member_role": (10, 10),
    "sync": (2, 60),
    "callback": (5, 1),
    "follow_up": (5, 2),
    "edit_reply": (5, 2),
}
_USUAL = (1000, 1)


@dataclass(slots=True)
class Bucket:
    route: str
    limit: int
    resets_at: float
    used: int = 0

    @property
    def wait(self) -> float:
        return max(self.resets_at - time.perf_counter(), 0)

    def headers(self) -> dict[str, str]:
        wait = self.wait + 0.001  # Rounding must not bring a client back early.
        return {
            "X-RateLimit-Bucket": self.route,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(max(self.limit - self.used, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }


class Buckets:
    """They refill `speed` times as fast as Discord's, for tests in which days pass at once."""

    def __init__(self, speed: float) -> None:
        self.speed = speed
        self._buckets: LRUCache[tuple[str, str | None], Bucket] = LRUCache(10_000)

    def draw(self, route: str, params: dict[str, str]) -> Bucket:
        """Counts a request. It is over the limit if the bucket has then `used` more than that."""
        key = route, params.get("channel") or params.get("guild") or params.get("token")
        bucket = self._buckets.get(key)
        if bucket is None or not bucket.wait:
            limit, seconds = _LIMITS.get(route, _USUAL)
            resets_at = time.perf_counter() + seconds / self.speed
            bucket = self._buckets[key] = Bucket(route, limit, resets_at)
        bucket.used += 1
        return bucket
