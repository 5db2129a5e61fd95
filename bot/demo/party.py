"""A watch party, in which the made-up players write the squares and make the calls."""

import random

import discord

from bot.demo.crowd import WORDS, Crowd, buttons, offering, press
from bot.demo.simulator import actions
from bot.services.collecting import MOST_EACH

_SAW_IT = "saw-it"
_SECONDS_BETWEEN_SIGHTINGS = 12


class Party:
    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd
        self._backed: set[tuple[int, int]] = set()  # each report's message, and who pressed it
        self._next_sighting = 0.0

    async def collect(self) -> None:
        """Have everyone suggest squares. The host writes whatever the others leave."""
        crowd, phrases = self._crowd, WORDS.read_text(encoding="utf-8").splitlines()
        await crowd.host.slash(crowd.channel, "words collect", name="Film night")
        post = offering(crowd.channel, "collect-suggest")
        assert post
        for robot in reversed(crowd.robots):
            share = len(phrases) if robot.member is crowd.host else MOST_EACH
            form = await robot.member.click(post, label=actions(post)["collect-suggest"])
            await robot.member.submit_modal(form, {"phrases": "\n".join(phrases[:share])})
            del phrases[:share]

    async def open(self) -> None:
        """Have the host open the game, unless somebody has."""
        crowd = self._crowd
        post = offering(crowd.channel, "collect-review")
        if post and not offering(crowd.channel, "join"):
            view = (await crowd.host.click(post, label=actions(post)["collect-review"])).response
            assert view
            await crowd.host.click(view, label=actions(view.message)["collect-open"])

    async def watch(self) -> None:
        """Have one player back the newest report, or now and then tap an uncalled square."""
        crowd, now = self._crowd, self._crowd.env.now().timestamp()
        if now < self._next_sighting:
            return
        report = offering(crowd.channel, _SAW_IT)
        for robot in crowd.robots:
            if report and (report.id, robot.member.id) not in self._backed:
                self._backed.add((report.id, robot.member.id))
                await press(robot.member, report, _SAW_IT)
                self._next_sighting = now + 2
                return
        self._next_sighting = now + _SECONDS_BETWEEN_SIGHTINGS
        if offering(crowd.channel, "start"):
            return
        robot = random.choice(crowd.robots[1:])  # the host's tap would need no backing
        squares = [
            (card, each.label)
            for card in robot.hand()
            for each in buttons(card)
            if (each.custom_id or "").startswith("daub:")
            and each.style is discord.ButtonStyle.secondary
            and not each.disabled
        ]
        if squares:
            card, label = random.choice(squares)
            await robot.member.user.click(card, label=label)
            self._next_sighting = now + 2
            if not offering(crowd.channel, _SAW_IT):
                self._next_sighting = now + _SECONDS_BETWEEN_SIGHTINGS
