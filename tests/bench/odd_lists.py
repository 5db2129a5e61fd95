"""This part compares the processor time of oddly shaped lists with a plain one of the same size."""

import json
import time
from contextlib import suppress

from bot.reading.word_lists import read_file
from bot.rules.errors import RuleError

SIZE = 80_000


def _filled(line, head=""):
    """Return a file of SIZE bytes. Each `@` in a line becomes the line's number."""
    lines = (line.replace("@", str(n)) for n in range(SIZE // len(line) + 1))
    return (head + "".join(lines))[:SIZE].encode()


def _shapes():
    keys = [{f"key {n}": "x"} for n in range(SIZE // 19)]
    return {
        "one wide row": _filled("a,"),
        "a wide row on top": _filled("Phrase @,a\n", "ab," * 20_000 + "\n"),
        "a row at the limit": _filled("The host drops cup @,a\n", "ab," * 999 + "\n"),
        "a wide table": _filled("Some phrase," * 900 + "@\n"),
        "one long word": _filled("a"),
        "long numbers": _filled("Cup @," + "1" * 8_000 + "x\n"),
        "totals": _filled("Total: @ phrases\n"),
        "quotation marks": _filled('"The host drops cup @\n'),
        "brackets": _filled("- " + "[a" * 900 + "\n"),
        "a Markdown table": _filled("|@|a|b|c|\n", "|a|b|c|d|\n|-|-|-|-|\n"),
        "bullets": _filled("- The host drops cup @\n"),
        "spaces": _filled(" ", "x"),
        "a key for each object": json.dumps(keys).encode(),
    }


def _cost(raw):
    started = time.process_time()
    with suppress(RuleError):
        read_file(raw)
    return time.process_time() - started


async def measure():
    plain = min(_cost(_filled("The host drops cup @\n")) for _ in range(3))
    worst = max(min(_cost(raw) for _ in range(3)) for raw in _shapes().values())
    return {"odd_list_vs_plain": worst / plain}
