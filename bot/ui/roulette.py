"""A player's bets at a shared wheel, in words."""

from bot.language import _
from bot.services.casino.shared.wheel import MyBets
from bot.ui.chips import balance_line, staked
from bot.ui.text import from_now, lines, signed, some_of


def my_bets_text(mine: MyBets) -> str:
    bets = [staked(bet.title, chips) for bet, chips in mine.hand.bets.items()]
    last = mine.hand.last
    return lines(
        _(
            "You have {bets}. Spin: {when}.",
            bets=some_of(bets, 1500),
            when=from_now(mine.spins_at),
        )
        if bets
        else _("You have no bet on this table. Press a button, or type `/roulette bet: red`."),
        _("Your last spin: **{net}**", net=signed(last.net)) if last and last.net else "",
        "" if mine.balance is None else balance_line(mine.balance),
    )
