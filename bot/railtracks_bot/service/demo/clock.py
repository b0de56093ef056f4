"""The demo's one clock, which the bot and the simulated Discord both read."""

from datetime import datetime

from railtracks_bot.play.schedule.days import system_clock


class DemoClock:
    """The real time, except while it is held at a moment of the sample week."""

    def __init__(self) -> None:
        self.held_at: datetime | None = None

    def __call__(self) -> datetime:
        return self.held_at or system_clock()
