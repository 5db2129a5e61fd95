"""`bingohall` that sheds no picture, however long a tap has waited."""

import math
import runpy

from cogs.bingo import daubs

if __name__ == "__main__":
    daubs._PICTURE_SECONDS = math.inf
    runpy.run_module("tests.wire.launcher", run_name="__main__")
