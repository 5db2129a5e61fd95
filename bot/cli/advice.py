"""What `bingohall doctor` tells a host to install, for the system that it is on."""

import platform
import shutil
import sys


def for_fonts(debian_package: str) -> str:
    shaping = debian_package == "libfribidi0"
    match platform.system():
        case "Windows" if shaping:
            return "Put fribidi.dll in a folder on the PATH."
        case "Windows":
            return "Add the supplemental fonts in Settings, under Optional features."
        case "Darwin":
            return "Run: brew install fribidi" if shaping else "Restore the fonts in Font Book."
    if shutil.which("apt-get"):
        return f"Run: sudo apt-get install {debian_package}"
    return f"Install your system's package for what Debian calls {debian_package}."


def for_voice() -> str:
    how = f'In the bot\'s folder, run: "{sys.executable}" -m pip install ".[voice]"'
    return f"It takes Python 3.14 or older. {how}" if platform.system() == "Windows" else how
