"""What a scheduled night will repeat."""

from bot.language import _, ngettext, say, spoken
from bot.reading.durations import write_duration
from bot.reading.patterns import THEN
from bot.rules.bingo.options import Caller, Claiming, Daub, Winners
from bot.ui.text import lines, phrase
from cogs.bingo.screens.card import named
from cogs.bingo.screens.plan import conditions, prizes
from data.schedules import Schedule


def _terms(night: Schedule) -> list[str]:
    options = night.options
    calling = {
        Caller.BOT: _("A call every {pace} s", pace=night.pace),
        Caller.HOST: _("The host calls each phrase as it happens"),
        Caller.CROWD: _("Players report what they see, and enough of them make it a call"),
        Caller.PLAYERS: _("Nobody calls: players mark what they see, on their honour"),
    }
    length = write_duration(options.lasts, spoken().code) if options.lasts else ""
    terms = (
        (True, _("Card: {layout}", layout=options.layout.name)),
        (options.phrases, ngettext("{n} phrase", "{n} phrases", len(options.phrases))),
        (True, calling[options.caller]),
        (length, _("lasts {length}", length=length)),
        (options.cards > 1, ngettext("{n} card each", "{n} cards each", options.cards)),
        (options.daub is Daub.STRICT, _("only daubed cells count")),
        (options.daub is Daub.AUTO, _("the bot daubs")),
        (options.claim is Claiming.AUTO, _("the bot claims")),
        (options.winners is Winners.EVERYONE, _("everyone plays to the finish")),
        (options.voice, _("spoken in {channel}", channel=f"<#{options.voice}>")),
        (options.tts, _("read aloud by Discord")),
        (not options.history, _("no history")),
    )
    return [text for applies, text in terms if applies]


def repeated(night: Schedule) -> str:
    options = night.options
    stages = f", {say(THEN)} ".join(f"**{named(stage)}**" for stage in options.stages)
    buyin = ngettext("Buy-in: **{n} chip**", "Buy-in: **{n} chips**", options.buyin)
    first_round = lines(_("Playing for {stages}", stages=stages), prizes(options))
    return lines(
        _("Each night repeats this:"),
        options.title and _("Title: **{title}**", title=phrase(options.title)),
        "" if options.plan.coming else first_round,
        conditions(options),
        buyin if options.buyin else "",
        options.free and _("**Free space:** {free}", free=phrase(options.free)),
        " · ".join(_terms(night)),
    )
