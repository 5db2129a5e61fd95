import re
import sys
from pathlib import Path
from types import ModuleType

from tests.hall import refused, said

PAGE = Path(__file__).parents[2] / "docs/adding-a-game.md"


async def test_the_example_in_the_docs_plays(hall, luck, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    for name, source in zip(("bot.rules.casino.spinner", "cogs.spinner"), blocks, strict=True):
        monkeypatch.setitem(sys.modules, name, ModuleType(name))
        exec(source, vars(sys.modules[name]))
    await sys.modules["cogs.spinner"].setup(hall.env.bot)
    await hall.env.bot.tree.sync()

    luck.next("blue", "red", "red")
    assert "## Blue" in said(await hall.type(hall.host, "spinner"))
    assert "not on the spinner" in refused(await hall.type(hall.host, "spinner", colour="pink"))
    await hall.type(hall.host, "spinner", colour="Red", stake="10")
    await hall.press(hall.host, "Again")
    assert await hall.balance(hall.host) == 1040
