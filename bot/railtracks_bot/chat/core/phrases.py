"""Small pieces of wording that many screens share."""

import re
import unicodedata
from datetime import date

from railtracks_bot.play.puzzles.pool import RAILZ

LEVEL_EMOJI = {"easy": "🟢", "medium": "🔵", "hard": "🟠", "expert": "🟣", RAILZ: "🎲"}
MAX_NAME = 32

_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[#-]", re.MULTILINE)
_LINKS_AND_PINGS = re.compile(r"@|:(?=\S)|\.(?=\w)")
_JOINER = "\u200d"  # holds emoji such as families together


def plain(name: str) -> str:
    """A user's name as text that can be no markup, link or ping, nor turn its line around."""
    shown = "".join(c for c in name if c == _JOINER or unicodedata.category(c)[0] != "C")
    return unmarked(" ".join(shown.split())[:MAX_NAME] or "Someone")


def unmarked(text: str) -> str:
    """Plain text, such as a refusal that quotes the player, made safe to show as Markdown."""
    return _LINKS_AND_PINGS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


def steps_text(hint: str) -> str:
    """Markdown would run a hint's conclusion into its last numbered step."""
    steps, _, conclusion = hint.rpartition("\n")
    return f"{steps}\n\n**{conclusion}**" if steps.startswith("1. ") else hint


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def hints_used(count: int) -> str:
    return counted(count, "hint") if count else "no hints"


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    if hours >= 48:
        return counted(hours // 24, "day")
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 if number % 100 // 10 != 1 else 0, "th")
    return f"{number:,}{suffix}"


def day_name(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"
