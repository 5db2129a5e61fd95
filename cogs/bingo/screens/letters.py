"""What one person is told: by DM, or in the channel if their DMs are closed."""

from collections.abc import Sequence

from bot.language import _, ngettext, say
from bot.rules.bingo.events import Ending, Letter
from bot.rules.bingo.round import Round
from bot.services.bingo.posting import OFFERS
from bot.services.bingo.seating import Seat
from bot.ui.places import TROUBLE
from bot.ui.screen import Screen
from bot.ui.text import lines, mentions, plain
from cogs.bingo.screens.controls import join_button, join_terms

MOST_PINGED = 50  # which fit in one message


def _offer(round_: Round, letter: Letter, seat: Seat) -> str:
    channel, buyin = f"<#{round_.channel_id}>", round_.options.buyin
    if letter is Letter.QUIET:
        text = _(
            "You have not played in {channel} for two rounds, so I did not deal you in again.",
            channel=channel,
        )
        return f"{text} {join_terms(round_)}"
    if seat is Seat.OWES:
        return ngettext(
            "The buy-in in {channel} is now {n} chip. **Join** pays the difference and keeps "
            "your seat.",
            "The buy-in in {channel} is now {n} chips. **Join** pays the difference and keeps "
            "your seat.",
            buyin,
            channel=channel,
        )
    return _("The next round is open in {channel}.", channel=channel) + f" {join_terms(round_)}"


def letter_screen(round_: Round, letter: Letter, seat: Seat) -> Screen:
    channel = f"<#{round_.channel_id}>"
    if letter is Letter.UNPAID:
        text = _(
            "The game in {channel} began at a buy-in that you had not paid, so you are "
            "unseated and your chips are back. `/card` there joins it.",
            channel=channel,
        )
    elif letter is Letter.KICKED:
        text = _(
            "The host has unseated you in {channel} for this night, and returned any buy-in.",
            channel=channel,
        )
    elif letter is Letter.LACKS_ROLE:
        text = _(
            "The game in {channel} is only for one role, so you have no seat, and any buy-in is "
            "back. You can watch, and `/card` there joins it if you have the role.",
            channel=channel,
        )
    elif seat is Seat.TAKEN:
        text = _("You joined the game in {channel}.", channel=channel)
    elif seat is Seat.CLOSED:
        text = _("The game in {channel} can no longer be joined.", channel=channel)
    else:
        return Screen(_offer(round_, letter, seat), [join_button(round_)])
    return Screen(text)


def open_letter_screen(round_: Round, letter: Letter, people: Sequence[int]) -> Screen | None:
    """Return a letter to several people at once, or None if it no longer holds."""
    in_force = round_.open_to_newcomers
    if letter is Letter.PRICE_UP:
        in_force = round_.options.buyin > 0 and not round_.started
    if not people or (letter in OFFERS and not in_force):
        return None
    screen = letter_screen(round_, letter, Seat.OWES if letter is Letter.PRICE_UP else Seat.FREE)
    pings = people[:MOST_PINGED]
    return Screen(lines(mentions(pings), screen.text), screen.controls, pings=pings)


def channel_lost_text(round_: Round) -> str:
    parts = [
        _(
            "I had to end your game in {channel} on {server}.",
            channel=f"<#{round_.channel_id}>",
            server=plain(round_.guild_name),
        ),
        say(TROUBLE[round_.ending or Ending.REFUSED]),
    ]
    if round_.options.buyin:
        parts.append(_("Whatever had not been won from the pot went back to the players."))
    return " ".join(parts)
