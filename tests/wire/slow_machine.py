"""`bingohall` on a machine where storing the first taps takes `SLOW_SECONDS`."""

import os
import runpy
import time

from bot.services.bingo import cards

daub, delays = cards.daub, [float(os.environ["SLOW_SECONDS"])]


def slow_daub(*arguments):
    if delays:
        time.sleep(delays.pop())
    return daub(*arguments)


if __name__ == "__main__":
    cards.daub = slow_daub
    runpy.run_module("tests.wire.launcher", run_name="__main__")
