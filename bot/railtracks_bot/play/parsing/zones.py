"""A time zone, as an admin types it and as it is read back."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.schedule.days import tzinfo_of
from railtracks_engine.messages import ENGLISH, Language, LocalName, Text, one_of, tr

from .places import Places, key_of, places, rules_of
from .words import MAX_TEXT, folded

_OFFSET = re.compile(r"(?:utc|gmt|ut)? ?([+-]) ?([0-9]{1,2}?)(?:[:.,h]?([0-9]{2})|[.,](5))?h?")
_WHOLE_HOURS = re.compile(r"etc/gmt([+-])([0-9]{1,2})")
_PART_HOURS = re.compile(r"UTC([+-])([0-9]{2}):([0-9]{2})")
_DECIMAL_MINUTES = {"5": 30, "50": 30, "25": 15, "75": 45}
_EARLIEST, _LATEST = -12 * 60, 14 * 60
_AREAS = {"africa", "america", "asia", "atlantic", "australia", "europe", "indian", "pacific"}
_POPULAR = 25
_NAMED_IN_A_REFUSAL = 8


@dataclass(frozen=True)
class _Place(LocalName):
    zone: str
    only_city: bool = False

    def said_in(self, language: Language) -> str:
        name = _name(self.zone, places(language))
        return name.partition(",")[0] if self.only_city else name


class AmbiguousZoneError(RefusedError):
    """A name that several time zones go by."""

    def __init__(self, zones: Sequence[str]) -> None:
        cities = (_Place(zone, only_city=True) for zone in zones[:_NAMED_IN_A_REFUSAL])
        super().__init__(
            tr(
                "That could be several time zones. Name a city in yours, such as {cities}.",
                cities=one_of(cities),
            )
        )
        self.zones = list(zones)
        """The best known first. No two keep the same time."""


def read_zone(text: str, language: Language = ENGLISH) -> str:
    """The id to store: the zone list's, or such as `UTC-03:30` for an offset in part hours."""
    match _meanings(text, places(language)):
        case [zone]:
            return zone
        case []:
            raise RefusedError(
                tr(
                    "I do not know that time zone. "
                    "Type your country, a large city near you, or an offset such as UTC+2."
                )
            )
        case zones:
            raise AmbiguousZoneError(zones)


def suggest_zones(text: str, language: Language = ENGLISH) -> list[str]:
    """What `text` means, or failing that what it may be the start of. The best first."""
    known = places(language)
    if not text.strip():
        return list(known.ranks)[:_POPULAR]
    meant, start = _meanings(text, known), key_of(text, unfinished=True)
    if not start or re.search("[0-9]", start) or key_of(text) in known.named:
        return meant
    names = [name for name in known.named if name.startswith(start)]
    if meant and not names:
        return meant
    names = names or [name for name in known.named if f" {start}" in name]
    found = {zone for name in names for zone in _distinct(known.named[name])}

    def order(zone: str) -> tuple[bool, int]:
        return not key_of(_name(zone, known)).startswith(start), known.ranks[zone]

    return sorted(found, key=order)


def describe_zone(zone: str, now: datetime) -> Text:
    """Such as `Berlin, Germany (13:00 now)`, which `read_zone` reads as the same zone."""
    there = now.astimezone(tzinfo_of(zone))
    return tr("{place} ({time} now)", place=_Place(zone), time=f"{there:%H:%M}")


def _name(zone: str, known: Places) -> str:
    if match := _PART_HOURS.fullmatch(zone):
        return f"UTC{match[1]}{int(match[2])}:{match[3]}"
    zone = known.links.get(zone, zone)
    if match := _WHOLE_HOURS.fullmatch(zone.lower()):
        return f"UTC{_reversed(match[1])}{match[2]}"
    return known.labels.get(zone, zone)


def _reversed(sign: str) -> str:
    """The zone list's `Etc/GMT-2` is what people call UTC+2."""
    return "-" if sign == "+" else "+"


def _meanings(text: str, known: Places) -> list[str]:
    if len(text) > MAX_TEXT:
        return []
    typed = folded(text)
    # Brackets hold the time in our own labels, and the offset in those of other programs.
    outside = re.sub(r"\([^()]*[0-9][^()]*\)", "", typed).strip()
    for part in (outside, *re.findall(r"\(([^()]*)\)", typed)):
        fixed = _by_offset(part)
        if found := (_by_name(part, known) if fixed is None else fixed):
            return _distinct(found)
    return []


def _by_offset(typed: str) -> list[str] | None:
    """None if `typed` is not in the form of an offset."""
    if match := _WHOLE_HOURS.fullmatch(typed):
        typed = _reversed(match[1]) + match[2]
    if not (match := _OFFSET.fullmatch(typed)):
        return None
    sign, hours, part = match[1], int(match[2]), match[3] or match[4] or "0"
    is_decimal = re.search("[.,]", typed) and part in _DECIMAL_MINUTES
    minutes = _DECIMAL_MINUTES[part] if is_decimal else int(part)
    ahead = (hours * 60 + minutes) * (-1 if sign == "-" else 1)
    if minutes not in (0, 15, 30, 45) or not _EARLIEST <= ahead <= _LATEST:
        return []
    if minutes:
        return [f"UTC{sign}{hours:02}:{minutes:02}"]
    return [f"Etc/GMT{_reversed(sign)}{hours}" if hours else "UTC"]


def _by_name(typed: str, known: Places) -> Sequence[str]:
    if found := known.named.get(key_of(typed)):
        return found
    if re.search("[0-9]", typed):
        return ()
    # A place and where it is: "Portland, Oregon", "Birmingham UK" or "Europe/Munich".
    for gap in re.finditer(r"[ ,/(]+", typed):
        place, region = key_of(typed[: gap.start()]), key_of(typed[gap.end() :])
        if gap[0] == "/" and place in _AREAS:
            return known.named.get(region, ())
        here = known.named.get(place, ())
        around = known.within.get(region) or known.named.get(region, ())
        times = set(map(rules_of, around))
        if both := [zone for zone in here if rules_of(zone) in times]:
            return both
        if around and "," in gap[0]:
            return around if len(region) == 2 else known.named[region]
        if here and gap[0].strip() == "(":
            return here
    return ()


def _distinct(zones: Iterable[str]) -> list[str]:
    """The first of each group that keeps the same time."""
    zones = list(zones)
    if len(zones) < 2:
        return zones
    firsts: dict[bytes, str] = {}
    for zone in zones:
        firsts.setdefault(rules_of(zone), zone)
    return list(firsts.values())
