"""A player's cards as they are judged, for settling a dispute."""

from bot.language import _, ngettext
from bot.rules.bingo.calls import Standing
from bot.rules.bingo.patterns import cells_of
from bot.rules.bingo.players import Held
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Member
from bot.rules.message import message
from bot.services.bingo.claims import Checked
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Screen, Upload
from bot.ui.text import lines, plain, some_of
from cogs.bingo.screens.card import label, named
from cogs.bingo.screens.pictures import alt_text, picture
from data.shouts import Ruling

_RULINGS = {
    Ruling.TRUE: message("✅ true"),
    Ruling.FALSE: message("❌ false"),
    Ruling.WAITING: message("⏳ not judged, during a wait for false claims"),
    Ruling.LATE: message("⌛ too late, after the result"),
    Ruling.REJECTED: message("🚫 rejected by the host"),
}


def gaps(round_: Round, held: Held, standing: Standing) -> str:
    cells = [label(round_, held.card.cells[cell], 30) for cell in cells_of(standing.gaps)]
    return some_of(cells, 150)


def against_the_calls(round_: Round, name: str) -> str:
    return ngettext(
        "**{name}**, against {n} call, for **{pattern}**",
        "**{name}**, against {n} calls, for **{pattern}**",
        len(round_.called),
        name=name,
        pattern=named(round_.pattern),
    )


async def check_screen(emoji: EmojiPictures, checked: Checked) -> Screen:
    round_, player = checked.round, checked.player
    pattern, cards, uploads = round_.pattern, [], []
    for held in player.cards:
        counted, standing = round_.judge.counted(held), round_.judge.standing(held)
        number, cells = held.slot + 1, gaps(round_, held, standing)
        if standing.undaubed:
            cards.append(
                _("Card {number} is missing {cells}, as daubed", number=number, cells=cells)
            )
        else:
            cards.append(
                _("Card {number} is missing {cells}", number=number, cells=cells)
                if cells
                else _("Card {number} **has it**", number=number)
            )
        drawn = await picture(
            emoji, round_, held.card, counted, pattern, pattern.completed(counted), player.name
        )
        alt = _("{name}'s card.", name=player.name) + f" {alt_text(round_, held.card, counted)}"
        uploads.append(Upload(f"card-{held.slot + 1}.png", drawn, alt))
    shouts = [
        ngettext(
            "{when}, after {n} call: {ruling}",
            "{when}, after {n} calls: {ruling}",
            shout.calls,
            when=f"<t:{int(shout.at)}:T>",
            ruling=_RULINGS[shout.verdict],
        )
        for shout in checked.shouts
    ]
    settled = (win for stage in range(round_.stage) for win in round_.wins.winners(stage))
    won = [win for win in settled if win.who == Member(player.user_id)]
    text = lines(
        against_the_calls(round_, plain(player.name)),
        "" if player.seated else _("They no longer have a seat."),
        some_of(cards, 800, "\n"),
        *(
            _("🏆 Won {pattern}", pattern=named(round_.options.stages[claim.stage]))
            for claim in won
        ),
        _("**Claims**") if shouts else _("They have made no claim."),
        some_of(shouts, 700, "\n"),
    )
    return Screen(text, uploads=uploads)
