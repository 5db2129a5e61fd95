"""What players do: join, look, daub and claim."""

import discord
from discord import ButtonStyle, app_commands

from bot.client import HallBot
from bot.rules.text import count
from bot.services.background import Batcher
from bot.services.hall import cards, claims, seating
from bot.services.hall import round as stored
from bot.services.hall.cards import CardKey, CardView, Tap
from bot.services.hall.claims import Verdict
from bot.services.hall.round import NoGameError
from bot.ui.cog import HallCog, action, answered
from bot.ui.screen import Screen, button, reply, update
from bot.ui.text import plain
from cogs.bingo.card_screen import card_screen
from cogs.bingo.channel_screens import board_screen
from cogs.bingo.floor import Floor

_GAMES_NAMED = 5


def _verdict(verdict: Verdict) -> str:
    round_, until = verdict.round, f"<t:{int(verdict.wait_until) + 1}:R>"
    pattern = f"**{plain(round_.pattern.name)}**"
    if verdict.waiting:
        return f"After those false claims you have to wait. You can claim again {until}."
    if not verdict.missing:
        return (
            f"🎉 **Bingo!** Your card has {pattern} in <#{round_.channel_id}>. The result comes "
            "in a few seconds, and everyone who claims by then shares the win."
        )
    text = f"Not yet: your best card is missing {count(verdict.missing, 'cell')} for {pattern}."
    if verdict.undaubed:
        text += " In this game only daubed cells count, so check your daubs."
    if verdict.wait_until:
        text += f" That costs a {claims.WAIT} second wait: you can claim again {until}."
    return text


async def _offer_a_game(interaction: discord.Interaction) -> None:
    offer = button("Open a game", "open", style=ButtonStyle.primary)
    await reply(interaction, Screen("There is no bingo game here. Shall we open one?", [offer]))


class Bingo(HallCog):
    def __init__(self, bot: HallBot, floor: Floor) -> None:
        super().__init__(bot)
        self._floor = floor
        self._taps: Batcher[Tap, CardView] = Batcher(
            lambda taps: self.db.write(cards.daub, taps), self.tasks
        )

    @app_commands.command(description="Claim a win. With no game here, open one")
    @answered
    async def bingo(self, interaction: discord.Interaction) -> None:
        try:
            await self.claim(interaction, None)
        except NoGameError:
            await _offer_a_game(interaction)

    @action("claim")
    async def claim(self, interaction: discord.Interaction, round_id: int | None) -> None:
        verdicts = await self.act(interaction, claims.claim, round_id)
        if not verdicts[0].missing:
            self._floor.caller.poke()
        await reply(interaction, "\n".join(map(_verdict, verdicts[:_GAMES_NAMED])))

    @app_commands.command(description="Join this channel's game, or see your card again")
    @answered
    async def card(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id is None:
            await self._cards_in_dm(interaction)
            return
        try:
            round_id = await self.db.read(stored.in_channel, interaction.channel_id or 0)
        except NoGameError:
            await _offer_a_game(interaction)
        else:
            await self.my_card(interaction, round_id)

    async def _cards_in_dm(self, interaction: discord.Interaction) -> None:
        for round_id in (await self.db.read(cards.games_of, interaction.user.id))[-_GAMES_NAMED:]:
            views = await self.act(interaction, cards.pick_up, round_id)
            await self._floor.dealer.show(interaction, views)

    @action("card")
    async def my_card(self, interaction: discord.Interaction, round_id: int) -> None:
        if views := await self.act(interaction, cards.pick_up, round_id):
            await self._floor.dealer.show(interaction, views)
        elif buyin := await self.db.read(seating.price, round_id, interaction.user.id):
            text = f"This game has a pot. **Join** costs {count(buyin, 'chip')} and sends a DM."
            join = button("Join", "join", round_id, style=ButtonStyle.success)
            await reply(interaction, Screen(text, [join]))
        else:
            await self.join(interaction, round_id, show=True)

    @action("join")
    async def join(
        self, interaction: discord.Interaction, round_id: int, show: bool = False
    ) -> None:
        seat = await self.act(interaction, seating.join, round_id)
        try:
            if show:
                key = CardKey(round_id, interaction.user.id, 0)
                views = await self.db.read(cards.look, [key])
                await self._floor.dealer.show(interaction, list(views.values()))
            else:
                paid = f" You paid {count(seat.paid, 'chip')} into the pot." if seat.paid else ""
                text = f"You're in!{paid} Your card is on its way by DM."
                text = text if seat.new else "You are already in this game."
                mine = button("My card", "card", round_id, style=ButtonStyle.primary)
                await reply(interaction, Screen(f"{text} **My card** shows it right here.", [mine]))
        finally:
            if seat.new:
                self._floor.changed(round_id)
                self.tasks.start(self._floor.dealer.deal(interaction, round_id, shown=show))

    @action("leave")
    async def leave(self, interaction: discord.Interaction, round_id: int) -> None:
        round_ = await self.act(interaction, seating.leave, round_id)
        self._floor.changed(round_id)
        text = "You have left the game. If you join again, you get the same card."
        if round_.options.buyin:
            in_lobby = round_.state is stored.State.LOBBY
            text += " Your buy-in is back." if in_lobby else " Your buy-in stays in the pot."
        await reply(interaction, text)

    @action("daub")
    async def daub(
        self, interaction: discord.Interaction, round_id: int, slot: int, cell: int
    ) -> None:
        key = CardKey(round_id, interaction.user.id, slot)
        with self._floor.live.tapping(interaction, key) as card:
            with self._floor.live.giving_way():
                view = await self._taps.submit(Tap(key, cell))
            card.picture = None  # unknown, should the reply fail
            await update(interaction, card_screen(view))
            card.shows(view)

    @action("board")
    async def board(self, interaction: discord.Interaction, round_id: int) -> None:
        await reply(interaction, board_screen(await self.db.read(stored.kept, round_id)))
