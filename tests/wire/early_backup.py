"""`bingohall`, without the minute that it waits before its first backup."""

import runpy

from bot.cli import process

if __name__ == "__main__":
    process._FIRST_SECONDS = 0
    runpy.run_module("tests.wire.launcher", run_name="__main__")
