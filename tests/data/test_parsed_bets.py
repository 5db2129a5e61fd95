"""Bets that were stored as typed text become the same bets, or none at all."""

import pytest
from sqlalchemy import insert

from bot.reading.bets import EVERY_BET, parse_bets, parse_call, parse_throw
from bot.rules.casino.coin_and_die import Throw
from bot.rules.casino.craps import LOOSE_ODDS
from bot.rules.casino.roulette import BETS
from bot.rules.errors import RuleError
from bot.rules.message import joined
from bot.services.casino import plays as playing
from bot.services.request import Request
from data import casino, migrations
from data.database import Database
from data.stored import to_json
from data.tables import craps_tables
from data.tables import plays as play_rows

THROWS = ("d20", "2D6 + 3", "4d6kh3", "4d6dl", "3d8kl2−1", "5d%dh2+1-4", "2d20k")
ROULETTE = (
    *(bet.name for bet in BETS),
    "rouge; 18/17 and 1ST12",
    "rojo, negro, col3, 16-21, 0/1/2",
    "rot, 1, 2, 3, 4, 5, 36, Black, 2nd dozen",
)


def typed_play(game, typed, bets=(), stake=5):
    wager = {"stake": stake, "typed": typed, "nth": 2}
    if bets:
        wager["told"] = to_json(joined(("17", " (", playing.staked_on(stake, bets), ")"), ""))
    return {"game": game, "wager": wager}


def spin(text, stake=5):
    return typed_play("roulette", {"bet": text}, parse_bets(text), stake)


def throw(text):
    parsed = parse_throw(text)
    typed = {"guess": None, "sides": parsed.sides, "count": parsed.count, "roll": text}
    return typed_play("die", typed, stake=0)


async def test_again_repeats_the_same_bets_or_refuses(new_url):
    spins = [(spin(text), {"bets": [bet.name for bet in parse_bets(text)]}) for text in ROULETTE]
    cases = [
        *spins * 7,  # more than the migration takes in one batch
        (spin("noir", stake=0), {"bets": ["black"]}),
        (typed_play("roulette", {"bet": None}, stake=0), {"bets": []}),
        (typed_play("coin", {"call": "Kopf"}, [parse_call("Kopf")]), {"call": "heads"}),
        (typed_play("coin", {"call": None}, stake=0), {"call": None}),
        *((throw(text), {"guess": None, "throw": vars(parse_throw(text))}) for text in THROWS),
        (
            typed_play("die", {"guess": 4, "sides": 8, "count": 1, "roll": None}),
            {"guess": 4, "throw": vars(Throw(1, 8, 1))},
        ),
        (spin("1, 2, 3, 4, 5, rouge"), None),
    ]
    opening = {bet: 10 for bet in EVERY_BET if bet.kind not in LOOSE_ODDS}

    def fill(db):
        migrations.upgrade(db, "0011")
        who = {"guild_id": 1, "user_id": 1}
        fixed = {**who, "summary": "", "net": 0, "repeated": False, "at": 0}
        rows = [{**fixed, **play, "id": number} for number, (play, _) in enumerate(cases)]
        db.execute(insert(play_rows), rows)
        state = {"opening": {bet.name: 10 for bet in opening}, "repeat": {"hop 2-5": 0}}
        db.execute(insert(craps_tables), {**who, "turn": 1, "state": state})

    def check(db):
        request = Request(9_999, 1, 1, 1, "Test", 0, None, True)
        for number, (play, choices) in enumerate(cases):
            if choices is None:
                with pytest.raises(RuleError, match="I no longer have that play"):
                    playing.recall(db, request, play["game"], number)
            else:
                expected = casino.Repeat(play["wager"]["stake"], choices, nth=2)
                assert playing.recall(db, request, play["game"], number) == expected
        session, _ = casino.craps_session(db, 1, 1)
        assert session.opening == opening
        assert [bet.name for bet in session.repeat] == ["hop 2-5"]

    db = Database(await new_url())
    try:
        await db.write(fill)
        await db.open()
        await db.write(check)
    finally:
        await db.close()
