"""`bingohall`, without the minute that it waits before its first backup."""

import runpy

from bot.cli import backing_up

if __name__ == "__main__":
    backing_up._FIRST_SECONDS = 0
    runpy.run_module("tests.wire.launcher", run_name="__main__")
