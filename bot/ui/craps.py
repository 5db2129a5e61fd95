"""Craps in words and forms, for a player's own table and a shared one alike."""

from functools import cache

import discord

from bot.reading.craps import EVERY_BET
from bot.rules.casino.craps_bets import BOXES, CrapsBet, Kind
from bot.rules.casino.craps_table import CrapsTable, Settled
from bot.rules.casino.craps_terms import terms, unit
from bot.rules.casino.odds import craps_odds
from bot.rules.errors import RuleError
from bot.rules.text import count
from bot.services.casino.craps import Session
from bot.ui.screen import Control, answers, ask, button, field, picker
from bot.ui.text import lines, some_of

_MENUS = {
    "main": "Pick bets",
    "side": "Or buy, lay and one-roll bets",
    "hop": "Or hop: name both dice",
}
_ONE_ROLL_KINDS = (
    Kind.ANY_SEVEN,
    Kind.ANY_CRAPS,
    Kind.TWO,
    Kind.THREE,
    Kind.YO,
    Kind.TWELVE,
    Kind.HORN,
)


def bet_name(bet: CrapsBet, chips: int) -> str:
    return f"{chips:,} on **{bet.name}**" if chips else f"**{bet.name}** for fun"


def _outcome(settled: Settled) -> str:
    bet, rate = bet_name(settled.bet, settled.stake), settled.rate
    if rate <= 0:
        return f"❌ {bet} loses" if rate else f"↩️ {bet} is returned"
    stays = ", and stays up" if settled.stays else ""
    if settled.stake and not settled.profit:
        return f"↩️ {bet} comes in, but earns less than a chip: you keep the stake"
    prize = f" {settled.profit:,}" if settled.stake else ""
    return f"✅ {bet} **wins{prize}** at {rate.numerator}:{rate.denominator}{stays}"


def _rounding(table: CrapsTable, bet: CrapsBet) -> str:
    stake, step = table.bets.get(bet, 0), unit(bet)
    if not stake % step:
        return ""
    return (
        f"-# A win on {stake:,} on {bet.name} is rounded down. Multiples of {step} pay in full: "
        f"add {-stake % step} to make {stake + -stake % step:,}."
    )


def bets_text(session: Session) -> str:
    """What has just happened to a player's bets, what is at stake, and what decides it."""
    table = session.table
    standing = [
        f"• {bet_name(bet, chips)}: {terms(bet, table.comes_out(bet))}"
        for bet, chips in table.bets.items()
    ]
    shaved = [note for bet in dict(session.placed) if (note := _rounding(table, bet))]
    return lines(
        some_of([_outcome(settled) for settled in session.settled], 550, "\n"),
        f"Took down {count(session.taken_down, 'chip')}." if session.taken_down else "",
        "On the table:" if standing else "",
        some_of(standing, 750, "\n"),
        some_of(shaved, 240, "\n"),
    )


def working_controls(table: CrapsTable, action: str, *arguments: int) -> list[Control]:
    if table.point is not None or not any(bet.kind in BOXES for bet in table.bets):
        return []
    label = f"Turn bets {'off' if table.working else 'on'}"
    return [button(label, action, *arguments, int(not table.working))]


@cache
def _offer(bet: CrapsBet) -> tuple[str, str, str]:
    """What it pays goes in the label, since a description is short."""
    return (
        bet.name,
        f"{bet.name} · pays {craps_odds(bet).pays}",
        terms(bet).split(";")[0].capitalize(),
    )


def _menu_of(bet: CrapsBet) -> str:
    if bet.kind in (Kind.BUY, Kind.LAY, *_ONE_ROLL_KINDS):
        return "side"
    return "hop" if bet.kind is Kind.HOP else "main"


async def ask_for_bets(interaction: discord.Interaction, table: CrapsTable, form_id: str) -> None:
    legal = table.legal(EVERY_BET)
    menus = [
        picker(name, label, [_offer(bet) for bet in legal if _menu_of(bet) == name], 10)
        for name, label in _MENUS.items()
    ]
    typed = field(
        "bet", "Or type them", placeholder="field, place 6", required=False, max_length=200
    )
    stake = field(
        "stake",
        "Stake on each bet, or none for fun",
        placeholder="50, half or max",
        required=False,
        max_length=40,
    )
    await ask(interaction, "Add a bet", form_id, stake, *menus, typed)


def bets_asked_for(interaction: discord.Interaction) -> tuple[str, str | None]:
    """The bets and the stake in that form."""
    typed = answers(interaction)
    bets = ",".join(text for name in (*_MENUS, "bet") if (text := typed.get(name, "").strip()))
    if not bets:
        raise RuleError("No bet was picked. Press **Add bet**, and pick or type one.")
    return bets, typed.get("stake", "").strip() or None


async def ask_which_to_take(
    interaction: discord.Interaction, table: CrapsTable, form_id: str
) -> None:
    if not table.removable:
        raise RuleError("You have no bet that can come down. A line bet that has its point stays.")
    options = [(b.name, b.name, count(table.bets[b], "chip")) for b in table.removable]
    await ask(interaction, "Take down", form_id, picker("bets", "Which bets", options))


def bets_to_take(interaction: discord.Interaction) -> list[str]:
    if not (picked := answers(interaction).get("bets")):
        raise RuleError("No bet was picked, so they all stay up.")
    return picked.split(",")
