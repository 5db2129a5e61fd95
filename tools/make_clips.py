"""Make the spoken calls in bot/voice/clips, and check each with a speech recogniser.

docs/voice.md says what to install. Piper is GPL, so the bot itself never imports it.
"""

import argparse
import io
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from transformers import logging, pipeline

from bot.rules.bingo.layouts import LAYOUTS

CLIPS = Path(__file__).parents[1] / "bot/voice/clips"
MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
LONGEST = 2.8  # seconds, so that a clip ends before the next call at the quickest pace
TAKES = 12

SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
# Words that sound exactly like a letter or a digit, since a recogniser has to pick a spelling.
SAME_SOUND = {"be": "b", "bee": "b", "eye": "i", "aye": "i", "en": "n", "gee": "g", "oh": "o"}
SAME_SOUND |= {"won": "one", "to": "two", "too": "two", "for": "four", "ate": "eight"}


class Line(NamedTuple):
    name: str
    text: str


def in_words(number: int) -> str:
    tens, ones = divmod(number, 10)
    if number < 20:
        return SMALL[number]
    return f"{TENS[tens - 2]} {SMALL[ones]}" if ones else TENS[tens - 2]


def script() -> Iterator[Line]:
    """Yield the lines to speak. Teens and tens repeat their digits, to tell fifteen from fifty."""
    yield Line("claim", "Bingo has been called!")
    balls = {each.ball_name(n): n for each in LAYOUTS.values() for n in range(1, each.balls + 1)}
    for name, ball in balls.items():
        lead = f"Under the {name[0]}" if name[0].isalpha() else "Number"
        between = " and " if ball == 13 else " "  # Whisper takes 13 1 3 for the start of a loop
        digits = between.join(SMALL[int(digit)] for digit in str(ball))
        unsure = 12 < ball < 20 or (ball > 20 and ball % 10 == 0)
        yield Line(name, f"{lead} {in_words(ball)}" + (f", {digits}." if unsure else "."))


def gist(text: str) -> str:
    """Normalise a transcript, so that 'B fifteen, one five' equals 'B15, 1-5'."""
    words = [SAME_SOUND.get(word, word) for word in re.findall(r"[a-z]+|\d+", text.lower())]
    parts = []
    for word, *following in zip(words, [*words[1:], ""], [*words[2:], "", ""], strict=False):
        if word in TENS:  # in 'fifty five zero', the five is not part of the fifty
            compound = following[0] in SMALL[1:10] and following[1] != "zero"
            parts.append(str(TENS.index(word) + 2) + ("" if compound else "0"))
        else:
            parts.append(str(SMALL.index(word)) if word in SMALL else word)
    return "".join(parts).replace("the0", "theo")  # O72 is often written 072


def heard_rightly(line: Line, heard: str) -> bool:
    return gist(heard) == gist(line.text)


def speak(voice: PiperVoice, text: str) -> tuple[bytes, float]:
    """Return a clip and its length. Discord takes Ogg Opus in 20 ms packets of 48 kHz stereo."""
    chunks = list(voice.synthesize(text, SynthesisConfig(length_scale=0.95, volume=0.8)))
    samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.sample_rate, file = chunks[0].sample_rate, io.BytesIO()
    with av.open(file, "w", format="ogg") as ogg:
        stream = ogg.add_stream("libopus", 48_000, {"frame_duration": "20"}, layout="stereo")
        stream.bit_rate = 28_000
        ogg.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue(), len(samples) / frame.sample_rate


def recogniser(model: str) -> Callable[[bytes], str]:
    """Return a function that transcribes a finished file, with no hint of what to expect."""
    logging.set_verbosity_error()
    listen: Any = pipeline("automatic-speech-recognition", model)
    hints = {"language": "en", "max_new_tokens": 24} if "whisper" in model else {}

    def hear(clip: bytes) -> str:
        resampler = av.AudioResampler("flt", "mono", 16_000)
        with av.open(io.BytesIO(clip)) as ogg:
            frames = [part for frame in ogg.decode(audio=0) for part in resampler.resample(frame)]
        samples = np.concatenate([frame.to_ndarray()[0] for frame in frames])
        return str(listen(np.pad(samples, 4_000), generate_kwargs=hints)["text"]).strip()

    return hear


def make(lines: list[Line], hear: Callable[[bytes], str]) -> bool:
    files = (hf_hub_download("rhasspy/piper-voices", MODEL + end) for end in ("", ".json"))
    voice, takes = PiperVoice.load(*files), []
    for line in lines:
        for take in range(1, TAKES + 1):  # Piper never says a thing the same way twice
            clip, seconds = speak(voice, line.text)
            heard = hear(clip) if seconds <= LONGEST else "(too long)"
            print(f"{line.name}, take {take}: {heard}", flush=True)
            if heard_rightly(line, heard):
                (CLIPS / f"{line.name}.opus").write_bytes(clip)
                takes.append(take)
                break
        else:
            print(f"{line.name} was never heard rightly, and has not been made", flush=True)
    print(
        f"Of {len(lines)}, {takes.count(1)} were heard rightly at once, and {len(takes)} in the end"
    )
    return len(takes) == len(lines)


def check(lines: list[Line], hear: Callable[[bytes], str]) -> bool:
    right = 0
    for line in lines:
        heard = hear((CLIPS / f"{line.name}.opus").read_bytes())
        right += heard_rightly(line, heard)
        if not heard_rightly(line, heard):
            print(f"{line.name}: {heard}", flush=True)
    print(f"{right} of {len(lines)} were heard rightly")
    return right == len(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these clips, such as B15 or 50")
    parser.add_argument("--check", action="store_true", help="only listen to the stored clips")
    parser.add_argument("--recogniser", default="openai/whisper-small")
    asked = parser.parse_args()
    lines = [line for line in script() if line.name in asked.names or not asked.names]
    hear = recogniser(asked.recogniser)
    sys.exit(not (check if asked.check else make)(lines, hear))


if __name__ == "__main__":
    main()
