"""A posting time, a time zone and a list of levels, as admins type them."""

import re
import unicodedata
from datetime import time
from functools import cache
from importlib.resources import files

from railtracks_bot.play.errors import RefusedError
from railtracks_engine.puzzle import Level

from .posts import POSTABLE

MAX_TEXT = 100

_TIME = re.compile(r"(\d{1,2}?)(?:[:.h, ]*(\d\d)(?::00)?)? *(?:([ap])\.? ?m?\.?|h|uhr|o'?clock)?")
_NAMED_TIMES = {"noon": "12", "midday": "12", "midnight": "0"}
_OFFSET = re.compile(r"(?:utc|gmt)? *([+-]) *(\d{1,2})(?::?(\d\d))?")
_PART_HOURS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
# Names that the zone list lacks, or has without the summer time that people mean.
_ALSO = {
    "America/New_York": "est, edt, et, eastern, boston, washington, miami, atlanta, nyc",
    "America/Chicago": "cst, cdt, ct, central, dallas, houston, austin",
    "America/Denver": "mst, mdt, mt, mountain",
    "America/Los_Angeles": "pst, pdt, pt, pacific, san francisco, seattle, la",
    "Asia/Kolkata": "delhi, new delhi, mumbai, bangalore, bengaluru, chennai",
    "Asia/Shanghai": "beijing, china",
    "Asia/Tokyo": "jst, osaka",
    "Australia/Sydney": "aest, aedt",
    "Europe/Berlin": "cet, cest, germany, munich, hamburg, frankfurt",
    "Europe/London": "bst, uk, england, manchester, edinburgh",
    "Europe/Madrid": "spain, barcelona",
    "Pacific/Auckland": "nzst, nzdt, new zealand, wellington",
    "UTC": "gmt, z",
}
_POPULAR = ("UTC", *_ALSO, "America/Sao_Paulo", "Europe/Paris")


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text[:MAX_TEXT].replace("−", "-")).casefold()
    kept = (c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join("".join(kept).replace("_", " ").strip("\"'` ").split())


def read_time(text: str) -> time:
    folded = _folded(text)
    if match := _TIME.fullmatch(_NAMED_TIMES.get(folded, folded)):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if half and 1 <= hour <= 12:
            hour = hour % 12 + (12 if half == "p" else 0)
        contradicts = half == "a" and hour > 11
        if minute < 60 and (hour, minute) <= (24, 0) and not contradicts:
            return time(hour % 24, minute)
    raise RefusedError("I could not read that time. Try 9, 9am, 09:00 or 21.30.")


@cache
def _zones() -> dict[str, list[str]]:
    """The zones for each name: its own, its city's and its country's."""
    data = files("tzdata")

    def rows(name: str) -> list[list[str]]:
        lines = data.joinpath(name).read_text("utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    countries = {row[0]: row[1] for row in rows("zoneinfo/iso3166.tab")}
    found: dict[str, list[str]] = {}
    for code, _, zone, *_ in rows("zoneinfo/zone.tab"):
        found.setdefault(_folded(countries[code]), []).append(zone)
    found |= {_folded(zone.rpartition("/")[2]): [zone] for z in found.values() for zone in z}
    for (zone,) in rows("zones"):
        found[_folded(zone)] = found.get(_folded(zone), [zone])
        if not zone.startswith("Etc/"):  # their signs are the reverse of what people mean
            found.setdefault(_folded(zone.rpartition("/")[2]), [zone])
    return found | {name: [zone] for zone, names in _ALSO.items() for name in names.split(", ")}


def _by_offset(folded: str) -> list[str] | None:
    match = _OFFSET.fullmatch(folded)
    if match is None:
        return None
    sign, hours, minutes = match[1], int(match[2]), int(match[3] or 0)
    if minutes:
        return [zone for name, zone in _PART_HOURS.items() if name == f"{sign}{hours}:{minutes}"]
    return _zones().get(f"etc/gmt{'-' if sign == '+' else '+'}{hours}", [])


def suggest_zones(text: str) -> list[str]:
    """The best match first."""
    folded, zones = _folded(text), _zones()
    if not folded:
        return list(dict.fromkeys(_POPULAR))
    if (fixed := _by_offset(folded)) is not None:
        return fixed
    names = sorted((n for n in zones if folded in n), key=lambda n: (n.find(folded), len(n), n))
    return list(dict.fromkeys(zone for name in names for zone in zones[name]))


def read_zone(text: str) -> str:
    folded = _folded(text).partition(" (")[0]  # a suggestion's label, sent as text
    exact = _by_offset(folded)
    found = _zones().get(folded, []) if exact is None else exact
    if len(found) == 1:
        return found[0]
    near = suggest_zones(folded[:4] if not found else folded)[:3]
    cause = "That place has several time zones" if found else "I do not know that time zone"
    advice = f", such as {' or '.join(near)}" if near else ""
    raise RefusedError(f"{cause}. Type a large city near you and pick from the list{advice}.")


def read_levels(text: str) -> list[str]:
    words = [word for word in re.findall(r"[^\W_]+", _folded(text)) if word != "and"]
    named = {level for word in words for level in (Level if word == "all" else [word])}
    if not named or not named <= set(POSTABLE):
        raise RefusedError(
            "I could not read those levels. Name any of easy, medium, hard and expert, or say all."
        )
    return [level for level in POSTABLE if level in named]
