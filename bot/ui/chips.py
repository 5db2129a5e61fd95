"""Put stakes, bets and balances into words, for every game."""

import discord
from discord import app_commands

from bot.language import _, ngettext, say
from bot.reading.stakes import WORDS
from bot.rules.message import Value, mark, message
from bot.ui.screen import suggest
from bot.ui.text import signed

STAKE_HELP = mark("Chips to stake: 250, 1k, 25%, half, all or max. Leave it out to play for fun")
NO_CHIPS_IN_DM = message("-# Chips belong to servers, so here the games play without them.")


async def suggest_stakes(
    interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    # What was typed comes first, so that Enter never turns 5 into 50.
    own = [typed.strip()] if typed.strip() else []
    return suggest(typed, dict.fromkeys([*own, "10", "50", "100", "250", "25%", *map(say, WORDS)]))


def staked(bet: Value, chips: int) -> str:
    return (
        _("{chips} on **{bet}**", chips=chips, bet=bet)
        if chips
        else _("**{bet}** for fun", bet=bet)
    )


def won(bet: str, profit: int, odds: str) -> str:
    if profit:
        return _("✅ {bet} **wins {profit}** at {odds}", bet=bet, profit=profit, odds=odds)
    return _("✅ {bet} **wins** at {odds}", bet=bet, odds=odds)


def lost(bet: str) -> str:
    return _("❌ {bet} loses", bet=bet)


def balance_line(balance: int, net: int | None = None) -> str:
    text = ngettext("Balance **{n} chip**", "Balance **{n} chips**", balance)
    return text if net is None else _("Net **{net}**", net=signed(net)) + f" · {text}"
