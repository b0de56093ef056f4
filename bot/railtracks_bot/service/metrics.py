"""Optional Prometheus metrics."""

from collections.abc import Iterator
from contextlib import contextmanager

from railtracks_bot.chat.client import Bot
from railtracks_bot.chat.daily.poster import Poster
from railtracks_bot.config import Config, HostError
from railtracks_bot.extras import needs_extra

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3)


@contextmanager
def measuring(config: Config, bot: Bot, poster: Poster) -> Iterator[None]:
    if not config.metrics_port:
        yield
        return
    try:
        import prometheus_client as prometheus
    except ImportError:
        raise HostError(needs_extra("metrics_port", "metrics")) from None
    answers = prometheus.Histogram(
        "railtracks_answer_seconds", "Time to answer an interaction", ["outcome"], buckets=_SECONDS
    )
    errors = prometheus.Counter("railtracks_errors", "Interactions that went wrong", ["cause"])
    posts = prometheus.Counter("railtracks_posts", "Attempts at daily posts", ["outcome"])
    for cause in (causes := ("failed", "store-failed", "undelivered")):
        errors.labels(cause)
    for outcome in ("due", "sent", "retried", "failed", "withdrawn"):
        posts.labels(outcome)

    def note_answer(outcome: str, seconds: float) -> None:
        answers.labels(outcome).observe(seconds)
        if outcome in causes:
            errors.labels(outcome).inc()

    bot.note_answer, poster.note = note_answer, lambda outcome: posts.labels(outcome).inc()
    try:
        server, _ = prometheus.start_http_server(config.metrics_port, config.metrics_host)
    except OSError as error:
        address = f"{config.metrics_host}:{config.metrics_port}"
        raise HostError(f"Metrics cannot be served on {address}: {error.strerror}.") from None
    try:
        yield
    finally:
        server.shutdown()
