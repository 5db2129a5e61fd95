"""Each piece of news, as a post in the channel."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.rules.bingo import events as ev
from bot.rules.bingo.round import CLAIM_WINDOW, Round
from bot.rules.text import count
from bot.services.bingo.outbox import Outgoing
from bot.ui.screen import Screen, button
from bot.ui.text import lines, mentions, plain, some_of
from cogs.bingo.screens.card import earlier_calls, label
from cogs.bingo.screens.lobby import lobby_screen
from cogs.bingo.screens.results import closed_screen, result_screen, reveal, winners_named

_MOST_PINGED = 50  # which fit in one message
_WINDOW = f"You have {CLAIM_WINDOW} seconds to press **BINGO!**"
_BARE: dict[type[ev.News], str] = {
    ev.Opened: "A bingo game is open. **Join** sends your card by DM.",
    ev.Called: "There is a new call, and **Board** has it.",
    ev.Undone: "The host took back a call.",
    ev.ClaimWithdrawn: "A claim was withdrawn.",
    ev.StageWon: "Bingo! We have a winner.",
    ev.Closed: "This game is over.",
}


def _call(round_: Round, ball: int, position: int, one_away: int) -> Screen:
    options = round_.options
    facts = f"Call {position} of {options.balls} · Playing for {plain(round_.pattern.name)}"
    # Read aloud, the earlier calls would sound like new ones.
    earlier = "" if options.tts else earlier_calls(round_, position)
    close = f"🔥 {count(one_away, 'card')} {'is' if one_away == 1 else 'are'} one away"
    text = lines(
        f"# {label(round_, ball)}",
        facts,
        earlier and f"Before that: {earlier}",
        close if one_away and options.history else "",
        "That was the last call. You have a minute to claim." if position == options.balls else "",
    )
    controls = [
        button("BINGO!", "claim", round_.id, style=ButtonStyle.success),
        button("My card", "card", round_.id, style=ButtonStyle.primary),
        button("Board", "board", round_.id),
    ]
    return Screen(text, controls)


def _undone(round_: Round, ball: int, claimants: Mapping[int, str]) -> Screen:
    text = f"↩️ The host took back **{label(round_, ball)}**."
    told = list(claimants)[:_MOST_PINGED]
    if claimants:
        names = some_of([f"**{plain(name)}**" for name in claimants.values()], 300)
        text += f" Without it, the claim by {names} no longer stands.\n{mentions(told)}"
    return Screen(text, pings=told)


def post_screen(post: Outgoing) -> Screen:
    round_, result = post.round, post.result
    match post.news:
        case ev.Opened() if post.lobby:
            return lobby_screen(post.lobby)
        case ev.Called(ball, position, one_away):
            return _call(round_, ball, position, one_away)
        case ev.Undone(ball):
            return _undone(round_, ball, post.addressees)
        case ev.ClaimWithdrawn():
            return Screen("↩️ That claim does not stand: its maker has left this server.")
        case ev.Closing():
            return Screen(f"📣 The host is ending the game, but a card has the pattern. {_WINDOW}")
        case ev.ClaimsReopened():
            return Screen(f"📣 I was away for a moment, so claims are open again. {_WINDOW}")
        case ev.ClaimsOpened() if result:
            who = winners_named(result) or "Someone"
            return Screen(f"📣 {who} called bingo! Have it too? {_WINDOW} and share the win.")
        case ev.StageWon() if result:
            return result_screen(round_, result, post.news)
        case ev.Closed() if result:
            return closed_screen(round_, result, post.news)
    raise TypeError(f"There is no post for {post.news}")


def bare_text(post: Outgoing) -> str:
    """A post with nobody's name or phrase in it, for when Discord refuses the real one."""
    return lines(
        _BARE.get(type(post.news), f"Claims are open for {CLAIM_WINDOW} seconds."),
        "-# Discord would not let me say more.",
        reveal(post.round) if post.round.over else "",
    )
