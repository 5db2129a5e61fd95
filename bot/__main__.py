"""`python -m bot` runs the bot. With arguments, it is the `bingohall` command."""

import sys

from bot.cli import main

if __name__ == "__main__":
    main(sys.argv[1:] or ["run"], prog_name="python -m bot")
