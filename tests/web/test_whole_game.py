"""Beyond laying track: hints that teach, the thinking tools, and where a player can go next."""

import asyncio
import json
from datetime import date
from math import inf

import pytest
from playwright.async_api import expect

from railtracks_bot.play.costs import Throttle
from railtracks_bot.play.games.interface import GameAction
from railtracks_bot.play.players import Visitor
from railtracks_bot.play.puzzles.bodies import puzzle_of
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.grid import Cell
from railtracks_engine.hints import Pattern, walkthrough
from railtracks_engine.lessons import LESSONS
from railtracks_engine.messages import ENGLISH, Language
from railtracks_engine.puzzle import Level
from tests.bot.fakes import finish, seeded_puzzle, typed
from tests.passes import bearing, pass_from
from tests.web.conftest import ANN

slow = pytest.mark.slow

BO = Visitor(2, 10, "Bo")


async def test_a_link_opens_only_its_players_games(site, http):
    easy, hard = [await site.play.opener.daily(ANN, level) for level in ("easy", "hard")]
    bos, headers = await site.play.opener.daily(BO, "hard"), await bearing(site.link(ANN, easy.id))
    for game, status in ((hard, 200), (bos, 410)):
        assert (await http.get(f"/api/game?game={game.id}", headers=headers)).status == status


async def test_a_live_daily_is_refused_to_a_guest_however_it_is_brought(site, http):
    daily = await site.play.pool.dated(date(2026, 12, 25), "easy")
    puzzle = puzzle_to_json(puzzle_of(daily)[0])
    disguised = puzzle | {"a": puzzle["b"], "b": puzzle["a"]}
    for path, more in (
        ("guest/check", {}),
        ("guest/game", {}),
        ("guest/game", {"practice": "easy"}),
    ):
        answer = await http.post(f"/api/{path}", json={"puzzle": disguised} | more)
        assert "can still score" in (await answer.json())["error"]


async def test_a_races_line_and_review_wait_until_it_closes(site, http, clock):
    site.play.costs = Throttle(burst=inf)
    race = await site.play.races.open(BO, "easy")
    game = await site.play.races.start(ANN, race.id)
    await site.play.games.act(ANN, game.id, GameAction("give-up"))
    headers = await bearing(site.link(ANN, game.id))
    for line, status in ((None, 400), (list(map(str, game.state.solution)), 200)):
        assert (await (await http.get("/api/game", headers=headers)).json())["line"] == line
        for route in ("review", "walkthrough"):
            assert (await http.get(f"/api/game/{route}", headers=headers)).status == status
        clock.advance(minutes=10)
        await site.play.races.close_due()


async def test_a_finishers_standings_follow_the_others(site, http, clock, monkeypatch):
    async def others():
        async with asyncio.timeout(30):
            return (await socket.receive_json())["race"]["others"]

    monkeypatch.setattr("railtracks_bot.web.push.HEARTBEAT", 3600)
    play, cy = site.play, Visitor(3, 10, "Cy")
    race = await play.races.open(BO, "easy")
    game = await finish(play, ANN, (await play.races.start(ANN, race.id)).id)
    link = site.link(ANN, game.id)
    async with http.ws_connect("/api/push") as socket:
        await socket.send_json({"pass": await pass_from(link)})
        assert await others() == []
        bos = await play.races.start(BO, race.id)
        assert await others() == ["On the line: Bo"]
        await finish(play, BO, bos.id)
        assert await others() == []
        await play.races.start(cy, race.id)
        assert await others() == ["On the line: Cy"]
        clock.advance(minutes=10)
        await play.races.close_due()
        assert await others() == ["Did not finish: Cy"]
    polled = await http.get(f"/api/game?seen={game.row.version}", headers=await bearing(link))
    assert [row["name"] for row in (await polled.json())["race"]["standings"]] == ["Ann", "Bo"]


async def test_a_hint_has_a_price_only_on_a_daily_that_counts(site, http):
    for day, cost in ((25, 5), (1, 0)):
        game = await site.play.opener.daily(ANN, "easy", date(2026, 12, day))
        answer = await http.get("/api/game", headers=await bearing(site.link(ANN, game.id)))
        assert (await answer.json())["hintCost"] == cost


async def test_players_at_one_address_have_an_allowance_each(site, http):
    site.play.costs = Throttle(per_second=0.001, burst=3.5)
    for visitor in (ANN, BO):
        headers = await bearing(
            site.link(visitor, (await site.play.opener.daily(visitor, "easy")).id)
        )
        answers = [await http.get("/api/game", headers=headers) for _ in range(4)]
        assert [answer.status for answer in answers] == [200, 200, 200, 429]
        assert "too many requests" in (await answers[-1].json())["error"]


async def test_an_address_gets_twice_the_requests_of_a_player(site, http):
    site.play.costs = Throttle(per_second=0.001, burst=3.2)
    statuses = [(await http.get("/api/guest")).status for _ in range(7)]
    assert statuses == [200] * 6 + [429]


async def test_the_language_is_the_setting_then_discords_then_the_browsers(site, http, monkeypatch):
    async def language(**headers):
        headers["Accept-Language"] = "tlh, fr;q=0.8"
        return (await (await http.get("/api/words", headers=headers)).json())["language"]

    def spoken(tag):
        return type("Spoken", (Language,), {"code": tag})() if tag != "tlh" else ENGLISH

    for module in ("words", "requests"):
        monkeypatch.setattr(f"railtracks_bot.web.{module}.language_for", spoken)
    link = await bearing(site.link(ANN, (await site.play.opener.daily(ANN, "easy")).id, "pt-BR"))
    assert (await language(), await language(**link)) == ("fr", "pt-BR")
    await site.play.players.choose(ANN.user_id, language="de")
    assert await language(**link) == "de"


@slow
async def test_a_hint_says_its_cost_and_is_read_a_step_at_a_time_for_nothing(site, tab):
    game = await site.play.opener.daily(ANN, "hard")
    await tab.open(site.link(ANN, game.id))
    cost, card = tab.page.locator("#hint-cost"), tab.page.locator("#hint .words p")
    await expect(cost).to_have_text("−15 points")
    while True:  # to the first hint with several steps
        for _ in range(3):
            await tab.press("Hint")
            await tab.saved()
        view = await tab.game()
        if len(parts := view["hint"]["parts"]) > 1:
            break
        await tab.drag(view["hint"]["join"][0].replace("-", " "))
    for part in parts:
        await expect(card).to_have_text(part["text"])
        await expect(card).to_be_in_viewport(ratio=1)
        await tab.page.get_by_label("Next").click(force=True)
    await tab.press("Back")
    await expect(card).to_have_text(parts[-2]["text"])
    await tab.press("Hint")
    await tab.shows(f"Join {view['hint']['join'][0].replace('-', ' to ')}.")
    assert (await tab.game())["version"] == view["version"]
    await tab.page.locator(".square[aria-label*=': blank']").last.click(button="right")
    await expect(tab.page.locator(".known .rails").first).to_be_attached()


@slow
@pytest.mark.parametrize("is_guest", [True, False])
async def test_the_result_offers_practice_on_what_needed_help(site, guest, monkeypatch, is_guest):
    async def make_for(topic, _owner):
        assert topic is Pattern.LAST_CELL
        return seeded_puzzle(Level.EASY, 9)

    monkeypatch.setattr(site.play.opener.maker, "make_for", make_for)
    entered = next(lesson for lesson in LESSONS if lesson.key == "last-cell")
    address = f"{site.url}/#puzzle={json.dumps(puzzle_to_json(entered.puzzle))}"
    game = await site.play.opener.custom(ANN, entered.puzzle)
    await guest.open(address if is_guest else site.link(ANN, game.id))
    for stage in walkthrough(entered.puzzle, entered.solution):
        if stage.hint.pattern:
            await guest.press("Hint")
            await guest.saved()
        await guest.drag(typed(stage.hint.join))
    await guest.shows("Hints helped with Last cell.")
    await guest.follow("Practise: Last cell")
    await guest.shows("Practice: Last cell")
    if is_guest:
        await guest.follow("Easy")
        await guest.press("Your stats")
        await guest.follow("Last cell 1 hint")
        await guest.shows("Practice: Last cell")


@slow
async def test_the_clock_stops_where_the_server_stops_counting(site, guest, clock):
    await guest.open(site.url)
    await guest.wait(clock, minutes=20)
    await expect(guest.page.locator("#timer")).to_have_text("5:00")


@slow
async def test_walls_pencil_and_crossing_out(site, board):
    await board.press("Walls")
    await board.drag("C3 E3")
    await board.page.locator("#C3").click(position={"x": 18, "y": 2})
    await board.drag("E3 D3")
    assert await board.stored() == "wC2-C3 wC3-D3"
    await board.press("Track")
    for choice, left in (("Drop", "wC2-C3 wC3-D3"), ("Keep", "B3-C3 C3-D3 wC2-C3")):
        await board.choose("Try a line in pencil")
        await board.drag("B3 D3")
        await expect(board.page.locator("#board .pencil")).to_have_count(3)
        await board.press(choice)
        assert await board.stored() == left
    await board.switch("Cross out finished lines")
    await expect(board.page.locator("#board .cross").first).to_be_attached()
    assert (await site.play.players.settings(ANN.user_id)).auto_cross
    await board.drag("G1 G2")
    crossed = (await board.game())["empty"]
    await expect(board.page.locator("#board .cross")).to_have_count(len(crossed))


@slow
async def test_a_player_wins_goes_on_races_and_shares_a_board(site, tab):
    play = site.play
    easy = await play.opener.daily(ANN, "easy", date(2026, 12, 1))
    race, shared = await play.races.open(BO, "easy"), await play.shared.open(BO, 6)
    await tab.open(site.link(ANN, easy.id))
    await tab.shows("Unranked: its day is over.")
    await tab.follow("Medium")
    await tab.shows("Medium #335")
    await tab.open(site.link(ANN, (await play.opener.daily(ANN, "easy")).id))
    await tab.shows("Easy #359")
    await tab.drag(typed((await play.opener.daily(ANN, "easy")).state.solution))
    await tab.shows("100 points1-day streak")
    await tab.press("Review")
    await tab.shows("You laid the whole line in one move")
    await tab.press("Close")
    await tab.follow("Next: Medium")
    await tab.shows("Medium #359")

    await tab.press("Play together")
    await tab.press("Start")
    assert await play.races.standings(race) == []
    await tab.press("Start my clock")
    await tab.shows("+30 seconds")
    await tab.drag(typed((await play.races.start(ANN, race.id)).state.solution))
    await tab.shows("1Ann0:00The race is open until")

    await tab.press("Play together")
    await tab.press("Join")
    await tab.shows("Shared 6×6")
    await play.games.act(BO, shared, GameAction("go", (Cell.named("C3"),)))
    await expect(tab.page.locator(".other[transform='translate(250 250)']")).to_have_text("Bo")
    await tab.page.reload()
    await tab.shows("Shared 6×6")


@slow
async def test_a_newcomer_learns_practises_and_enters_a_newspapers_puzzle(site, guest):
    await guest.open(site.url)
    await guest.follow("Show me")
    for words, cells in (("Drag down", "A1 A2"), ("drag right", "A2 C2"), ("green", "C2 C4 D4")):
        await guest.shows(words)
        await guest.drag(cells)
    await guest.follow("Next: Counting")
    await guest.shows("Here row 1 is finished")
    await guest.choose("Practice")
    await guest.follow("Easy")
    await guest.shows("Easy practice")
    await guest.press("Hint")
    await guest.saved()
    await guest.page.reload()
    await guest.shows("Hint 1 of 3")

    await guest.choose("Enter a puzzle")
    for size in ("Columns", "Rows"):
        await guest.page.get_by_role("combobox", name=size).select_option("4")
    await guest.page.get_by_label("Count of column A").click()
    await guest.page.keyboard.type("21311313")
    await guest.shows("The column counts add up to 7, but the row counts to 8.")
    await guest.page.get_by_label("Count of row 4").fill("2")
    for name in ("A1", "station B", "D4", "fixed track left and right", "B1"):
        await guest.press(name)
    await expect(guest.page.locator("dialog .warning")).to_contain_text("no solution")
    await guest.press("B1; fixed track left and right")
    await guest.press("Play")
    await guest.shows("Your own puzzle")
    await guest.press("Hint")
    await guest.drag("A1 A2 C2 C4 D4")
    await guest.shows("with 1 hint")
