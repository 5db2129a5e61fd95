"""Every kind of list that people have been seen to save, and some that nobody should."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text

from bot.reading import decoding, tables
from bot.reading.times import Typist, parse_lasts
from bot.reading.word_lists import WordList, as_file, read_file, read_lines, read_text
from bot.rules.errors import RuleError

LISTS = Path(__file__).with_name("lists")
EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))
ONE, TWO = EXPECTED["strings.json"]["phrases"], [f"Team {n} scores" for n in range(30)]


def lines(*parts):
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_kind_of_list(name):
    raw, expected = (LISTS / name).read_bytes(), EXPECTED[name]
    if name == "settings.yaml":
        with pytest.raises(RuleError, match="source code or settings"):
            read_file(raw, name)
        return
    found = read_file(raw, name)
    if "ask" in expected:
        together = ["All columns"] if name == "flashcards.txt" else []
        assert [words.name for words in found] == [*expected["ask"], *together]
        return
    if "or_asked" in expected:
        found = [words for words in found if words.name == "All groups"]
    (words,) = found
    assert (words.phrases, words.free) == (expected["phrases"], expected.get("free", ""))
    (again,) = read_text(words.as_text())
    assert (again.phrases, again.free) == (words.phrases, words.free)


@pytest.mark.parametrize(
    ("written", "dropped"),
    [
        (lines("Film night", "==========", ONE), ["a title"]),
        (lines("Film night", "by Test", "", "30 phrases", ONE), ["a title", "a title", "a count"]),
        (lines("Votes,Phrase", (f"2,{p}" for p in ONE), "60,Total"), ["a total", "a heading"]),
        (lines(ONE, "Total: 30"), ["a total"]),
        *((lines(word, ONE), ["a heading"]) for word in ("Wörter", "Mots", "Frases", "Palavra")),
        (
            lines("Early:", (f"\t- {p}" for p in ONE[:15]), "Late:", (f"- {p}" for p in ONE[15:])),
            ["a note"] * 2,
        ),
        (lines("Film night", (f"{n}. {p}" for n, p in enumerate(ONE, 1))), ["a title"]),
        (lines("# Film", "Some notes.", "", (f"- **{p}**" for p in ONE)), ["a heading", "a note"]),
        (lines(f"1. [{p}](https://example.com)" for p in ONE), []),
        (lines(f"## {p}" for p in ONE), []),
        (lines("Moment | Votes", "--- | ---", (f"{p} | 3" for p in ONE)), ["a heading"]),
        (lines("Was;Punkte", (f"{p};1,5" for p in ONE), "Sum;45"), ["a total", "a heading"]),
        (
            lines("Film,Film,Score", "No,What,Points", (f"1,{p},2" for p in ONE)),
            ["a title", "a heading"],
        ),
        (lines(f"{p}, {n}" for n, p in enumerate(ONE)), []),
        (lines(f"{p}\tfilm" for p in ONE), []),
        (lines("Phrase", ONE[0], " ", ONE[1:]), ["a heading"]),
        (
            lines("Report: film night", "Exported: today", "Phrase", ONE),
            [*["a title"] * 2, "a heading"],
        ),
        (json.dumps([{"id": n, "goal": p, "tags": ["a", "b"]} for n, p in enumerate(ONE)]), []),
        (json.dumps({str(n): p for n, p in enumerate(ONE)}), []),
        (json.dumps([[{"name": p} for p in ONE[n : n + 3]] for n in range(0, 30, 3)]), []),
        (json.dumps([{"group": str(n), "items": ONE[n : n + 6]} for n in range(0, 30, 6)]), []),
        (json.dumps({"size": 5, "tags": ["a", "b"], "card": {"words": ONE}}), []),
        (lines(f"\x1b[1;32m{p}\x1b[0m" for p in ONE), []),
        (lines(f"{p}; \t2" for p in ONE), []),
        (lines("Odds;Text", (f"\t2;{p}" for p in ONE)), ["a heading"]),
        (
            lines("Word;Votes;By", (f"{p};2;Al" for p in ONE), "Total;60;Al"),
            ["a total", "a heading"],
        ),
        (f"var bingoList = {json.dumps(ONE)};", []),
        (lines(json.dumps({"text": p}) for p in ONE), []),
    ],
    ids=lambda value: "" if isinstance(value, str) else None,
)
def test_others_of_the_same_kinds(written, dropped):
    (words,) = read_file(written.encode())
    assert (words.phrases, [reason for _, reason in words.dropped]) == (ONE, dropped)


@pytest.mark.parametrize(
    "line",
    ["Free space: Credits", "FREE: Credits", "free square - Credits", "Credits (free space)"],
)
def test_a_line_that_names_the_free_space(line):
    (words,) = read_text(lines(line, "", ONE, "Free kick", "Free space"))
    assert (words.phrases, words.free) == ([*ONE, "Free kick"], "Credits")


def test_phrases_that_look_like_something_else_survive():
    odd = [
        "[laughs]",
        "Learning C#",
        "-5 degrees",
        "1,000 likes",
        ":pog:",
        "10: the time",
        "Total chaos",
    ]
    assert read_text(lines(odd[:4], ONE, odd[4:]))[0].phrases == [*odd[:4], *ONE, *odd[4:]]
    assert read_text(lines(f"# {p} in C#" for p in ONE))[0].phrases == [f"{p} in C#" for p in ONE]
    edited = ["Phrases", "- a dash", "Wait for it:", *ONE]
    assert read_lines(lines(edited)).phrases == edited


@pytest.mark.parametrize(
    "first",
    [
        ["Penalty", "Goal"],
        ["Goal"],
        ["The boss says:"],
        ["Film night bingo"],
        ["28"],
        ["Oh", "Words"],
    ],
)
@pytest.mark.parametrize("last", ["Count", "Sum 41"])
def test_what_may_be_a_phrase_is_kept(first, last):
    assert read_text(lines(first, ONE, last))[0].phrases == [*first, *ONE, last]


@pytest.mark.parametrize("form", ["2 x {0} ||{0}||", "{0} goals"])
def test_spoilers_and_amounts_are_part_of_a_phrase(form):
    phrases = [form.format(n) for n in range(1, 13)]
    assert [words.phrases for words in read_text(lines(phrases))] == [phrases]


def test_a_heading_word_inside_a_table_costs_no_row():
    left = [*ONE[:3], "Word", *ONE[3:9]]
    assert read_text(lines(f"{a}\t{b}" for a, b in zip(left, TWO, strict=False)))[0].phrases == left


def test_a_refusal_names_what_was_dropped():
    with pytest.raises(RuleError, match=r"I read 8.*I dropped `Phrases` \(a heading\)"):
        read_text(lines("Phrases", ONE[:8]))


ODD = [
    "Phrases",
    "Free",
    "FREE: x",
    "\\Free",
    "\\o/",
    "DROPPED (a): b",
    "<table>",
    '["a"',
    "```",
    "sep=;",
]


@settings(max_examples=60)
@given(
    st.permutations(ODD), st.integers(0, 3), st.sampled_from(["{}", "- {}", "{},1", '"{}"', "{};"])
)
def test_a_list_that_we_wrote_reads_back_unchanged(odd, how_many, form):
    words = WordList("", [*odd[:how_many], *map(form.format, ONE), "Total: 3"][:33], "*Tea*")
    for again in (*read_file(as_file(words)), read_lines(words.as_text())):
        assert (again.phrases, again.free) == (words.phrases, words.free)


def test_columns_are_limited():
    assert len(tables.tables_in_file(b"a," * 999 + b"a")[0].rows[0]) == 1000
    with pytest.raises(RuleError, match="up to 1,000 columns"):
        read_file(b"a," * 1000 + b"a")


def test_a_table_keeps_every_cell_whole():
    rows = [["Task", "Points"], ["long " * 99 + "task", "1"], ["Total", "1"]]
    for raw in (xlsx({"Board": rows}), lines(map(",".join, rows)).replace(",", "\t").encode()):
        assert tables.tables_in_file(raw)[0].rows == rows


def test_greek_from_excel():
    verbs = ["γελάει δυνατά", "αργεί πάλι", "τραγουδάει", "φεύγει νωρίς"]
    phrases = [
        f"{who} {verb}" for who in ("Ο οικοδεσπότης", "Η γειτόνισσα", "Ο σκύλος") for verb in verbs
    ]
    assert read_file("\r\n".join(phrases).encode("cp1253"))[0].phrases == phrases


def test_columns_with_no_headings_are_offered_apart_and_together():
    found = read_text(lines(f"{a},{b}" for a, b in zip(ONE, TWO, strict=True)))
    assert [(w.name, len(w.phrases)) for w in found] == [
        ("Column 1", 30),
        ("Column 2", 30),
        ("All columns", 60),
    ]


def xlsx(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def xls(sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                sheet.write(r, c, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(cells := table.TableRow())
            for value in row:
                cells.addElement(cell := table.TableCell(valuetype="string"))
                cell.addElement(text.P(text=str(value)))
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_each_sheet_of_a_workbook_is_a_choice(save):
    film = [["No.", "Moment"], *([n, p] for n, p in enumerate(ONE))]
    found = read_file(save({"Film": film, "Notes": [["Have fun"]], "Sport": [[p] for p in TWO]}))
    assert [(words.name, words.phrases) for words in found] == [("Film", ONE), ("Sport", TWO)]


def test_a_small_file_that_asks_for_a_great_deal_is_refused():
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 50_000_000)
    far = openpyxl.Workbook()
    far.active["A1"] = far.active["XFD1048576"] = "corner"
    far.save(sparse := io.BytesIO())
    for raw, cause in (
        (bomb.getvalue(), "unpacks to more than 10 MB"),
        (sparse.getvalue(), "50,000 cells"),
        (b"PK\x03\x04" + bytes(2**20), "workbook 1 MB"),
        (b"- [[[[[[[[\n" * 1000, "6,000 lines and formatting marks"),
        (b"[" * 200_000, "nested more than 20"),
        (b'["one", "two",\n]', "line [12] is not"),
    ):
        with pytest.raises(RuleError, match=cause):
            read_file(raw)


SAMPLES = [(LISTS / name).read_bytes() for name in EXPECTED if not name.endswith(".xlsx")]
MARKS = st.text('[]{}":,;|#-*\t\r\n 1.aé', max_size=80).map(str.encode)


def test_any_bytes_give_a_list_a_question_or_a_clear_refusal(monkeypatch):
    monkeypatch.setattr(decoding, "guess_in_worker", decoding.guess)  # or it takes minutes
    answers = set()

    @settings(max_examples=600)
    @given(st.sampled_from([b"", *SAMPLES]), st.binary(max_size=80) | MARKS, st.integers(0, 900))
    def check(sample, noise, at):
        try:
            found = read_file(sample[:at] + noise + sample[at:])
        except RuleError as error:
            remedies = "one phrase on each line", "Send just the list", "save it as .csv"
            assert any(remedy in str(error) for remedy in remedies)
            answers.add("refusal")
        else:
            answers.add("list" if len(found) == 1 else "question")
            for words in found:
                assert 9 <= len(set(words.phrases)) == len(words.phrases) <= 500
                assert all(0 < len(p) <= 100 and "\n" not in p for p in words.phrases)

    check()
    assert answers == {"list", "question", "refusal"}


@pytest.mark.parametrize(
    ("spellings", "minutes"),
    [
        ("90 min|90m|1.5 hours|1,5h|1h30|1 hour and 30 minutes|1h 30m| 90 Minutes ", 90),
        ("3 days|3d|72h|three days|for 3 days", 3 * 1440),
        ("2w|2 weeks|a fortnight", 14 * 1440),
        ("30 days|1 month", 30 * 1440),
        ("half an hour", 30),
    ],
)
def test_how_long_a_game_lasts(spellings, minutes):
    assert {parse_lasts(typed, 0, Typist()).roughly for typed in spellings.split("|")} == {
        minutes * 60
    }


@pytest.mark.parametrize(
    "typed", ["90", "", "31 days", "0 min", "-3d", "soon", "1:30", "9" * 6000 + "d"]
)
def test_a_length_that_will_not_do_is_refused_with_one_that_will(typed):
    with pytest.raises(RuleError, match="`3 days`"):
        parse_lasts(typed, 0, Typist())


@pytest.mark.parametrize("weight", ["n/a", "NaN", "#REF!", "about 2"])
@pytest.mark.parametrize("numbered", [True, False])
def test_a_first_row_with_a_bad_number_is_no_heading(weight, numbered):
    phrases = [f"Cup {letter}" for letter in "ABCDEFGHIJKL"]
    rows = [["No", "Phrase", "Weight"], *([str(n), p, "2"] for n, p in enumerate(phrases, 1))]
    rows[1][2] = weight
    (found,) = read_file("\n".join(",".join(row[not numbered :]) for row in rows).encode())
    assert found.phrases == phrases
