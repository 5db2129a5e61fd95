"""Each piece of news, as a post in the channel."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.language import _, ngettext, say
from bot.rules.bingo import events as ev
from bot.rules.bingo.options import Claiming
from bot.rules.bingo.round import CLAIM_WINDOW, Round
from bot.rules.message import Message, message
from bot.services.bingo.outbox import Outgoing
from bot.ui.drawing import off_loop
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Screen, button
from bot.ui.text import from_now, heading, lines, mentions, plain, some_of
from cogs.bingo.screens.card import earlier_calls, label, named
from cogs.bingo.screens.controls import playing_controls, quiet_controls
from cogs.bingo.screens.lobby import lobby_screen
from cogs.bingo.screens.paper import shown_screen
from cogs.bingo.screens.results import (
    claim_screen,
    closed_screen,
    result_screen,
    shouted,
    winners_named,
)

_MOST_PINGED = 50  # which fit in one message
_MAY_JOIN = (ev.Letter.INVITED, ev.Letter.PRICE_UP, ev.Letter.QUIET)
_WINDOW = message("You have {seconds} seconds to press **BINGO!**", seconds=CLAIM_WINDOW)
_BARE: dict[type[ev.News], Message] = {
    ev.Opened: message("A bingo game is open. **Join** sends your card by DM."),
    ev.LetterUndelivered: message("I could not reach some players by DM."),
    ev.Started: message("The game has started."),
    ev.ClaimRejected: message("The host rejected a claim."),
    ev.Called: message("There is a new call, and **Board** has it."),
    ev.Undone: message("The host took back a call."),
    ev.ClaimWithdrawn: message("A claim was withdrawn."),
    ev.PaperShown: message("A paper card has won."),
    ev.StageWon: message("Bingo! We have a winner."),
    ev.Closed: message("This game is over."),
}


def _call(round_: Round, ball: int, position: int, one_away: int) -> Screen:
    """Small, and as tall as the last, since a player's own card is just above it."""
    options = round_.options
    facts = _(
        "Call {position} of {balls} · Playing for {pattern}",
        position=position,
        balls=options.balls,
        pattern=named(round_.pattern),
    )
    close = ngettext("🔥 {n} card is one away", "🔥 {n} cards are one away", one_away)
    # Read aloud, the earlier calls would sound like new ones.
    earlier = "" if options.tts else earlier_calls(round_, position)
    more = (
        close
        if one_away
        else _("Before that: {earlier}", earlier=earlier)
        if earlier
        else _("Eyes down!")
    )
    last = position == options.balls and not round_.ends_at
    text = lines(
        heading(label(round_, ball)),
        f"-# {facts}",
        _("That was the last call. You have a minute to claim.")
        if last
        else f"-# {more}" * options.history,
    )
    return Screen(text, playing_controls(round_))


def letter_screen(round_: Round, letter: ev.Letter, told: Sequence[int] = ()) -> Screen:
    """By DM or, to those who are `told`, in the channel."""
    channel, buyin = f"<#{round_.channel_id}>", round_.options.buyin
    text = {
        ev.Letter.INVITED: ngettext(
            "The next round is open in {channel}. **Join** pays in {n} chip again.",
            "The next round is open in {channel}. **Join** pays in {n} chips again.",
            buyin,
            channel=channel,
        ),
        ev.Letter.PRICE_UP: (
            ngettext(
                "The buy-in in {channel} is now {n} chip. **Join** pays the difference and keeps "
                "your seat.",
                "The buy-in in {channel} is now {n} chips. **Join** pays the difference and keeps "
                "your seat.",
                buyin,
                channel=channel,
            )
        ),
        ev.Letter.UNPAID: (
            _(
                "The game in {channel} began at a buy-in that you had not paid, so you are "
                "unseated and your chips are back. `/card` there joins it.",
                channel=channel,
            )
        ),
        ev.Letter.QUIET: (
            _(
                "You have not played in {channel} for two rounds, so I did not deal you in again. "
                "**Join** takes a seat.",
                channel=channel,
            )
        ),
        ev.Letter.KICKED: (
            _(
                "The host has unseated you in {channel} for this night, and returned any buy-in.",
                channel=channel,
            )
        ),
    }[letter]
    join = button(_("Join"), "join", round_.id, style=ButtonStyle.success)
    pings = told[:_MOST_PINGED]
    return Screen(lines(mentions(pings), text), [join] * (letter in _MAY_JOIN), pings=pings)


def _struck(text: str, round_: Round, claimants: Mapping[int, str]) -> Screen:
    told = list(claimants)[:_MOST_PINGED]
    if claimants:
        names = some_of([f"**{plain(name)}**" for name in claimants.values()], 300)
        struck = ngettext(
            "The claim by {names} no longer stands.",
            "The claims by {names} no longer stand.",
            len(claimants),
            names=names,
        )
        text += f" {struck}\n{mentions(told)}"
    return Screen(text, quiet_controls(round_), pings=told)


def _notice(post: Outgoing) -> str:
    """The posts that are only a line of text."""
    match post.news:
        case ev.Started() if post.round.options.on_honour:
            return _(
                "Eyes down! Nobody calls: tap what you see, and claim on your honour."
            ) + _ends(post)
        case ev.Started():
            return _("Eyes down! The host calls each phrase as it happens.") + _ends(post)
        case ev.ClaimWithdrawn():
            return _("↩️ That claim does not stand: its maker has left this server.")
        case ev.Closing():
            return _("📣 The game is being ended, but a card has the pattern.") + f" {say(_WINDOW)}"
        case ev.ClaimsReopened():
            return _("📣 I was away for a moment, so claims are open again.") + f" {say(_WINDOW)}"
        case ev.ClaimsOpened() if post.round.options.claim is Claiming.AUTO:
            return _("📣 Bingo! I have claimed for every card that has it. The result is coming.")
        case ev.ClaimsOpened() if post.result:
            who = winners_named(post.result) or _("Someone")
            return shouted(who, len(post.result.winners) or 1)
    raise TypeError(f"There is no post for {post.news}")


def _ends(post: Outgoing) -> str:
    return (
        " " + _("The game ends {when}.", when=from_now(post.round.ends_at))
        if post.round.ends_at
        else ""
    )


async def post_screen(emoji: EmojiPictures, post: Outgoing) -> Screen:
    round_, result = post.round, post.result
    match post.news:
        case ev.Opened(role_id) if post.lobby:
            lobby = await off_loop(lobby_screen, post.lobby)
            return (
                replace(lobby, text=f"{lobby.text}\n<@&{role_id}>", role_pings=[role_id])
                if role_id
                else lobby
            )
        case ev.LetterUndelivered(letter):
            return letter_screen(round_, letter, list(post.addressees))
        case ev.Called(ball, position, one_away):
            return _call(round_, ball, position, one_away)
        case ev.Undone(ball):
            text = _("↩️ The host took back **{call}**.", call=label(round_, ball))
            return _struck(text, round_, post.addressees)
        case ev.ClaimRejected():
            text = (
                _("🚫 The host rejected a claim.")
                if round_.over
                else _("🚫 The host rejected a claim, and play goes on.")
            )
            return _struck(text, round_, post.addressees)
        case ev.CardShown(stage) if result:
            return await claim_screen(emoji, round_, result, stage)
        case ev.PaperShown():
            return await shown_screen(emoji, round_, post.news)
        case ev.StageWon() if result:
            return await result_screen(emoji, round_, result, post.news)
        case ev.Closed() if result:
            return closed_screen(round_, result, post.news)
    window = isinstance(post.news, ev.ClaimsOpened | ev.ClaimsReopened | ev.Closing)
    return Screen(_notice(post), (playing_controls if window else quiet_controls)(round_))


def bare_text(post: Outgoing) -> str:
    """A post with nobody's name or phrase in it, for when Discord refuses the real one."""
    return lines(
        say(_BARE.get(type(post.news), _WINDOW)),
        _("-# Discord would not let me say more."),
    )
