"""Every game and command, played in each language, and in a made-up one with no Latin letter."""

import re
import string
from functools import wraps

import pytest

from bot.demo.simulator import actions, locales
from bot.language import catalogues
from bot.language.catalogues import Language, languages
from bot.render import lettering, paint
from bot.rules.bingo.layouts import LAYOUTS
from tests.support.hall import Hall
from tests.wire import bodies
from tools import translations

PSEUDO = "uk"
CYRILLIC = str.maketrans(
    string.ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ"
)
SHOWN = {"content", "label", "description", "placeholder", "title"}
# What is typed, what Discord fills in, the names of layouts and cards, and dice notation.
NO_LANGUAGE = r"```.*?```|`[^`]*`|<[#@t][^>]*>|\(https[^)]*\)|90-ball|[A-Z]{3}-\d+|\bd\d+|{\w+}"
LIST = "\n".join(f"фраза {number}" for number in range(30))


@pytest.fixture(scope="module")
def pseudo_file(tmp_path_factory):
    def disguised(text):
        parts = re.split(f"({NO_LANGUAGE})", text)
        parts[::2] = (part.translate(CYRILLIC) for part in parts[::2])
        return "".join(parts)

    catalogue = translations.Catalog(PSEUDO, fuzzy=False)
    for entry in translations.template():
        if entry.id:
            forms = (
                [disguised(entry.id[-1])] * catalogue.num_plurals
                if entry.pluralizable
                else disguised(entry.id)
            )
            catalogue.add(entry.id, forms, context=entry.context)
    translations.write(file := tmp_path_factory.mktemp("pseudo") / f"{PSEUDO}.po", catalogue)
    return file


@pytest.fixture
def pseudo(monkeypatch, pseudo_file):
    monkeypatch.setitem(catalogues.languages(), PSEUDO, Language(PSEUDO, pseudo_file))


@pytest.fixture
def lettered(monkeypatch):
    """All the text that goes into pictures."""
    texts = []

    def spying(draw, place):
        @wraps(draw)
        def spy(*arguments):
            texts.append(arguments[place])
            return draw(*arguments)

        return spy

    monkeypatch.setattr(paint, "write", spying(paint.write, 2))
    monkeypatch.setattr(lettering, "lettering", spying(lettering.lettering, 0))
    return texts


class Tour:
    def __init__(self, env, url, code):
        self.hall, self.code = Hall(env, url, name="Сервер"), code
        self.host, self.guest = self.hall.member("Аня", manage_guild=True), self.hall.member("Боря")
        locale = {"es": "es-ES", "en": "en-US"}.get(code, code)
        locales(env).update({self.host.id: locale, self.guest.id: locale})

    async def type(self, command, who=None, **options):
        return await self.hall.type(who or self.host, command, **options)

    async def press(self, action, under=None, who=None):
        """Under an answer, or else in the channel."""
        shown = [under.response.message] if under else self.hall.channel.history()[::-1]
        message = next(each for each in shown if action in actions(each))
        return await (who or self.host).click(message, label=actions(message)[action])

    def offered(self, action):
        return action in actions(self.hall.last)

    async def numbers(self):
        hall, host, guest = self.hall, self.host, self.guest
        await self.press("open", await self.type("bingo"))
        await self.press("options")
        await self.type(
            "hall edit",
            title="Вечер",
            prize="Торт",
            buyin="10",
            cards=2,
            starts="20 min",
            pattern="line, x",
        )
        await self.type("hall print", cards=1)
        await self.type("hall cohost", member=guest)
        await self.type("card", guest)
        for who in (host, guest):
            await self.press("auto-daub", await self.press("join", who=who), who)
        await self.press("start")
        for command in (
            "card",
            "bingo",
            "bingo",
            "bingo",
            "bingo",
            "hall board",
            "hall pace",
            "hall pause",
            "hall resume",
            "hall next",
            "hall check",
        ):
            await self.type(command)
        await self.type("hall pace", seconds=30)
        await self.type("hall end")
        await self.press("next-round")
        for layout in LAYOUTS:
            await self.type(
                "hall edit", layout=layout, buyin="none", pattern="line", claim="auto", pace=3
            )
            for who in (host, guest):
                await self.type("card", who)
        await self.press("start")
        while not self.offered("next-round"):
            await hall.wait(15)
        for action in ("board", "check-draw", "end-night"):
            await self.press(action)
        await self.type("bingo")
        await self.type("hall check", member=guest)

    async def words(self):
        hall, host, guest = self.hall, self.host, self.guest
        text = f"Заголовок:\n{LIST}\nфраза 1".encode()
        await self.type("words save", name="кино", file=("a.txt", text))
        await self.press(
            "words-keep", await self.type("words save", name="кино", file=("a.txt", text))
        )
        two = "\n".join(f"один {n};два {n}" for n in range(12)).encode()
        await self.type("words save", name="два", file=("a.csv", two))
        await self.type("words show", name="кино")
        await host.submit_modal(await self.type("words paste"), {"name": "мало", "phrases": "раз"})
        await self.type("hall open", list="кино", caller="host", lasts="2w", winners="everyone")
        await self.type("card", guest)
        await self.press("start")
        await self.type("hall call", phrase="фраза 29")
        await self.type("hall undo")
        for number in range(30):
            await self.type("hall call", phrase=f"фраза {number}")
        await self.type("bingo", guest)
        await hall.wait(15 * 60)
        await self.type("hall kick", member=guest)
        await self.type("hall end")
        await self.type("hall open", list="кино", caller="players", layout="3x3")
        await self.type("card", guest)
        await self.press("start")
        card = await self.type("card", guest)
        for label in ("A1", "B1", "C1"):
            await guest.click(card.response, label=label)
        await self.type("bingo", guest)
        await self.press("reject")
        await self.press("board")
        await self.type("hall end")
        await self.type("words delete", name="кино")

    async def tables(self):
        hall, host, guest = self.hall, self.host, self.guest
        await self.press(
            "again-roulette", await self.type("roulette", bet="red, black, 17/18, col1", stake="5")
        )
        await self.type("coin", call="heads")
        await self.type("die", guess=3, stake="5")
        await self.type("die", roll="4d6kh3+2")
        await self.type("craps", games=5)
        await hall.wait(60)  # or the next would be private
        await self.type("craps", bet="pass, don't pass, place 6, hard 8, horn", stake="5")
        await self.press("craps-bet")
        await self.press("craps-take-down")
        await self.press("craps-roll")
        await self.press("craps-roll-out")
        await self.type("table roulette")
        await self.press("table-bet", who=guest)
        await hall.wait(31)
        await self.press("table-mine", who=guest)
        await hall.wait(11 * 60)
        await self.type("table craps")
        await self.type("craps", guest, bet="pass, place 6", stake="6")
        await hall.wait(3)
        await self.press("table-roll", who=guest)
        await self.press("table-hand", who=guest)
        await self.type("chips give", member=guest, amount="5")
        await self.type("chips grant", member=host, amount="-5")

    async def the_rest(self):
        await self.press("help-hosting", await self.type("help"))
        for command in (
            "daily",
            "daily",
            "balance",
            "stats",
            "leaderboard",
            "odds",
            "schedule list",
        ):
            await self.type(command)
        for game in ("bingo", "roulette", "coin", "die", "craps"):
            await self.type("odds", game=game)
            await self.type("leaderboard", game=game, period="week")
        await self.type("leaderboard", game="richest")
        await self.type("schedule add", day="Friday", time="19:30 UTC")
        await self.type("schedule delete")
        drawing = await self.type("pattern draw", name="змей")
        await self.host.click(drawing.response, label="B1")
        await self.press("draw-save", drawing)
        await self.type("pattern delete", name="змей")
        for action in ("settings-numbers", "settings-season", "settings-gifts"):
            await self.press(action, await self.type("settings"))
        for action in ("mydata-export", "mydata-erase"):
            await self.press(action, await self.type("mydata"))
        wrong = (
            "roulette bet",
            "craps bet",
            "coin call",
            "die roll",
            "odds bet",
            "settings timezone",
        )
        for command, option in map(str.split, wrong):
            await self.type(command, **{option: "ерунда"})
        for option in ("pattern", "buyin", "starts", "lasts", "list"):
            await self.type("hall open", **{option: "ерунда"})
        await self.type("coin", call="heads", stake="999999")


def shown(value, key=""):
    if isinstance(value, dict):
        return [text for name, inner in value.items() for text in shown(inner, name)]
    if isinstance(value, list):
        return [text for inner in value for text in shown(inner, key)]
    return [value] if key in SHOWN and isinstance(value, str) else []


def english_in(texts):
    return {
        text
        for text in texts
        if re.search("[A-Za-z]{2}", re.sub(NO_LANGUAGE, "", text, flags=re.S))
    }


async def take_tour(hall, code):
    tour = Tour(hall.env, hall.url, code)
    since = len(hall.env.http_requests)
    await tour.type("settings", language=code)
    for part in (tour.numbers, tour.words, tour.tables, tour.the_rest):
        await part()
    sent = [request.json for request in hall.env.http_requests[since:]]
    assert [problem for body in sent for problem in bodies.problems(body)] == []
    return shown(sent)


async def test_no_english_is_left(pseudo, lettered, hall):
    texts = await take_tour(hall, PSEUDO)
    assert len(set(texts)) > 600
    assert english_in(texts) == set()
    assert "ФРЕЕ" in lettered
    assert english_in(lettered) == set()
    assert english_in(["Press **Join**", "`/card` <#1>"]) == {"Press **Join**"}


@pytest.mark.sqlite  # storage makes no difference
@pytest.mark.parametrize("code", sorted(set(languages()) - {"en"}))
async def test_everything_fits_discords_limits(hall, code):
    assert not [text for text in await take_tour(hall, code) if re.search(r"{\w+}", text)]


async def test_every_description_is_translated_and_no_name(pseudo, hall):
    tree = hall.env.bot.tree
    commands = [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]
    described = [
        part for _, part in bodies.objects(commands) if "name" in part and "description" in part
    ]
    assert len(described) > 100
    for part in described:
        assert not part.get("name_localizations")
        assert part["description_localizations"].keys() == {
            "de",
            "es-ES",
            "es-419",
            "fr",
            "pt-BR",
            PSEUDO,
        }
        assert not english_in([part["description_localizations"][PSEUDO]])
    assert list(bodies.problems(commands)) == []
