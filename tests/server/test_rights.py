"""Every action against every kind of person."""

import pytest

from bot.rules.rights import Action, Person, Thing, may, refusal

HOST, COHOST, PLAYER, STRANGER = 1, 2, 3, 4
PEOPLE = {
    "stranger": Person(STRANGER),
    "player": Person(PLAYER),
    "barred player": Person(PLAYER, barred=True),
    "barred host": Person(HOST, barred=True),
    "barred co-host": Person(COHOST, barred=True),
    "barred moderator": Person(STRANGER, moderator=True, barred=True),
    "player out of sight": Person(PLAYER, sees=False),
    "host out of sight": Person(HOST, sees=False),
    "stranger to an unknown channel": Person(STRANGER, sees=None),
    "player in an unknown channel": Person(PLAYER, sees=None),
    "moderator": Person(STRANGER, moderator=True),
    "co-host": Person(COHOST),
    "host": Person(HOST),
}
MEMBERS = {"stranger", "player", "player in an unknown channel", "moderator", "co-host", "host"}
BARRED = {"barred player", "barred host", "barred co-host", "barred moderator"}
MODERATORS = {"moderator", "barred moderator"}
ALLOWED = {
    Action.LOOK: MEMBERS | BARRED,
    Action.PLAY: MEMBERS,
    Action.CARRY_ON: MODERATORS | {"host", "co-host"},
    Action.CONTROL: MODERATORS | {"host", "co-host"},
    Action.REVIEW: MODERATORS | {"host"},
    Action.TAKE_DOWN: MODERATORS,
}


def allowed(action, host_id):
    thing = Thing(9, host_id, cohosts=[COHOST], players=[PLAYER])
    return {name for name, person in PEOPLE.items() if may(person, action, thing)}


@pytest.mark.parametrize("action", Action)
def test_who_may(action):
    assert allowed(action, HOST) == ALLOWED[action]


@pytest.mark.parametrize("action", Action)
def test_with_no_host_a_player_gains_only_carrying_on(action):
    players = {"player", "player in an unknown channel"} if action is Action.CARRY_ON else set()
    assert allowed(action, 0) - ALLOWED[action] == players


@pytest.mark.parametrize(
    ("who", "host_id", "reason"),
    [
        ("player", HOST, "That is for the host, and those with Manage Messages in <#9>."),
        ("player", 0, "That takes **Manage Messages** in <#9>."),
        ("barred host", HOST, "<@1> is barred from games on this server."),
        ("host out of sight", HOST, "That is in <#9>, which you cannot view."),
    ],
)
def test_a_refusal_gives_its_reason(who, host_id, reason):
    assert str(refusal(PEOPLE[who], Action.CONTROL, Thing(9, host_id))) == reason
