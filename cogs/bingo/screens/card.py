"""A player's card."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from discord import ButtonStyle
from discord.utils import utcnow

from bot.language import _, ngettext, say, speaking
from bot.reading.patterns import shape
from bot.rules.bingo.layouts import Layout
from bot.rules.bingo.options import Daub
from bot.rules.bingo.patterns import Pattern, cells_of
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Member
from bot.rules.errors import RuleError
from bot.rules.message import either, message
from bot.rules.text import shorten
from bot.services.bingo.cards import CardView
from bot.services.bingo.reporting import Seen
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Control, Screen, Upload, button, custom_id, toggle
from bot.ui.text import lines, ordinal, phrase, plain
from cogs.bingo.screens.pictures import alt_text, picture, written_out

_MAX_EARLIER_CALLS = 3
_MAX_LABEL_LENGTH = 30
_NAMED = 4  # cells that fit a line
_IN_A_LINE = 18  # characters of a phrase
_HOW = {
    Daub.AUTO: message("I daub for you."),
    Daub.STRICT: message("Only daubs count."),
}


class Following(NamedTuple):
    """How closely a card's message will follow the game. It must not look livelier than it is."""

    live: bool = True
    private: bool = False  # it is in the channel, where only a recent tap lets it be edited
    asleep: bool = False  # it has stopped following
    embeds: bool = True  # the bot may embed there


def label(round_: Round, ball: int, room: int = 300) -> str:
    name = round_.options.label(ball)
    return phrase(name, room) if round_.options.phrases else name


def bare_name(pattern: Pattern, room: int = 30) -> str:
    return plain(shorten(say(pattern.title), room))


def named(pattern: Pattern, room: int = 30) -> str:
    """Name a pattern inside a sentence."""
    name = bare_name(pattern, room)
    if len(name) == 1 and name.isascii() and name.isalpha():
        return say(shape(name))
    return name


def claim_label(layout: Layout) -> str:
    return _("BINGO!") if layout.free is None else "★"


def earlier_calls(round_: Round, position: int) -> str:
    """List the few calls before this one, newest first, if the game shows its history."""
    most = 1 if round_.options.phrases else _MAX_EARLIER_CALLS
    balls = round_.called[: position - 1][-most:] if round_.options.history else []
    return " · ".join(label(round_, ball, _IN_A_LINE) for ball in reversed(balls))


def grid(layout: Layout, face: Callable[[int], Control], extra: Control) -> list[Control]:
    """Make a button for each cell. `extra` takes the free cell, or else a row of its own."""
    buttons = [extra if cell == layout.free else face(cell) for cell in range(layout.cells)]
    return [*buttons, extra] if layout.free is None else buttons


def _cell(view: CardView, cell: int) -> str:
    """Name a cell as briefly as possible."""
    options, card = view.round.options, view.held.card
    return card.layout.cell_name(cell) if options.phrases else options.label(card.cells[cell])


def _face(view: CardView, cell: int) -> str:
    """Return the label of a cell's button."""
    card = view.held.card
    return card.layout.cell_name(cell) if view.round.options.phrases else f"{card.cells[cell]:02}"


def _calls(view: CardView, following: Following) -> str:
    round_ = view.round
    if round_.paused:
        return _("⏸️ Paused by the host.")
    if round_.options.on_honour or (round_.options.crowd_calls and not round_.called):
        return _("Tap what you see.") if round_.started else _("The host will start soon.")
    if not round_.called:
        # A crowd may yet arrive, and then a DM card could not keep up.
        return _("No call yet.") if following.private else _("Calls come in the channel.")
    ball, hand = round_.called[-1], view.player.cards
    if not following.live and not round_.over:
        return _("As of **{call}**. Type `/card`.", call=label(round_, ball, 6))
    if len(hand) > 1:
        have = [str(held.slot + 1) for held in hand if ball in held.card]
        call = label(round_, ball, 7)
        if not have:
            return _("Latest: **{call}** on no card", call=call)
        return ngettext(
            "Latest: **{call}** on card {cards}",
            "Latest: **{call}** on cards {cards}",
            len(have),
            call=call,
            cards=",".join(have),
        )
    earlier = "" if round_.options.phrases else earlier_calls(round_, len(round_.called))
    return _("Latest: **{call}**", call=label(round_, ball, _IN_A_LINE)) + (
        f" · {earlier}" if earlier else ""
    )


def _whereabouts(view: CardView) -> str:
    """Say where the latest call is on this card, and whether it is daubed."""
    round_, card = view.round, view.held.card
    if round_.over or not round_.called:
        return ""
    ball = round_.called[-1]
    call = label(round_, ball, _IN_A_LINE)
    if ball not in card:
        return _("{call}: not on this card", call=call)
    cell = card.cells.index(ball)
    place = (
        card.layout.cell_name(cell)
        if round_.options.phrases
        else _("row {number}", number=cell // card.layout.columns + 1)
    )
    if view.marks >> cell & 1:
        return _("{call}: {place}, daubed", call=call, place=place)
    return _("{call}: {place}, not daubed", call=call, place=place)


def _last_tap(view: CardView) -> str:
    """Say what a tap did, which its button shows by colour alone."""
    cell, card = view.tapped, view.held.card
    if cell is None:
        return ""
    name = _face(view, cell)
    if view.round.options.phrases:
        name += f" ({label(view.round, card.cells[cell], _MAX_LABEL_LENGTH)})"
    if view.too_soon:
        return _("No change to {name}.", name=name)
    if view.report and not view.covered >> cell & 1:
        return _("Reported {name}.", name=name)
    if view.marks >> cell & 1:
        return _("Daubed {name}.", name=name)
    return _("Took the daub off {name}.", name=name)


def _hint(view: CardView) -> str:
    options = view.round.options
    if view.round.over:
        return _("This game is over.")
    starless = options.layout.free is None
    claims = _("Press BINGO! to claim.") if starless else _("Press ★ to claim a win.")
    how = _HOW.get(Daub.AUTO if view.held.daubs < 0 else options.daub)
    return f"{say(how)} {claims}" if how else claims


def _ended(view: CardView) -> str:
    if view.round.ending and view.round.ending.lost_channel:
        return _("I can no longer post there.")
    if not view.winners:
        return _("This game is over.")
    others = f" +{len(view.winners) - 1}" if len(view.winners) > 1 else ""
    who = f"**{plain(shorten(view.winners[0], 12)) or '?'}**{others}"
    return ngettext("🏆 {who} won.", "🏆 {who} won.", len(view.winners), who=who)


class Status(NamedTuple):
    text: str
    claimable: bool = False


@lru_cache(maxsize=1)  # a tap asks for it several times
def news(view: CardView) -> Status:
    with speaking(view.language):
        return _news(view)


def _news(view: CardView) -> Status:
    round_, pattern, user_id = view.round, view.round.pattern, view.key.user_id
    if isinstance(view.report, RuleError):
        return Status(f"⚠️ {say(view.report.message)}")
    if isinstance(seen := view.report, Seen) and seen.ball not in round_.called:
        return Status("👀 " + _("Saw it") + f" {min(seen.witnesses, seen.needed)}/{seen.needed}")
    if view.too_soon and view.tapped is not None:
        if round_.options.on_honour and round_.paused:
            return Status(_("⚠️ No marks in a pause."))
        if round_.options.on_honour:
            return Status(_("⚠️ It has not started yet."))
        # Without history, a ball's full name would read like a call.
        return Status(_("⚠️ {name} is not called yet.", name=_face(view, view.tapped)))
    if round_.over:
        return Status(_ended(view))
    if win := round_.wins.find(round_.stage_in_play, Member(user_id)):
        if round_.playing_for_places:
            return Status(_("🏁 You finished {nth}.", nth=ordinal(round_.wins.place(win))))
        return Status(_("✅ Your claim is in."))
    if view.held.rejected:
        return Status(_("🚫 Rejected: change a mark."))
    missing = pattern.missing(view.covered) if round_.options.history else None
    if missing == 0 and pattern.missing(view.judge.counted(view.held)):
        return Status(_("🎉 This card has it! Daub it."))
    if missing == 0 and utcnow().timestamp() < view.player.wait_until:
        return Status(_("⏳ Claim from {when}", when=f"<t:{ceil(view.player.wait_until)}:T>"))
    if missing == 0:
        starless = round_.options.layout.free is None
        return Status(
            _("🎉 This card has it! Claim!") if starless else _("🎉 This card has it! Press ★"),
            True,
        )
    if round_.claims_open:
        return Status(_("📣 Someone called bingo!"))
    if missing == 1:
        needed = [_cell(view, cell) for cell in cells_of(pattern.needed(view.covered))]
        if len(needed) > _NAMED:
            return Status(_("🔥 Any of {number} would win it!", number=len(needed)))
        cells = either(needed) if len(needed) == 2 else " ".join(needed)
        return Status(_("🔥 You need {cells}", cells=cells))
    marks_freely = round_.options.on_honour or round_.options.crowd_calls
    needs_no_telling = marks_freely or view.held.daubs or view.player.quiet
    if not (round_.options.daub is Daub.AUTO or needs_no_telling):
        words = round_.options.phrases
        return Status(
            _("👇 Tap your called phrases.") if words else _("👇 Tap your called numbers.")
        )
    return Status(_("Playing for **{pattern}**.", pattern=named(pattern, 14)))


def _freshness(view: CardView, following: Following) -> str:
    if following.asleep or (following.private and view.round.over):
        return _("stopped")
    if following.private:  # a restart may stop it with no chance to say so
        return _("as of {when}", when=f"<t:{int(utcnow().timestamp())}:R>")
    return ""


def _small(text: str) -> str:
    return text and f"-# {text}"


def card_without_picture(view: CardView, following: Following) -> Screen:
    screen = _text_and_buttons(view, following)
    return screen if following.embeds else replace(screen.without_embed(), uploads=())


def _text_and_buttons(view: CardView, following: Following) -> Screen:
    """Write a card's text and buttons. Its lines are short, so that the buttons stay put.

    On a phone the picture pushes the text off the screen, so the appendix, which Discord shows
    just above the buttons, repeats the status.
    """
    round_, options, card = view.round, view.round.options, view.held.card
    with speaking(view.language):
        title = (
            _("Card {number} of {cards}", number=view.key.slot + 1, cards=options.cards)
            if options.cards > 1
            else _("Your card")
        )
        freshness = _freshness(view, following)
        place = freshness or f"{plain(round_.guild_name)} · <#{round_.channel_id}>"
        if following.asleep and not round_.over:
            status, where = _("💤 No longer following.\nTap any button to wake it."), ""
        else:
            status, where = lines(_calls(view, following), news(view).text), _whereabouts(view)
        last = _last_tap(view) or _hint(view)
        # A word card's buttons do not say their phrases, so the tapped one is named beside them.
        tapped = last if options.phrases else ""
        repeated = lines(status, tapped, freshness) if following.embeds else ""
        return Screen(
            lines(_small(f"**{title}** · {place}"), status, _small(where), _small(last)),
            _buttons(view, following),
            appendix=lines(written_out(round_, card), repeated),
            row_length=card.layout.columns,
        )


def _buttons(view: CardView, following: Following) -> list[Control]:
    round_, layout, marks = view.round, view.held.card.layout, view.marks
    wake = "wake-" if following.asleep else ""
    daub = custom_id(f"{wake}daub", round_.id, view.key.slot)

    def face(cell: int) -> Control:
        return toggle(_face(view, cell), f"{daub}:{cell}", marks >> cell & 1)

    if round_.over and following.private:  # it is in the channel, which is left tidy
        return []
    usual = ButtonStyle.secondary if following.asleep else ButtonStyle.primary
    style = ButtonStyle.danger if news(view).claimable else usual
    claim = (round_.id, view.key.slot) if following.asleep else (round_.id,)
    return grid(layout, face, button(claim_label(layout), f"{wake}claim", *claim, style=style))


def retired_screen() -> Screen:
    return Screen(_("This card is no longer in play."))


async def card_screen(
    emoji: EmojiPictures, view: CardView, following: Following, note: str = ""
) -> Screen:
    round_, card, marks = view.round, view.held.card, view.marks
    with speaking(view.language):
        drawn = await picture(emoji, round_, card, marks, round_.pattern)
        alt = _("Bingo card, playing for {pattern}.", pattern=round_.pattern.title)
        upload = Upload("card.png", drawn, f"{alt} {alt_text(round_, card, marks)}")
    screen = _text_and_buttons(view, following)
    screen = replace(screen, text=lines(note, screen.text), uploads=[upload])
    return screen if following.embeds else screen.without_embed()
