import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.reading import word_lists
from bot.rules.errors import RuleError

PLAIN = [
    "Café crème",
    "It’s “fine”",
    "3 cheers",
    *(f"Phrase {c}" for c in "abcdefghijklmnopqrstuv"),
]
WITH_COMMA = ["Wait, what?", *PLAIN]


def read_file(raw):
    (only,) = word_lists.read_file(raw)
    return only


def read_text(text):
    (only,) = word_lists.read_text(text)
    return only


def quoted(phrase):
    return f'"{phrase}"' if "," in phrase else phrase


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n \n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_any_encoding_and_line_ending(encoding, ending):
    assert read_file((ending.join(WITH_COMMA) + ending).encode(encoding)).phrases == WITH_COMMA


@pytest.mark.parametrize(
    "line",
    [
        "- {phrase}",
        "  • {phrase}",
        "* [ ] {phrase}",
        "{number}. {phrase}",
        "{number}) {phrase}",
        "{number}, {phrase}",
        "{number}\t{phrase}",
        '"{phrase}"',
        "{phrase};;",
        "{quoted},,",
        ",{quoted},",
        "{number},{quoted}",
    ],
)
def test_bullets_numbers_and_spreadsheet_debris_go(line):
    lines = [line.format(phrase=p, quoted=quoted(p), number=n) for n, p in enumerate(WITH_COMMA, 1)]
    assert read_text("\n".join(lines)).phrases == WITH_COMMA


@pytest.mark.parametrize("between", [",", ", ", ";", "\t"])
def test_one_line_or_a_grid_of_phrases(between):
    assert read_text(between.join(PLAIN)).phrases == PLAIN
    rows = [between.join(PLAIN[start : start + 5]) for start in range(0, 25, 5)]
    assert read_text("\n".join(rows)).phrases == PLAIN


@pytest.mark.parametrize("between", [",", ", ", ";", "\t"])
@pytest.mark.parametrize("above", ["", "Film night\n\n", "# Exported today\n", "```csv\n"])
def test_a_table_with_a_heading_gives_the_column_that_it_names(above, between):
    rows = [("id", "Phrase", "by"), *((str(n), p, "Test") for n, p in enumerate(PLAIN))]
    assert read_text(above + "\n".join(map(between.join, rows))).phrases == PLAIN


def test_a_numbered_list_may_have_a_heading():
    lines = ["Phrases", *(f"{number}. {phrase}" for number, phrase in enumerate(WITH_COMMA))]
    assert read_text("\n".join(lines)).phrases == WITH_COMMA


def test_a_phrase_that_could_be_a_heading_costs_no_others():
    phrases = [*PLAIN[:3], "Words", "#1 fan", *PLAIN[3:]]
    assert read_text("\n".join([*phrases, 'it\'s "fine"'])).phrases == phrases


def test_commas_stay_even_when_every_phrase_has_one():
    phrases = [f"Well, {phrase}" for phrase in PLAIN]
    assert read_text("\n".join(phrases)).phrases == phrases


def test_what_is_dropped_comes_with_its_reason():
    read = read_text("\n".join(["Phrases", *PLAIN, "PHRASE  A", "y" * 101, "z" * 100]))
    assert read.phrases == [*PLAIN, "z" * 100]
    assert [reason for _, reason in read.dropped] == [
        "a heading",
        "a repeat",
        "over 100 characters",
    ]


@pytest.mark.parametrize(("size", "cause"), [(0, "few"), (8, "few"), (501, "many")])
def test_a_list_has_9_to_500_phrases(size, cause):
    with pytest.raises(RuleError, match=f"too {cause} phrases: I read {size},"):
        read_text("\n".join(f"Phrase {number}" for number in range(size)))


@given(st.text(",;\t -1.a", max_size=20))
def test_a_line_of_noise_costs_no_phrase(noise):
    text = "\n".join([*PLAIN[:9], noise, *PLAIN[9:], noise])
    assert set(PLAIN) <= set(read_file(text.encode()).phrases)


def test_stray_quotation_marks_do_not_swallow_the_lines_between():
    phrases = ['"Hello', *PLAIN, 'A pizza of 12"']
    assert read_text("\n".join(phrases)).phrases == phrases


def test_one_line_of_phrases_may_have_another_above_it():
    assert read_text("Film night\n" + ", ".join(PLAIN)).phrases == ["Film night", *PLAIN]


@pytest.mark.parametrize("filler", [",", "\u0301\u0323", '""', " "])
def test_a_line_as_long_as_a_file_may_be_is_dropped(filler):
    text = "\n".join([*PLAIN, f"x{filler * 50_000}" + "y" * 100])
    assert read_file(text.encode()).phrases == PLAIN
