"""How the demo reads a command that is typed straight through."""

import pytest
from discord import AppCommandOptionType as Type

from railtracks_bot.service.demo.typed import CommandBox, NotSentError


def option(name, kind=Type.string, *, required=False, choices=()):
    known = [{"name": each, "value": each.split()[0]} for each in choices]
    about = {"description": "What to do", "required": required, "choices": known}
    return {"name": name, "type": kind.value, **about}


LEVEL = option("level", choices=["easy", "hard"])
COMMANDS = {
    "move": [option("steps", required=True)],
    "hint": [],
    "leaderboard": [option("period", choices=["week", "last week", "all time"]), LEVEL],
    "railtracks today": [LEVEL | {"required": True}],
    "railtracks archive": [option("date", required=True), LEVEL],
    "railtracks together": [option("size", Type.integer)],
    "admin setup": [
        option("channel", Type.channel, required=True),
        option("time"),
        option("timezone"),
        option("railz", Type.boolean),
    ],
    "admin remove": [option("member", Type.user, required=True)],
    "admin stop": [],
}
MENTIONS = {Type.channel.value: {"puzzles": 1}, Type.user.value: {"A friend": 2, "Ada (sample)": 3}}
BOX = CommandBox(COMMANDS, COMMANDS.keys() - {"admin stop"}, MENTIONS)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (" /Railtracks  TODAY Hard ", {"level": "hard"}),
        ("/railtracks today level: hard", {"level": "hard"}),
        ("/move B3 right\nC5 up", {"steps": "B3 right\nC5 up"}),
        ("/leaderboard hard", {"level": "hard"}),
        ("/leaderboard easy last week", {"level": "easy", "period": "last"}),
        ("/railtracks archive 24 Dec hard", {"date": "24 Dec", "level": "hard"}),
        ("/railtracks together 10", {"size": 10}),
        ("/admin remove @a friend", {"member": 2}),
        ("/admin remove member:Ada", {"member": 3}),
        (
            "/admin setup channel:#puzzles time:09:00 timezone:New York railz:True",
            {"channel": 1, "time": "09:00", "timezone": "New York", "railz": True},
        ),
        ("/admin setup #puzzles 9am Berlin", {"channel": 1, "time": "9am", "timezone": "Berlin"}),
    ],
)
def test_options_are_known_by_name_value_or_order(text, options):
    assert BOX.read(text)[1] == options


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("/railtracks today", "needs `level`: easy or hard."),
        ("/move", "needs `steps`. What to do."),
        ("/railtracks today hrad", "takes easy or hard, not “hrad”"),
        ("/railtracks today hard **now**", r"no place for “\*\*now\*\*”"),
        ("/railtracks together big", "takes a whole number"),
        ("/admin setup channel:#general", "takes #puzzles"),
        ("/admin setup #puzzles railz:maybe", "True or False"),
        ("/admin stop", "Manage Server"),
        ("/railtracks", "with `today`, `archive` or `together`"),
        ("/railtraks today hard", "Did you mean `/railtracks today`?"),
        ("/today", "Did you mean `/railtracks today`?"),
        ("/hints", "Did you mean `/hint`?"),
        ("/", "Type `/` for the list"),
    ],
)
def test_what_discord_would_not_send_is_explained(text, reason):
    with pytest.raises(NotSentError) as refusal:
        BOX.read(text)
    assert reason in str(refusal.value)
