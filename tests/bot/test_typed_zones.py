from datetime import UTC, datetime
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from railtracks_bot.play.errors import RefusedError
from railtracks_bot.play.parsing.zones import (
    AmbiguousZoneError,
    describe_zone,
    read_zone,
    suggest_zones,
)

NOW = datetime(2026, 12, 25, 12, tzinfo=UTC)
SPELLINGS = {
    "Europe/Berlin": [
        *("europe/berlin", "Germany", "Cologne", "Köln", "CEST", "Central European Summer Time"),
        *("Kleinstadt, Germany", "Europe/Munich", "Berlin time"),
    ],
    "Europe/London": ["United Kingdom", "the UK", "U.K.", "Birmingham UK", "British Summer Time"],
    "America/New_York": [
        *(" New  York", "EST", "Eastern Time", "Eastern Standard Time", "Philadelphia"),
        *(
            "US/Eastern",
            "Washington, D.C.",
            "Portland, Maine",
            "Boston, USA",
            "Boston, MA",
        ),
        "(UTC-05:00) Eastern Time (US & Canada)",
    ],
    "America/Chicago": ["Paris, Texas", "Paris, TX", "Saint Louis", "St.Louis", "Central"],
    "America/Toronto": ["London, Ontario", "Montréal"],
    "America/Sao_Paulo": ["São Paulo", "Rio de Janeiro"],
    "America/Argentina/Buenos_Aires": ["Argentina"],
    "Asia/Kolkata": ["Mumbai", "India", "India Standard Time", "Asia/Calcutta"],
    "Asia/Seoul": ["South Korea", "KST"],
    "Asia/Tokyo": ["Asia/Tokyo (now 21:00)", "Japan"],
    "Atlantic/Reykjavik": ["Iceland"],
    "Europe/Istanbul": ["Turkey", "Türkiye", "İstanbul"],
    "UTC": ["utc", "GMT", "UTC+0", "Etc/UTC", "GMT-00:00"],
    "Etc/GMT-2": ["UTC+2", "+02:00", "gmt + 2", "Etc/GMT-2", "+0200"],
    "Etc/GMT-10": ["UTC+10", "+1000"],
    "Etc/GMT+5": ["GMT-05:00", "UTC−5"],
    "UTC-03:30": ["UTC-3:30", "UTC-03:30", "-330", "GMT-3.5", "utc-3.30"],
    "UTC+05:45": ["+5:45", "UTC+5.75"],
}


@pytest.mark.parametrize(("zone", "spellings"), SPELLINGS.items())
def test_zones_as_people_type_them(zone, spellings):
    for text in spellings:
        assert (text, read_zone(text), suggest_zones(text)) == (text, zone, [zone])


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("USA", ["America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"]),
        ("IST", ["Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"]),
        ("CST", ["America/Chicago", "Asia/Shanghai"]),
        ("Georgia", ["America/New_York", "Asia/Tbilisi"]),
        ("Australia", ["Australia/Sydney", "Australia/Brisbane", "Australia/Adelaide"]),
    ],
)
def test_a_name_of_several_zones_offers_them(text, first):
    with pytest.raises(AmbiguousZoneError, match="city") as refusal:
        read_zone(text)
    assert refusal.value.zones[: len(first)] == first
    assert suggest_zones(text) == refusal.value.zones
    assert not {"Africa/Lusaka", "Europe/Istanbul", "America/Detroit"} & set(refusal.value.zones)


@pytest.mark.parametrize(
    "text",
    ["Berlinn", "Colognes", "../etc/passwd", "UTC+99", "UTC+2:07", "EST+2", "time", "x" * 999],
)
def test_a_zone_is_never_guessed(text):
    with pytest.raises(RefusedError, match="do not know"):
        read_zone(text)
    assert suggest_zones(text) == []


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("auck", "Pacific/Auckland"),
        ("philad", "America/New_York"),
        ("united k", "Europe/London"),
        ("Europe/Ber", "Europe/Berlin"),
        ("angeles", "America/Los_Angeles"),
        ("Eastern Ti", "America/New_York"),
        ("Berlin, Ge", "Europe/Berlin"),
        ("UTC+", "UTC"),
        ("", "UTC"),
    ],
)
def test_a_name_is_completed(text, zone):
    assert suggest_zones(text)[0] == zone


@pytest.mark.parametrize(
    ("zone", "label"),
    [
        ("Europe/Berlin", "Berlin, Germany (13:00 now)"),
        ("Etc/GMT-2", "UTC+2 (14:00 now)"),
        ("UTC-03:30", "UTC-3:30 (08:30 now)"),
        ("Etc/GMT+0", "UTC (12:00 now)"),
        ("Asia/Singapore", "Singapore (20:00 now)"),
        ("US/Pacific", "Los Angeles, United States (04:00 now)"),
    ],
)
def test_a_zone_is_read_back_in_words(zone, label):
    assert str(describe_zone(zone, NOW)) == label


def test_every_label_and_id_reads_back_as_its_zone():
    suggested = {zone for letter in "abcdefghijklmnopqrstuvwxy" for zone in suggest_zones(letter)}
    assert len(suggested) > 400
    for zone in suggested:
        label = str(describe_zone(zone, NOW))
        assert len(label) < 100
        assert read_zone(label) == read_zone(zone) == zone


def test_every_id_that_could_be_stored_is_described_with_its_own_time():
    for zone in set(files("tzdata").joinpath("zones").read_text().split()) - {"Factory"}:
        again = read_zone(str(describe_zone(zone, NOW)))
        for moment in (NOW, NOW.replace(year=2027, month=7)):
            there, here = (moment.astimezone(ZoneInfo(each)) for each in (zone, again))
            assert there.utcoffset() == here.utcoffset(), zone
