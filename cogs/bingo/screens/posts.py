"""Each piece of news, as a post in the channel."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.rules.bingo import events as ev
from bot.rules.bingo.options import Claiming
from bot.rules.bingo.round import CLAIM_WINDOW, Round
from bot.rules.text import count
from bot.services.bingo.outbox import Outgoing
from bot.ui.drawing import off_loop
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Screen, button
from bot.ui.text import from_now, heading, lines, mentions, plain, some_of
from cogs.bingo.screens.card import earlier_calls, label
from cogs.bingo.screens.controls import playing_controls, quiet_controls
from cogs.bingo.screens.lobby import lobby_screen
from cogs.bingo.screens.results import (
    claim_screen,
    closed_screen,
    result_screen,
    winners_named,
)

_MOST_PINGED = 50  # which fit in one message
_MAY_JOIN = (ev.Letter.INVITED, ev.Letter.PRICE_UP, ev.Letter.QUIET)
_WINDOW = f"You have {CLAIM_WINDOW} seconds to press **BINGO!**"
_BARE: dict[type[ev.News], str] = {
    ev.Opened: "A bingo game is open. **Join** sends your card by DM.",
    ev.LetterUndelivered: "I could not reach some players by DM.",
    ev.Started: "The game has started.",
    ev.ClaimRejected: "The host rejected a claim.",
    ev.Called: "There is a new call, and **Board** has it.",
    ev.Undone: "The host took back a call.",
    ev.ClaimWithdrawn: "A claim was withdrawn.",
    ev.StageWon: "Bingo! We have a winner.",
    ev.Closed: "This game is over.",
}


def _call(round_: Round, ball: int, position: int, one_away: int) -> Screen:
    """Small, and as tall as the last, since a player's own card is just above it."""
    options = round_.options
    facts = f"Call {position} of {options.balls} · Playing for {plain(round_.pattern.name)}"
    close = f"🔥 {count(one_away, 'card')} {'is' if one_away == 1 else 'are'} one away"
    # Read aloud, the earlier calls would sound like new ones.
    earlier = "" if options.tts else earlier_calls(round_, position)
    more = close if one_away else f"Before that: {earlier}" if earlier else "Eyes down!"
    last = position == options.balls and not round_.ends_at
    text = lines(
        heading(label(round_, ball)),
        f"-# {facts}",
        "That was the last call. You have a minute to claim."
        if last
        else f"-# {more}" * options.history,
    )
    return Screen(text, playing_controls(round_))


def letter_screen(round_: Round, letter: ev.Letter, told: Sequence[int] = ()) -> Screen:
    """By DM or, to those who are `told`, in the channel."""
    game, chips = f"<#{round_.channel_id}>", count(round_.options.buyin, "chip")
    text = {
        ev.Letter.INVITED: f"The next round is open in {game}. **Join** pays in {chips} again.",
        ev.Letter.PRICE_UP: (
            f"The buy-in in {game} is now {chips}. "
            "**Join** pays the difference and keeps your seat."
        ),
        ev.Letter.UNPAID: (
            f"The game in {game} began at a buy-in that you had not paid, so you are unseated and "
            "your chips are back. `/card` there joins it."
        ),
        ev.Letter.QUIET: (
            f"You have not played in {game} for two rounds, so I did not deal you in again. "
            "**Join** takes a seat."
        ),
        ev.Letter.KICKED: (
            f"The host has unseated you in {game} for this night, and returned any buy-in."
        ),
    }[letter]
    join = button("Join", "join", round_.id, style=ButtonStyle.success)
    pings = told[:_MOST_PINGED]
    return Screen(lines(mentions(pings), text), [join] * (letter in _MAY_JOIN), pings=pings)


def _struck(text: str, why: str, round_: Round, claimants: Mapping[int, str]) -> Screen:
    told = list(claimants)[:_MOST_PINGED]
    if claimants:
        names = some_of([f"**{plain(name)}**" for name in claimants.values()], 300)
        text += f" {why} claim by {names} no longer stands.\n{mentions(told)}"
    return Screen(text, quiet_controls(round_), pings=told)


def _notice(post: Outgoing) -> str:
    """The posts that are only a line of text."""
    match post.news:
        case ev.Started() if post.round.options.on_honour:
            return (
                f"Eyes down! Nobody calls: tap what you see, and claim on your honour.{_ends(post)}"
            )
        case ev.Started():
            return f"Eyes down! The host calls each phrase as it happens.{_ends(post)}"
        case ev.ClaimWithdrawn():
            return "↩️ That claim does not stand: its maker has left this server."
        case ev.Closing():
            return f"📣 The host is ending the game, but a card has the pattern. {_WINDOW}"
        case ev.ClaimsReopened():
            return f"📣 I was away for a moment, so claims are open again. {_WINDOW}"
        case ev.ClaimsOpened() if post.round.options.claim is Claiming.AUTO:
            return "📣 Bingo! I have claimed for every card that has it. The result is coming."
        case ev.ClaimsOpened() if post.result:
            who = winners_named(post.result) or "Someone"
            return f"📣 {who} called bingo! Have it too? {_WINDOW} and share the win."
    raise TypeError(f"There is no post for {post.news}")


def _ends(post: Outgoing) -> str:
    return f" The game ends {from_now(post.round.ends_at)}." if post.round.ends_at else ""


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
            text = f"↩️ The host took back **{label(round_, ball)}**."
            return _struck(text, "Without it, the", round_, post.addressees)
        case ev.ClaimRejected():
            text = "🚫 The host rejected a claim" + ("." if round_.over else ", and play goes on.")
            return _struck(text, "The", round_, post.addressees)
        case ev.CardShown(stage) if result:
            return await claim_screen(emoji, round_, result, stage)
        case ev.StageWon() if result:
            return await result_screen(emoji, round_, result, post.news)
        case ev.Closed() if result:
            return closed_screen(round_, result, post.news)
    window = isinstance(post.news, ev.ClaimsOpened | ev.ClaimsReopened | ev.Closing)
    return Screen(_notice(post), (playing_controls if window else quiet_controls)(round_))


def bare_text(post: Outgoing) -> str:
    """A post with nobody's name or phrase in it, for when Discord refuses the real one."""
    return lines(
        _BARE.get(type(post.news), f"Claims are open for {CLAIM_WINDOW} seconds."),
        "-# Discord would not let me say more.",
    )
