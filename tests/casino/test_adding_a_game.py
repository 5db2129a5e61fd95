import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

import cogs
from bot import catalog
from tests.support.hall import refused, said

PAGE = Path(__file__).parents[2] / "docs/adding-a-game.md"


@pytest.fixture
def spinner(monkeypatch, tmp_path):
    """The page's two files and its catalog entry, and nothing else."""
    rules, cog, entry = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    (tmp_path / "spinner.py").write_text(cog, encoding="utf-8")
    monkeypatch.setattr(cogs, "__path__", [*cogs.__path__, str(tmp_path)])
    module = ModuleType("bot.rules.casino.spinner")
    exec(rules, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    imports, line = entry.strip().split("\n\n")
    names = dict(vars(catalog))
    exec(imports, names)
    monkeypatch.setitem(catalog.CASINO, *eval(f"{{{line}}}", names).popitem())
    for name in ("odds", "records"):  # their choices of game are made on import
        monkeypatch.delitem(sys.modules, f"cogs.{name}", raising=False)
    yield
    for name in ("odds", "records", "spinner"):
        del sys.modules[f"cogs.{name}"]


async def test_the_example_in_the_docs_plays(spinner, hall, luck):
    luck.next("blue", "red", "red")
    assert "## Blue" in said(await hall.type(hall.host, "spinner"))
    assert "not on the spinner" in refused(await hall.type(hall.host, "spinner", colour="pink"))
    await hall.type(hall.host, "spinner", colour="Red", stake="10")
    await hall.press(hall.host, "Again")
    assert await hall.balance(hall.host) == 1040
    assert "`/spinner`" in said(await hall.type(hall.host, "help"))
    assert "red: pays 2:1" in said(await hall.type(hall.host, "odds", game="spinner"))
    assert "+40 chips" in said(await hall.type(hall.host, "leaderboard", game="spinner"))
