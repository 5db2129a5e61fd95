"""Load the faces that phrases are drawn in: the bot's own, and the machine's."""

from contextlib import suppress
from enum import IntEnum, auto
from functools import cache

import fontpkg
from PIL import ImageFont, features

from bot.render import paint

Face = ImageFont.FreeTypeFont

# Opening a face at a new size takes 30 ms, so letters are drawn at this one and scaled down.
DRAWN_AT = 72
# Pillow can join letters only if the machine has FriBiDi.
SHAPING = bool(features.check("raqm"))


class Script(IntEnum):
    LATIN = 0  # and Greek and Cyrillic
    ARABIC = auto()
    HEBREW = auto()
    DEVANAGARI = auto()
    THAI = auto()
    CHINESE = auto()
    JAPANESE = auto()
    KOREAN = auto()
    EMOJI = auto()


_PACKAGED = {
    Script.ARABIC: "Noto Sans Arabic",
    Script.HEBREW: "Heebo",
    Script.DEVANAGARI: "Noto Sans Devanagari",
    Script.THAI: "Noto Sans Thai",
}
# Linux's, then Windows's, then macOS's: a file that Pillow looks for, and which face in it.
_NOTO_CJK = "NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc"
_INSTALLED = {
    Script.CHINESE: [*((f, 2) for f in _NOTO_CJK), ("msyhbd.ttc", 0), ("Hiragino Sans GB.ttc", 0)],
    Script.JAPANESE: [
        *((f, 0) for f in _NOTO_CJK),
        ("YuGothB.ttc", 0),
        ("Hiragino Sans GB.ttc", 0),
    ],
    Script.KOREAN: [*((f, 1) for f in _NOTO_CJK), ("malgunbd.ttf", 0), ("AppleSDGothicNeo.ttc", 0)],
}
# Emoji fonts hold pictures of only some sizes.
_EMOJI = ("NotoColorEmoji.ttf", 109), ("seguiemj.ttf", 96), ("Apple Color Emoji.ttc", 96)


def _packaged(family: str) -> Face:
    found = ImageFont.truetype(str(fontpkg.path(family)), DRAWN_AT)
    wanted = {b"Weight": 650, b"Width": 85}
    found.set_variation_by_axes(
        [
            wanted.get(axis["name"] or b"", axis["default"] or 0)
            for axis in found.get_variation_axes()
        ]
    )
    return found


@cache
def face(script: Script) -> Face | None:
    """Return the face for a script, or None if this machine cannot draw it correctly."""
    if script is Script.LATIN:
        return paint.font(DRAWN_AT, 650, 75)
    if script in _PACKAGED:
        return _packaged(_PACKAGED[script]) if SHAPING else None
    installed = [(file, DRAWN_AT, index) for file, index in _INSTALLED.get(script, ())]
    for file, size, index in installed or [(file, size, 0) for file, size in _EMOJI]:
        with suppress(OSError):
            return ImageFont.truetype(file, size, index)
    return None


def needed_for(script: Script) -> tuple[str, str]:
    """Name what a machine needs to draw a script other than Latin, and its Debian package."""
    if script in _PACKAGED:
        return "FriBiDi", "libfribidi0"
    if script is Script.EMOJI:
        return "Noto Color Emoji", "fonts-noto-color-emoji"
    return "Noto Sans CJK", "fonts-noto-cjk"


def lacking() -> list[tuple[str, str]]:
    """List what this machine cannot draw, each with the Debian package that would mend it."""
    needs = (
        (SHAPING, "Arabic, Hebrew, Thai and Hindi", Script.ARABIC),
        (face(Script.EMOJI), "emoji", Script.EMOJI),
        (all(map(face, _INSTALLED)), "Chinese, Japanese and Korean", Script.CHINESE),
    )
    return [(what, needed_for(script)[1]) for has, what, script in needs if not has]
