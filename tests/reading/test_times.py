"""Times, lengths and zones are read as people mean them, or else get a question."""

import random
import zoneinfo
from datetime import datetime
from importlib.resources import files

import pytest
from babel.units import format_unit

from bot.language.catalogues import languages
from bot.reading.lengths import parse_seconds, write_length
from bot.reading.times import (
    CHALLENGE_LENGTH,
    Limits,
    Typist,
    parse_lasts,
    parse_start,
    read_lasts,
    read_starts,
)
from bot.reading.zones import complete_zone, label_zone, parse_zone
from bot.rules.calendar import DAY, HOUR, MINUTE, MONTH, YEAR, Length, zone_named
from bot.rules.errors import RuleError
from bot.services.bingo.options import says_none
from tests.support.sampling import cases

BERLIN = zone_named("Europe/Berlin")


def moment(text):
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=BERLIN).timestamp()


def start(typed, language="en", now="01-06 18:00"):  # a Wednesday
    return parse_start(typed, moment(now), Typist(language, "en", BERLIN.key))


def lasts(typed, language="en", starts=None):
    typist = Typist(language, "en", BERLIN.key)
    return parse_lasts(typed, moment("01-06 18:00"), typist, CHALLENGE_LENGTH, starts)


@pytest.mark.parametrize(
    ("language", "spellings", "expected"),
    [
        ("en", "19h30min|19.30h|19,30h|19 h 30|7:30pm|1h30|13:30 New York", "01-06 19:30"),
        ("fr", "20h|à 20h|20 heures|20h à Paris|dans 2 heures|2h|8pm", "01-06 20:00"),
        ("de", "um 20 Uhr|heute 20 Uhr|20:00 München|in 2 Stunden", "01-06 20:00"),
        ("de", "in 20 Minuten|18 Uhr 20|18:20 am Mittwoch", "01-06 18:20"),
        ("de", "10:30|morgen um 10:30|7.1. 10:30|10:30 am Donnerstag", "01-07 10:30"),
        ("en", "tomorrow 8pm|8pm tomorrow|tomorrow at 7pm UK", "01-07 20:00"),
        ("es", "mañana a las 20:00|el jueves 20:00|7/1 20:00", "01-07 20:00"),
        ("en", "Friday 19:30|Fri 8 Jan, 19:30 in Berlin|Jan 8th 7:30pm", "01-08 19:30"),
        ("pt-BR", "sexta às 19h30|8 de janeiro 19:30", "01-08 19:30"),
        ("en", "2027-01-15 20:00|2027-01-15T20:00|1/15 8pm", "01-15 20:00"),
        ("en", "Friday midnight", "01-09 00:00"),
        ("en", "60 days|7 March 18:00", "03-07 18:00"),
    ],
)
def test_a_start_is_read(language, spellings, expected):
    for typed in spellings.split("|"):
        assert start(typed, language) == moment(expected), typed


@pytest.mark.parametrize(
    ("language", "spellings", "expected"),
    [
        ("en", "20.15 hrs|2015 hrs|tonight at 8:15|8:15 in the evening", ["01-06 20:15"]),
        ("es", "20 hrs|20hs", ["01-06 20:00", "01-07 13:00"]),
        ("es", "a las 10|a las diez", ["01-06 22:00", "01-07 10:00"]),
        ("de", "um 10|um 10 Uhr", ["01-06 22:00", "01-07 10:00"]),
        ("es", "mañana a las 10", ["01-07 10:00", "01-07 22:00"]),
        ("es", "hoy a las 10|a las 10 de la noche|22:00 hrs|esta noche a las 10", ["01-06 22:00"]),
        ("es", "mañana por la mañana a las 10|a las 10 de la mañana", ["01-07 10:00"]),
        ("de", "um 8 Uhr abends|heute Abend um 20 Uhr|in drei Stunden", ["01-06 20:00"]),
        ("de", "übermorgen 20 Uhr|Freitagabend um acht", ["01-08 20:00"]),
        ("de", "heute Nacht um 1|1 Uhr morgens", ["01-07 01:00"]),
        ("de", "in zwei Stunden", ["01-06 19:00"]),
        ("de", "1:30 h", ["01-07 01:30", "01-06 18:30"]),
        ("de", "Freitag 0 Uhr", ["01-08 00:00", "01-09 00:00"]),
        ("fr", "ce soir à 20h|ce soir 8h|8h du soir", ["01-06 20:00"]),
        ("fr", "3j|trois jours", ["01-09 17:00"]),
        ("fr", "huit heures", ["01-06 20:00", "01-07 08:00", "01-07 01:00"]),
        ("pt-BR", "hoje às 8h|hoje à noite às 8|8 da noite|20hrs", ["01-06 20:00"]),
        ("pt-BR", "meio-dia|meio dia", ["01-07 12:00"]),
        ("pt-BR", "amanhã às 3h", ["01-07 03:00", "01-07 15:00"]),
    ],
)
def test_a_start_as_people_say_it(language, spellings, expected):
    for typed in spellings.split("|"):
        readings = read_starts(typed, moment("01-06 17:00"), Typist(language, "en", BERLIN.key))
        assert [each.at for each in readings] == [*map(moment, expected)], typed


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "8 Uhr früh"),
        ("es", "a las 10 y media"),
        ("fr", "20h et quart"),
        ("en", "20:00 abends"),
    ],
)
def test_a_zone_is_blamed_only_when_the_rest_is_surely_a_time(language, typed):
    with pytest.raises(RuleError, match="not a time that I can read"):
        start(typed, language)


def test_discords_timestamp_needs_no_zone():
    now, at = moment("01-06 18:00"), int(moment("01-08 19:30"))
    for typed in (f"<t:{at}>", f"<t:{at}:R>"):
        assert parse_start(typed, now, Typist()) == parse_lasts(typed, now, Typist()).until == at


@pytest.mark.parametrize(
    ("language", "spellings", "starts", "ends"),
    [
        ("en", "1 month", "02-01 19:00", "03-01 19:00"),
        ("en", "1 month", "01-31 19:00", "02-28 19:00"),
        ("de", "ein Monat", "03-01 19:00", "04-01 19:00"),  # over a change of the clocks
        ("en", "March 15|until 15 March|2027-03-15", "02-01 19:00", "03-16 00:00"),
        ("de", "15. März|bis zum 15.3.", "02-01 19:00", "03-16 00:00"),
        ("es", "hasta el 15 de marzo a las 8 de la tarde", "02-01 19:00", "03-15 20:00"),
        ("fr", "1j|jusqu'à mardi 19h", "02-01 19:00", "02-02 19:00"),
        ("pt-BR", "até domingo|7/2", "02-01 19:00", "02-08 00:00"),
    ],
)
def test_a_length_or_a_deadline(language, spellings, starts, ends):
    for typed in spellings.split("|"):
        assert lasts(typed, language, moment(starts)).end(moment(starts)) == moment(ends), typed


UNITS = {
    "second": 1,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": MONTH,
    "year": YEAR,
}


@pytest.mark.parametrize("language", languages())
def test_no_length_is_read_ten_times_from_what_its_unit_means(language):
    rng, locale = random.Random(language), languages()[language].locale
    limits, read = Limits(Length(1), Length(100 * YEAR)), 0
    for _ in range(cases(400, 5000)):
        unit, number = rng.choice([*UNITS]), rng.choice([1, 2, 3, rng.randint(4, 99)])
        width = rng.choice(["long", "short", "narrow"])
        typed = format_unit(number, f"duration-{unit}", width, locale=locale)
        typed = rng.choice([typed, typed.lower(), "".join(typed.split()).rstrip(".")])
        try:
            length = parse_lasts(typed, 0, Typist(language, rng.choice([*languages()])), limits)
        except RuleError:
            continue
        read += 1
        assert 0.1 <= length.roughly / (number * UNITS[unit]) <= 10, typed
    assert read > cases(300, 3750)


def test_half_past_ten_is_a_question_when_the_evening_comes_sooner():
    with pytest.raises(RuleError, match=r"`Wed 6 Jan, 22:30 in Berlin` or `Thu 7 Jan, 10:30am"):
        start("10:30", now="01-06 22:00")
    assert start("10:30", now="01-06 09:00") == moment("01-06 10:30")


def test_the_servers_language_is_read_too():
    typist = Typist("fr", "de", BERLIN.key)
    assert parse_start("morgen 20 Uhr", moment("01-06 18:00"), typist) == moment("01-07 20:00")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((t, "Do you mean") for t in ("9:30", "20h", "Friday 10:30", "2/3 8pm", "8pm Pacific")),
        *((t, "60 days") for t in ("61 days", "2027-03-08 20:00", "0 min", "9998-12-31 20:00")),
        *((t, "has passed") for t in ("today 17:00", "30 Feb 20:00", "Mon 8 Jan 2027 19:30")),
        *((t, "can read") for t in ("20", "25:00", "", "Friday", "9" * 6000)),
        ("19:30 Narnia", "not a time zone"),
        ("28 March 02:30", "clocks go forward"),
    ],
)
def test_a_doubtful_start_is_refused(typed, cause):
    with pytest.raises(RuleError, match=cause):
        start(typed)


@pytest.mark.parametrize("language", languages())
def test_every_reading_can_be_typed_back(language):
    typist, now = Typist(language, "en", BERLIN.key), moment("01-06 18:00")
    limits = Limits(Length(1), Length(YEAR))
    texts = [f"2027-{month:02}-09 {month}:30" for month in range(2, 13)]
    for typed in (*texts, "8pm USA", "8pm UTC+3", "3 days", "9h30", "2027-10-31 02:30"):
        for reading in read_starts(typed, now, typist, limits):
            assert parse_start(reading.text, now, typist, limits) == reading.at
    for seconds in (1, 5400, 100_000, DAY, 45 * DAY, YEAR):
        typed = write_length(Length(seconds), language)
        assert parse_lasts(typed, now, typist, limits).end(now) == now + seconds
    ends = [f"2027-{month:02}-09" for month in range(2, 13)]
    for typed in (*texts, *ends, "1.5 months", "1 year", "2m", "2028-01-02", "2027-10-31"):
        for reading in read_lasts(typed, now, typist, limits):
            assert parse_lasts(reading.text, now, typist, limits) == reading.length
    for zone in complete_zone(""):
        assert parse_zone(label_zone(zone, language)) == zone


def test_lengths_and_none_are_read_in_every_language():
    assert [lasts(t).seconds for t in ("3 Tage", "2 heures", "un día")] == [3 * DAY, 7200, DAY]
    assert {*map(parse_seconds, ("8", "8 sec", "8s", "8 Sek.", "8 segundos"))} == {8}
    assert all(map(says_none, ("keins", "Aucune", "ninguno", "nenhum", "none", "off")))
    assert not says_none("Pizza")


@pytest.mark.parametrize(
    ("spellings", "zone"),
    [
        ("EST|edt|Eastern Time|new york", "America/New_York"),
        ("UK|Londres|United Kingdom", "Europe/London"),
        ("UTC+5:30|GMT +0530|India", "Asia/Kolkata"),
        ("München|Deutschland|CET", "Europe/Berlin"),
        ("UTC-5|utc - 5|Etc/GMT+5", "Etc/GMT+5"),
    ],
)
def test_a_zone_is_read_and_suggested(spellings, zone):
    for typed in spellings.split("|"):
        assert (parse_zone(typed), complete_zone(typed)) == (zone, [zone])


@pytest.mark.parametrize("typed", ["Pacific", "Mountain", "IST", "USA", "Brasil"])
def test_a_name_for_several_zones_is_a_question(typed):
    with pytest.raises(RuleError, match="Do you mean"):
        parse_zone(typed)


def test_the_systems_zone_rules_are_not_used(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes(files("tzdata.zoneinfo").joinpath("UTC").read_bytes())
    zoneinfo.reset_tzpath([str(tmp_path)])
    zoneinfo.ZoneInfo.clear_cache()
    zone_named.cache_clear()
    try:
        assert f"{datetime(2027, 1, 1, tzinfo=zone_named('Asia/Tokyo')):%z}" == "+0900"
    finally:
        zoneinfo.reset_tzpath()
