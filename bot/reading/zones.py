"""Read time zones, given as IANA names, cities, countries, abbreviations or offsets."""

import re
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files

from babel.dates import get_timezone_location

from bot.language.catalogues import languages
from bot.reading.asking import Ask, refuse
from bot.rules.calendar import zone_named
from bot.rules.errors import RuleError
from bot.rules.message import code, either, message
from bot.rules.text import quote, without_accents

# The names for time zones that neither tzdata nor Babel gives.
#
# A name that stands under several zones gets a question. An abbreviation means the place that uses
# it, so `EST` follows New York into summer time. A fraction of an hour means a place that keeps
# that offset all year.
OTHER_NAMES = {
    "America/New_York": "ET, EST, EDT, Eastern, NYC, Boston, Philadelphia, Miami, Atlanta, "
    "Washington DC",
    "America/Chicago": "CT, CST, CDT, Central, Houston, Dallas, Austin, Minneapolis",
    "America/Denver": "MT, MST, MDT, Mountain, Salt Lake City",
    "America/Phoenix": "MST, Mountain, Arizona",
    "America/Los_Angeles": "PT, PST, PDT, Pacific, California, San Francisco, San Diego, Seattle, "
    "Las Vegas",
    "America/Vancouver": "Pacific",
    "America/Anchorage": "AKST, AKDT, Alaska",
    "America/Toronto": "Ottawa, Montreal, Quebec",
    "America/Edmonton": "Calgary",
    "America/Halifax": "ADT, Atlantic",
    "America/St_Johns": "NST, NDT, Newfoundland",
    "America/Mexico_City": "CDMX, Guadalajara",
    "America/Sao_Paulo": "BRT, Brasilia, Rio, Rio de Janeiro, Belo Horizonte, Curitiba, "
    "Porto Alegre",
    "Europe/London": "UK, GB, BST, Britain, Great Britain, England, Scotland, Wales, Manchester, "
    "Edinburgh, Glasgow, Cardiff",
    "Europe/Dublin": "IST",
    "Europe/Berlin": "CET, CEST, MEZ, MESZ, München, Muenchen, Munich, Hamburg, Köln, Koeln, "
    "Cologne, Frankfurt, Stuttgart, Düsseldorf, Leipzig, Dresden, Hannover, Bremen, Nürnberg",
    "Europe/Zurich": "Bern, Basel, Genf, Genève, Geneva",
    "Europe/Paris": "Marseille, Lyon, Toulouse, Nice, Nantes, Bordeaux, Lille, Strasbourg",
    "Europe/Madrid": "Barcelona, Sevilla, Seville, Bilbao, Zaragoza, Málaga",
    "Europe/Lisbon": "Porto",
    "Europe/Rome": "Milan, Milano, Naples, Napoli",
    "Europe/Athens": "EET, EEST",
    "Europe/Moscow": "MSK",
    "Asia/Jerusalem": "IST, Tel Aviv",
    "Asia/Tehran": "UTC+3:30",
    "Asia/Kabul": "UTC+4:30",
    "Asia/Kolkata": "UTC+5:30, IST, Delhi, New Delhi, Mumbai, Bengaluru, Bangalore, Chennai",
    "Asia/Kathmandu": "UTC+5:45",
    "Asia/Yangon": "UTC+6:30",
    "Asia/Shanghai": "CST, Beijing, Peking",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST, Osaka",
    "Australia/Perth": "AWST",
    "Australia/Eucla": "UTC+8:45",
    "Australia/Darwin": "UTC+9:30, ACST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Sydney": "AEST, AEDT, Canberra",
    "Australia/Brisbane": "AEST",
    "Pacific/Auckland": "NZ, NZST, NZDT, Wellington",
    "Pacific/Honolulu": "HST, Hawaii",
    "Pacific/Marquesas": "UTC-9:30",
}


_OFFSET = re.compile(r"(?:utc|gmt)(?:([+-])0?(\d\d?)(?::?([0-5]\d))?)?")
_CONTINENTS = ("Africa/", "America/", "Asia/", "Atlantic/", "Europe/", "Pacific/")


def _key(name: str) -> str:
    return re.sub(r"[\s_.'’]|-(?!\s*\d)", "", without_accents(name[:100].replace("−", "-")))


@cache
def _countries() -> dict[str, str]:
    """Return the country of each zone that is in use, with the best-known zones first."""
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8")
    rows = [line.split("\t") for line in table.splitlines() if not line.startswith("#")]
    return {row[2]: row[0] for row in sorted(rows, key=lambda row: row[2] not in OTHER_NAMES)}


def _city(zone: str, language: str) -> str:
    return get_timezone_location(zone_named(zone), languages()[language].locale, return_city=True)


@cache
def _index() -> dict[str, list[str]]:
    """Return the zones that each name can mean."""
    found = defaultdict(list)
    for zone, names in OTHER_NAMES.items():
        for name in names.split(", "):
            found[_key(name)].append(zone)
    for zone, country in _countries().items():
        names_of_zone = {zone.rpartition("/")[2]}
        if country == "US":
            names_of_zone |= {"USA", "US"}
        for language in languages().values():
            country_name = language.locale.territories.get(country, country)
            names_of_zone |= {_city(zone, language.code), country_name}
        for key in {*map(_key, names_of_zone)}:
            found[key].append(zone)
    for zone in files("tzdata").joinpath("zones").read_text("utf-8").split():
        if "/" in zone:
            found[_key(zone)] = [zone]
        if zone.startswith(_CONTINENTS):  # which include older names, such as Calcutta
            found.setdefault(_key(zone.rpartition("/")[2]), [zone])
    return {"utc": ["UTC"], **found}


def _distinct(zones: list[str]) -> list[str]:
    """Keep the first of any zones whose clocks agree all through next year."""
    months = [datetime(datetime.now(UTC).year + 1, m, 15, tzinfo=UTC) for m in range(1, 13)]
    by_clock: dict[object, str] = {}
    for zone in zones:
        by_clock.setdefault(tuple(m.astimezone(zone_named(zone)).utcoffset() for m in months), zone)
    return list(by_clock.values())


def read_zones(text: str) -> list[str]:
    """Return the IANA name of every zone that the text can mean."""
    key = _key(text.rpartition("·")[2])  # a suggestion's label ends with the IANA name
    if offset := _OFFSET.fullmatch(key):
        hours = int(offset[1] + offset[2]) if offset[1] else 0
        if offset[3] in (None, "00") and -12 <= hours <= 14:
            return [f"Etc/GMT{-hours:+}" if hours else "UTC"]  # whose signs are the other way round
        key = f"utc{hours:+}:{offset[3]}"
    plain = re.sub(r"(standard|daylight)?time$", "", key)
    return _distinct(_index().get(key) or _index().get(plain, []))


def complete_zone(text: str) -> list[str]:
    """Return the zones that the text can mean, or else those with a name that it begins."""
    key = _key(text)
    begun = (zone for name, zones in _index().items() if name.startswith(key) for zone in zones)
    return read_zones(text) or list(dict.fromkeys(begun))


def unknown_zone(text: str) -> RuleError:
    return RuleError(
        "{text} is not a time zone that I know. Type your country or a large city, such as "
        "`Europe/London` or `America/New_York`.",
        text=quote(text),
    )


def parse_zone(text: str, ask: Ask = refuse) -> str:
    """Return the IANA name of the one zone that the text means."""
    zones = read_zones(text)
    if not zones:
        raise unknown_zone(text)
    if len(zones) == 1:
        return zones[0]
    question = message(
        "{text} could be more than one time zone. Do you mean {choices}?",
        text=quote(text),
        choices=either([code(zone) for zone in zones]),
    )
    return ask(question, [(zone, zone) for zone in zones])


def zone_name(zone: str) -> str:
    """Return a zone's IANA name or, since `Etc/GMT-2` is two hours ahead, its offset."""
    if re.match(r"Etc/GMT[+-][1-9]", zone):
        return "UTC" + zone.removeprefix("Etc/GMT").translate(str.maketrans("+-", "-+"))
    return zone


def write_zone(zone: str, language: str) -> str:
    """Return the shortest name that reads back as this zone."""
    name = _city(zone, language) if zone in _countries() else zone_name(zone)
    return name if read_zones(name) == [zone] else zone


def label_zone(zone: str, language: str) -> str:
    """Name a zone for a suggestion, as in `New York · America/New_York`."""
    return " · ".join(dict.fromkeys((write_zone(zone, language), zone_name(zone))))
