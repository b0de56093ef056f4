"""The names of time zones, from the zone list, CLDR's countries and our own places.txt."""

import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from babel import Locale, localedata

from railtracks_engine.messages import ENGLISH, Language, trc
from railtracks_engine.vocabulary import Vocabulary, spellings_of

from .words import folded

_SPELLINGS = {"saint": "st", "ft": "fort", "&": "and"}
_FILLER = {"the", "time", "zone", "timezone", "standard", "daylight", "summer", "savings", "saving"}
# CLDR's names for these are too formal for a label.
_COUNTRY_NAMES = {"HK": "Hong Kong", "MO": "Macao", "MM": "Myanmar", "SH": "St. Helena"}
_COUNTRY_ALIASES = {
    **dict.fromkeys(("us", "usa", "america", "united states of america"), "united states"),
    **dict.fromkeys(("drc", "dr congo", "democratic republic of congo"), "congo kinshasa"),
    **dict.fromkeys(("russian federation", "russian"), "russia"),
    **dict.fromkeys(("brasil", "brazilian"), "brazil"),
    **dict.fromkeys(("aus", "australian"), "australia"),
    "canadian": "canada",
    "mexican": "mexico",
}
# Read only after a place, as in "Paris, TX".
_STATE_CODES = {
    "America/New_York": "ct dc de fl ga in ky ma md me mi nc nh nj ny oh pa ri sc tn va vt wv",
    "America/Chicago": "al ar ia il ks ky la mn mo ms nd ne ok sd tn tx wi",
    "America/Denver": "co id mt nm sd ut wy",
    "America/Los_Angeles": "ca nv or wa",
    "America/Phoenix": "az",
    "America/Anchorage": "ak",
    "Pacific/Honolulu": "hi",
    "America/Toronto": "on qc",
    "America/Vancouver": "bc",
    "America/Edmonton": "ab",
    "Australia/Perth": "wa",
}


@dataclass(frozen=True)
class Places:
    labels: dict[str, str]
    """Such as "Berlin, Germany", for each zone that belongs to a country."""
    links: dict[str, str]
    """Today's id for each older one."""
    named: dict[str, tuple[str, ...]]
    """The zones that each name can mean, the best known first. Keys are made by `key_of`."""
    within: dict[str, tuple[str, ...]]
    """All the zones of each country, by its name or code, and of each state by its code."""
    ranks: dict[str, int]
    """From 0, for the best known zone."""


def key_of(name: str, *, unfinished: bool = False) -> str:
    words = re.findall(r"\w+|&", re.sub("['.]", "", re.sub(r"\bst\.", "st ", folded(name))))
    if unfinished and len(words) > 1 and "timezone".startswith(words[-1]):
        words.pop()
    return " ".join(_SPELLINGS.get(word, word) for word in words if word not in _FILLER)


@cache
def rules_of(zone: str) -> bytes:
    """Equal for zones that keep the same time from now on.

    A zone's file ends with its standing rule, such as `CET-1CEST,M3.5.0,M10.5.0/3`.
    """
    rule = files("tzdata").joinpath("zoneinfo", *zone.split("/")).read_bytes().split(b"\n")[-2]
    return re.sub(rb"<[^>]*>|[A-Za-z]{3,}", b" ", rule)


def _meaning_of(name: str) -> object:
    return _in_english().named.get(key_of(name))


PLACE_WORDS = Vocabulary(
    (
        # Translators: only names other than the country's full one.
        trc("typed as a place", "usa"),
        trc("typed as a place", "england"),
    ),
    _meaning_of,
    folded,
)


@cache
def places(language: Language = ENGLISH) -> Places:
    """With the language's names for countries and cities. Where they clash, English stands."""
    english = _in_english()
    if language is ENGLISH or not localedata.exists(language.code):
        return english
    locale = Locale.parse(language.code)
    labels = dict(english.labels)
    named = {key_of(own): english.named[word] for own, word in PLACE_WORDS.phrases(language)}
    within: dict[str, tuple[str, ...]] = {}
    for code, _, zone, *_ in _table("zone.tab"):
        in_english = english.labels[zone].rsplit(", ", 1)
        city = locale.time_zones.get(zone, {}).get("city", in_english[0])
        country = _COUNTRY_NAMES.get(code) or locale.territories.get(code, in_english[-1])
        labels[zone] = f"{city}, {country}" if len(in_english) > 1 else country
        for key in map(key_of, (*spellings_of(city), f"{city}, {country}")):
            named.setdefault(key, (zone,))
        for key in map(key_of, spellings_of(country)):
            named[key] = english.named[key_of(in_english[-1])]
            within[key] = english.within[key_of(in_english[-1])]
    named |= english.named
    # A label must read back as its zone, but French calls El Salvador by a Brazilian city's name.
    for zone, label in labels.items():
        if zone not in named.get(key_of(label), ()):
            labels[zone] = english.labels[zone]
    return replace(english, labels=labels, named=named, within=within | english.within)


@cache
def _in_english() -> Places:
    english = Locale("en")
    listed = dict(_table("iso3166.tab"))
    own = _own_names()
    labels: dict[str, str] = {}
    countries: dict[str, list[str]] = {}
    cities: dict[str, list[str]] = {}
    codes: dict[str, list[str]] = {}
    for zone, states in _STATE_CODES.items():
        for state in states.split():
            codes.setdefault(state, []).append(zone)
    for code, _, zone, *_ in _table("zone.tab"):
        plain = zone.rpartition("/")[2].replace("_", " ")
        city = english.time_zones.get(zone, {}).get("city", plain)
        country = _COUNTRY_NAMES.get(code) or english.territories.get(code, listed[code])
        labels[zone] = country if key_of(city) == key_of(country) else f"{city}, {country}"
        for key in {key_of(country), key_of(listed[code])}:
            countries.setdefault(key, []).append(zone)
        codes.setdefault(code.lower(), []).append(zone)
        for key in {key_of(city), key_of(plain)}:
            cities.setdefault(key, []).append(zone)

    links = {row[2]: row[1] for row in _table("tzdata.zi", " ", "L ") if row[2] not in labels}
    links = {old: "UTC" if new.startswith("Etc/") else new for old, new in links.items()}
    links |= {"Etc/UTC": "UTC", "Etc/GMT": "UTC"}
    # The signs of GMT+0 and its like are lost in a key, so offsets are read elsewhere.
    older = {old: new for old, new in links.items() if not re.search("[+-]?[0-9]$", old)}
    ours: dict[str, list[str]] = {}
    for zone, names in own.items():
        for name in names:
            ours.setdefault(key_of(name), []).append(zone)
    for alias, country in _COUNTRY_ALIASES.items():
        countries[alias] = countries[country]
    named = (
        {key_of(old.rpartition("/")[2]): [new] for old, new in older.items() if _is_city(old)}
        | {key_of(old): [new] for old, new in older.items()}
        | cities
        | countries
        | ours
        | {key_of(zone): [zone] for zone in labels}
        | {key_of(label): [zone] for zone, label in labels.items() if "," in label}
    )
    ranks = {zone: rank for rank, zone in enumerate(dict.fromkeys([*own, *labels]))}

    def ranked(groups: dict[str, list[str]]) -> dict[str, tuple[str, ...]]:
        return {
            key: tuple(sorted(zones, key=ranks.__getitem__))
            for key, zones in groups.items()
            if key and zones[0] in ranks
        }

    return Places(labels, links, ranked(named), ranked(countries | codes), ranks)


def _is_city(zone: str) -> bool:
    return not zone.endswith(("/North", "/South", "/East", "/West", "/General", "/Continental"))


def _table(name: str, separator: str = "\t", start: str = "") -> list[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo", name).read_text("utf-8").splitlines()
    return [line.split(separator) for line in lines if line.startswith(start) and line[0] != "#"]


def _own_names() -> dict[str, list[str]]:
    text = files(__package__).joinpath("places.txt").read_text("utf-8")
    entries = re.findall(r"^([\w/-]+):(.*(?:\n .*)*)", text, re.MULTILINE)
    return {zone: [name for name in names.split(",") if name.strip()] for zone, names in entries}
