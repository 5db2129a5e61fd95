"""Who reads which language."""

import pytest

from bot.demo.simulator import locales
from bot.language import speaking
from bot.rules import RollDie
from tests.support.hall import labels, refused, said


@pytest.fixture
def speaker(hall):
    chosen = locales(hall.env)

    def member(locale, **permissions):
        chosen[(new := hall.member(locale, **permissions)).id] = locale
        return new

    member.chosen = chosen
    return member


@pytest.fixture
async def german(hall):
    await hall.type(hall.member(manage_guild=True), "settings", language="de")


async def test_the_setting_takes_a_code_or_a_name(hall):
    admin = hall.member(manage_guild=True)
    assert "`en`" in said(await hall.type(admin, "settings"))
    for typed, code in (
        ("PT_br", "pt-BR"),
        ("Français", "fr"),
        ("spanish", "es"),
        ("portugues", "pt-BR"),
    ):
        assert f"**Language**: `{code}`" in said(await hall.type(admin, "settings", language=typed))
    assert "`de`" in refused(
        await hall.type(admin, "settings", language="Klingon", timezone="Paris")
    )
    assert "**Time zone**: not set" in said(await hall.type(admin, "settings"))
    offered = await admin.autocomplete(hall.channel, "settings", "language", "")
    assert {choice["value"] for choice in offered} >= {"en", "es", "pt-BR", "de", "fr"}


@pytest.mark.parametrize(
    ("locale", "balance"),
    [
        ("es-419", "Tienes **1.000 fichas**"),
        ("pt-BR", "Você tem **1.000 fichas**"),
        ("fr", "Tu as **1\u202f000 jetons**"),
        ("en-GB", "You have **1,000 chips**"),
        ("ja", "You have **1,000 chips**"),
    ],
)
async def test_a_private_reply_is_in_the_players_language(hall, german, speaker, locale, balance):
    assert balance in refused(await hall.type(speaker(locale), "balance"))


async def test_a_play_is_in_the_servers_language_and_its_refusal_in_the_players(
    hall, german, speaker, luck
):
    player = speaker("fr")
    luck.next(1, 2)
    won = await hall.type(player, "roulette", bet="rouge", stake="moitié")
    assert "500 auf **Rot** **gewinnt 500**" in said(won)
    assert "Guthaben **1.500 Chips**" in said(won)
    await player.click(won.response, label="Noch mal")
    assert "## 2 Schwarz" in hall.last.content
    assert "pas un pari de roulette" in refused(await hall.type(player, "roulette", bet="bleu"))
    assert "`rouge 50`" in refused(await hall.type(player, "roulette", bet="rouge 50"))
    assert "Roulette\xa0: 1 (500 sur rouge)" in refused(await hall.type(player, "stats"))
    offered = await player.autocomplete(hall.channel, "roulette", "bet", "red")
    assert offered[0]["name"] == "rouge"
    assert "Rejouer" in labels((await player.user.slash("coin")).response)


@pytest.mark.parametrize("stake", ["1.500k", "1,500k"])
async def test_a_stake_that_reads_two_ways_is_refused_in_any_language(hall, speaker, stake):
    player = speaker("de")
    assert "zwei Arten" in refused(await hall.type(player, "coin", call="Kopf", stake=stake))
    assert "1,000 on" in said(await hall.type(player, "coin", call="Kopf", stake="1 000 jetons"))


async def test_cards_keep_their_languages_across_a_restart_and_a_round(hall, german, speaker):
    host, spanish, french = speaker("pt-BR"), speaker("es-ES"), speaker("fr")
    await hall.type(host, "hall open", pattern="linha, luego carton plein")
    assert "Ziel: **Reihe**, dann **volle Karte**" in hall.last.content
    for player in (spanish, french):
        await hall.press(player, "Mitspielen")
    assert "**2 Spieler**" in hall.last.content
    await hall.press(host, "Starten")
    await hall.restart()
    await hall.wait(8)
    assert "2 von 75" in hall.last.content
    assert "Última" in hall.card(spanish).content
    assert "Dernier" in hall.card(french).content
    assert hall.picture(hall.card(french)).tobytes() != hall.picture(hall.card(spanish)).tobytes()

    speaker.chosen[french.id] = "en-US"
    await french.user.click(hall.card(french), label=labels(hall.card(french))[0])
    await hall.wait(8)
    assert "Latest" in hall.card(french).content
    await hall.type(host, "hall end")
    await hall.press(host, "Nächste Runde")
    assert "Tu cartón" in hall.card(spanish).content
    await hall.type(host, "hall kick", member=spanish)
    assert "te ha expulsado" in hall.dms(spanish)
    hall.env.backend.delete_channel(hall.channel.id)
    await hall.env.settle()
    assert "Precisei encerrar" in hall.dms(host)


async def test_a_servers_own_pattern_comes_before_a_translation(hall):
    drawing = (await hall.type(hall.host, "pattern draw", name="Rahmen")).response
    for label in ("B1", "OK"):
        await hall.host.click(drawing, label=label)
    assert "**Rahmen**: the cells B1" in said(
        await hall.type(hall.host, "hall open", pattern="rahmen")
    )


def test_an_error_is_english_to_a_program():
    with speaking("de"), pytest.raises(ValueError, match=r"^A die has 2 to 1,000 sides"):
        RollDie(sides=1)


async def test_a_refusal_names_a_public_button_as_it_is_labelled(hall, german, speaker):
    text = refused(await hall.type(speaker("fr"), "hall start"))
    assert "appuie sur **Nächste Runde**" in text


async def test_a_colon_that_the_code_adds_is_spaced_in_french(hall):
    await hall.type(hall.member(manage_guild=True), "settings", language="fr")
    await hall.type(hall.host, "hall open")
    assert "**ligne**\xa0: une rangée" in hall.last.content
