"""The techniques and patterns that a player can need help with, and practise."""

from collections.abc import Mapping

from railtracks_engine.hints import Pattern, Technique

Topic = Technique | Pattern

_BASIC = (Technique.COUNTING, Technique.ONLY_WAY)

TOPICS: dict[str, Topic] = {
    topic.value: topic for topic in (*_BASIC, Technique.NO_LOOPS, *Pattern, Technique.TRY_IT)
}
"""By the name that is stored, and sent in control ids. The easiest is first."""


def needed_help_with(presses: Mapping[str, int]) -> list[Topic]:
    """The most pressed first. The basics come last, since every puzzle is mostly made of them."""
    used = (topic for name, topic in TOPICS.items() if presses.get(name))
    return sorted(used, key=lambda topic: (topic in _BASIC, -presses[topic]))
