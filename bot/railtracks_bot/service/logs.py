"""Log lines on standard error, with no secret in them."""

import logging
import re
import time

from railtracks_bot.config import Config

_SECRETS = re.compile(r"(?<=://)[^/@\s]+(?=@)|(?<=\d/)[\w.-]{40,}")
"""A URL's password, and an interaction's token in a request's path."""


class _Redacting(logging.Formatter):
    converter = staticmethod(time.gmtime)

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in filter(None, self._secrets):
            line = line.replace(secret, "***")
        return _SECRETS.sub("***", line)


def start_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting([config.token, config.client_secret]))
    # Libraries stay at warnings: below that they print players' messages and every tick.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("railtracks_bot").setLevel(config.log_level.upper())
    logging.getLogger("discord.client").addFilter(lambda line: "voice" not in str(line.msg))
