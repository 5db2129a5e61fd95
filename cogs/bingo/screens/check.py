"""A player's cards as they are judged, for settling a dispute."""

from dataclasses import replace

from bot.rules.bingo.patterns import cells_of
from bot.rules.bingo.players import Held, Standing
from bot.rules.bingo.round import Round
from bot.rules.text import count
from bot.services.bingo.claims import Checked
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Screen, Upload
from bot.ui.text import lines, plain, some_of
from cogs.bingo.screens.card import label
from cogs.bingo.screens.pictures import alt_text, picture
from data.nights import Ruling

_RULINGS = {
    Ruling.TRUE: "✅ true",
    Ruling.FALSE: "❌ false",
    Ruling.WAITING: "⏳ not judged, during a wait for false claims",
    Ruling.LATE: "⌛ too late, after the game",
}


def gaps(round_: Round, held: Held, standing: Standing) -> str:
    cells = [label(round_, held.card.cells[cell], 30) for cell in cells_of(standing.gaps)]
    return some_of(cells, 150)


async def check_screen(emoji: EmojiPictures, checked: Checked) -> Screen:
    round_, player = checked.round, checked.player
    pattern, cards, uploads = round_.pattern, [], []
    for held in player.cards:
        counted, standing = round_.counted(held), round_.standing(replace(player, cards=(held,)))
        verdict = f"is missing {gaps(round_, held, standing)}" if standing.missing else "**has it**"
        cards.append(f"Card {held.slot + 1} {verdict}" + ", as daubed" * standing.undaubed)
        drawn = await picture(
            emoji, round_, held.card, counted, pattern, pattern.completed(counted), player.name
        )
        alt = f"{player.name}'s card. {alt_text(round_, held.card, counted)}"
        uploads.append(Upload(f"card-{held.slot + 1}.png", drawn, alt))
    shouts = [
        f"<t:{int(shout.at)}:T>, after {count(shout.calls, 'call')}: {_RULINGS[shout.verdict]}"
        for shout in checked.shouts
    ]
    won = [c for c in round_.claims if c.user_id == player.user_id and c.stage < round_.stage]
    calls = count(len(round_.called), "call")
    text = lines(
        f"**{plain(player.name)}**, against {calls}, for **{plain(pattern.name)}**"
        + ("" if player.seated else ". They no longer have a seat"),
        some_of(cards, 800, "\n"),
        *(f"🏆 Won {plain(round_.options.stages[claim.stage].name)}" for claim in won),
        "**Claims**" if shouts else "They have made no claim.",
        some_of(shouts, 700, "\n"),
    )
    return Screen(text, uploads=uploads)
