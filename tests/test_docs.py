"""The docs name only files, headings and Python names that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
FOLDERS = ("bot", "cogs", "data", "docs", "tests", "tools", ".ci")
MADE_BY_THE_READER = {"bot/rules/casino/spinner.py", "cogs/spinner.py", "bot/language/it.po"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_path_exists(page):
    folders = "|".join(map(re.escape, FOLDERS))
    paths = re.findall(rf"(?<![\w/.-])(?:{folders})/[\w/.-]*\w", page.read_text("utf-8"))
    missing = {path for path in paths if not (ROOT / path).exists()}
    assert missing - MADE_BY_THE_READER == set()


@each_page
def test_every_python_file_named_without_its_folder_exists(page):
    files = {file.name for folder in FOLDERS for file in (ROOT / folder).rglob("*.py")}
    assert set(re.findall(r"`(\w+\.py)`", prose(page))) - files == set()


@each_page
def test_every_relative_link_resolves(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    index = prose(ROOT / "README.md").partition("## Documentation")[2]
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in index] == []


@pytest.mark.parametrize("name", ["adding-a-game.md", "using-the-rules.md"])
def test_every_name_that_an_example_imports_is_promised_to_stay(name):
    promises = prose(ROOT / "docs/architecture.md").partition("## What stays stable")[2]
    example = (ROOT / "docs" / name).read_text("utf-8")
    imports = re.findall(r"from (bot[\w.]*) import (.*)", example)
    assert imports
    for module, names in imports:
        if not module.endswith(".spinner"):
            (row,) = [line for line in promises.splitlines() if line.startswith(f"| `{module}`")]
            assert set(names.split(", ")) <= set(re.findall(r"`(\w+)`", row)), module
