"""Made-up teams play a challenge, and their host judges what nobody else does."""

import random
from io import BytesIO

import discord
from PIL import Image, ImageDraw

from bot.demo.crowd import Crowd, press
from bot.demo.simulator import actions

_TEAMS = ("Gulls", "Terns", "Puffins")
_TASKS = (
    "Watch a sunrise",
    "Bake some bread",
    "Spot a heron",
    "Climb a hill",
    "Finish a book",
    "Draw your street",
    "Swim outdoors",
    "Find a fossil",
    "Fly a kite",
)


def _photo(caption: str, colour: int) -> tuple[str, bytes]:
    picture, file = Image.new("RGB", (360, 120), f"hsl({colour}, 45%, 35%)"), BytesIO()
    ImageDraw.Draw(picture).text((180, 60), caption, anchor="mm", align="center", font_size=24)
    picture.save(file, "PNG")
    return "photo.png", file.getvalue()


class Rivals:
    def __init__(self, crowd: Crowd) -> None:
        self.crowd = crowd
        self.review = crowd.guild.create_text_channel("proofs")
        self._players = [robot.member for robot in crowd.robots[1:]]
        self._rng = random.Random(1)
        orders = [self._rng.sample(_TASKS, len(_TASKS)) for _ in self._players]
        turns = [zip(self._players, tasks, strict=True) for tasks in zip(*orders, strict=True)]
        self.to_do = [each for turn in turns for each in turn][:-8]  # nobody fills the board

    async def open(self) -> None:
        host, channel = self.crowd.host, self.crowd.channel
        await host.slash(
            channel,
            "challenge open",
            board=("tasks.txt", "\n".join(_TASKS).encode()),
            title="A week outdoors",
            teams=", ".join(_TEAMS),
            review=self.review,
            lasts="7d",
            line_bonus=3,
        )
        for player in self._players:
            await press(player, channel.history()[-1], "challenge-join")
            await press(player, channel.history(viewer=player)[-1], "challenge-any-team")
        await host.slash(channel, "challenge start")

    async def send_proof(self) -> None:
        player, task = self.to_do.pop(0)
        photo = _photo(f"A made-up photo:\n{task}", self._rng.randrange(360))
        await player.slash(self.crowd.channel, "challenge submit", square=task, proof=photo)

    def waiting(self) -> list[discord.Message]:
        return [post for post in self.review.history() if "challenge-approve" in actions(post)]

    async def approve(self, post: discord.Message) -> None:
        await press(self.crowd.host, post, "challenge-approve")

    async def reject(self, post: discord.Message, reason: str) -> None:
        host = self.crowd.host
        form = await host.click(post, label=actions(post)["challenge-reject"])
        await host.submit_modal(form, {"reason": reason})

    async def end(self) -> None:
        host, channel = self.crowd.host, self.crowd.channel
        await host.slash(channel, "challenge end")
        await press(host, channel.history(viewer=host)[-1], "answer")
