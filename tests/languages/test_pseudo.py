from datetime import date

from railtracks_engine.messages import all_of, joined, tr
from tests.languages.pseudo import PSEUDO, bare_english, speak_only_pseudo


def test_only_what_no_translator_could_reach_is_found():
    text = tr("### Try {what} on {day}.", what=all_of(["B3", "this one"]), day=date(2026, 3, 4))
    said = PSEUDO.say(joined(" ", text, "<@1> Ann `/railtracks play` oops"))
    assert said.startswith("### ⟦Try⟧ B3")
    assert bare_english(said, allowed=["Ann"]) == ["this one", "oops"]


async def test_a_board_and_its_form_are_searched(socket_server, monkeypatch):
    guild, _ = await socket_server.server()
    player = socket_server.discord.player(guild.channel)
    await socket_server.play.players.choose(player.id, all_tools=True)
    board = await player.command("railtracks today", level="easy")
    form = await player.press(board, "Type")
    assert {"Hint", "Type moves", "Moves"} <= {
        *bare_english(board),
        *bare_english(form),
    }
    assert set(bare_english(board.message.alt_texts[0])) <= set(bare_english(board))

    speak_only_pseudo(monkeypatch)
    board = await player.command("railtracks today", level="easy")
    form = await player.press(board, "⟦Type⟧")
    assert bare_english(board) == bare_english(form) == []
