import re
from functools import cache
from random import Random

import pytest

from railtracks_engine.board import Board
from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.grid import joins_along
from railtracks_engine.hints import Facts, key_moments, planner, walkthrough
from railtracks_engine.moves import Action
from railtracks_engine.puzzle import Level
from railtracks_engine.record import Record
from railtracks_engine.reviews import review
from tests.bot.fakes import seeded_puzzle
from tests.engine.players import Player, imperfect_game
from tests.engine.reading import listed, marks_of, read_steps_back
from tests.oracles import reviewer
from tests.oracles.plan import join
from tests.oracles.reviewer import Entry, Reviewer

PUZZLES = [(level, number) for level in Level for number in (1, 2)]


@cache
def stages_of(puzzle, path):
    return walkthrough(puzzle, path)


@cache
def keys_of(puzzle, path):
    return key_moments(puzzle, path)


def marked(board):
    return frozenset(listed(marks_of(board)))


def log_of(player):
    entries = zip(player.boards, player.pencils, player.hints, strict=True)
    moves = (Entry(seconds, marked(board), *flags) for (seconds, board), *flags in entries)
    return [Entry(0, frozenset()), *moves]


def reviewed(player, later=0):
    board = player.game.board
    keys = keys_of(board.puzzle, player.path)
    return review(board, player.path, player.record, player.seconds + later, keys)


def read_back(player, made, log=None, whole=True, reword=str):
    """Gives the forms of sentence that were read."""
    puzzle = player.game.puzzle
    hints = [stage.hint for stage in stages_of(puzzle, player.path)]
    topics = [(join(*h.join), str((h.pattern or h.technique).label)) for h in hints]
    checker = Reviewer(puzzle_to_json(puzzle), player.path, log or log_of(player), topics, whole)
    for card in made.cards:
        board, remark = card.summary
        shown = remark.highlight
        wrong = {join(*side) for side in shown.wrong_joins | shown.wrong_walls}
        argued_on = marked(card.why[0].board) if card.why else None
        wrong |= set(map(str, shown.wrong_cells))
        checker.read(reword(remark.text), marked(board), wrong, argued_on)
        if card.why:
            reader, _ = read_steps_back(card.why[0].board, Facts(), [p.remark for p in card.why])
            thing, value = (checker.easiest, False) if checker.easiest else checker.mark
            assert reader.known[thing] is not value
    checker.read(reword(str(made.note)))
    return checker.said


def in_order(puzzle, path):
    return [stage.hint.join for stage in stages_of(puzzle, path)]


def cards_of(made):
    return {card.kind: card for card in made.cards}


@cache
def random_games():
    """Each player, their review and their log. One in four gives up."""
    rng, found = Random(30), []
    for which in PUZZLES * 8:
        puzzle, path = seeded_puzzle(*which)
        order = in_order(puzzle, path) if rng.random() < 0.7 else None
        if gives_up := rng.random() < 0.25:
            order = in_order(puzzle, path)[: rng.randint(1, 12)]
        player = imperfect_game(puzzle, path, rng, rng.choice((0, 0.1, 0.3)), order)
        later = rng.randint(1, 40) if gives_up else 0
        if gives_up and rng.random() < 0.7:
            if rng.random() < 0.3:
                player.reach(player.game.start_pencil(), 0)
            player.play(*rng.choice(player.wrong_edits()))
        log = log_of(player)
        log += [log[-1]._replace(seconds=player.seconds + later, hinted=False)] * gives_up
        found.append((player, reviewed(player, later), log))
    return found


def test_every_sentence_is_confirmed_from_the_game():
    said = set().union(*(read_back(*game) for game in random_games()))
    unused = " ".join(form for form, _ in reviewer.FORMS if form not in said)
    rare = ["No short argument", "It stood for at least", "This game has", "You laid", "Only the"]
    assert re.findall(r"\b(?:" + "|".join(rare) + ")", unused) == rare  # each has a test below
    assert len(reviewer.FORMS) - len(said) == len(rare), unused
    for _, made, _ in random_games():
        assert made.practise and made.cards[-1].kind == "key-moments"
        pages = [page for card in made.cards for page in card.why]
        assert all(len(page.remark.text.split()) <= 30 for page in pages)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (r"(?<=pause was )\d", "9"),
        (r"(?<=came at )\d", "99"),
        (r"(?<=stood for )\d", "9"),
        (r"(?<=You took )\d", "9"),
        (r"(?<=leads to )", "1"),
        (", with a hint", ""),
        ("Quick slips aside, your", "Your"),
        ("by (Only way|Counting)", "by Line fit"),
        ("does not run", "crosses your wall"),
    ],
)
def test_the_checker_refuses_a_false_sentence(right, wrong):
    def words(made):
        return " ".join(card.summary.remark.text for card in made.cards)

    player, made, log = next(game for game in random_games() if re.search(right, words(game[1])))
    with pytest.raises(AssertionError):
        read_back(player, made, log, reword=lambda text: re.sub(right, wrong, text))


@pytest.mark.parametrize("which", PUZZLES)
def test_a_planted_pause_and_a_planted_mistake_are_the_ones_found(which):
    puzzle, path = seeded_puzzle(*which)
    rng, order = Random(str(which)), in_order(puzzle, path)
    for _ in range(4):
        pause_at, mistake_at = rng.sample(range(len(order) - 3), 2)
        planted = {}

        def plant(player, number, pause_at=pause_at, mistake_at=mistake_at, planted=planted):
            if number == pause_at:
                planted["pause"] = player.game.board
                player.take_hint(wait=95)
            if number == mistake_at:
                player.play(*rng.choice(player.wrong_edits()))
                planted["mistake"] = player.game.board
                player.reach(player.game.undo(), 17)

        player = imperfect_game(puzzle, path, rng, 0, order, plant)
        cards = cards_of(made := reviewed(player))
        assert {kind: cards[kind].summary.board for kind in planted} == planted
        assert "pause was 1:35" in cards["pause"].summary.remark.text
        assert "stood for 0:17" in cards["mistake"].summary.remark.text
        read_back(player, made)


def test_what_to_practise_is_where_the_time_went():
    puzzle, path = seeded_puzzle(Level.EXPERT, 1)
    for slow in keys_of(puzzle, path):
        player = Player(puzzle, path)
        for each in in_order(puzzle, path):
            for _ in range(5 * (each == slow.join)):  # thinking, with no one long pause
                player.take_hint(wait=4)
            player.play(Action.LAY, each)
        assert reviewed(player).practise == slow.topic


@pytest.mark.parametrize("which", PUZZLES)
def test_key_moments_are_the_hardest_hints_that_open_up_most(which):
    puzzle, path = seeded_puzzle(*which)
    hardest = {"easy": "counting", "medium": "no-loops"}.get(which[0], "try-it")
    hints = [stage.hint for stage in stages_of(puzzle, path)]
    hard = [at for at, hint in enumerate(hints) if hint.technique == hardest]
    opens = {
        hints[at].join: end - at for at, end in zip(hard, [*hard[1:], len(hints)], strict=True)
    }
    keys = [key.join for key in keys_of(puzzle, path)]
    assert keys == [each for each in opens if each in keys]
    supposing = {hint.join for hint in hints if hint.supposes}
    telling = [count for each, count in opens.items() if count > 1 or each in supposing]
    widest = sorted(telling, reverse=True)[: 3 if hardest == "counting" else 6]
    assert sorted(map(opens.get, keys), reverse=True) == widest


def test_a_game_with_no_record_and_a_pasted_line_have_only_key_moments():
    puzzle, path = seeded_puzzle(Level.HARD, 1)
    player = Player(puzzle, path)
    player.play(Action.LAY, path, wait=200)
    pasted, old = reviewed(player), review(player.game.board, path, Record(), 200)
    assert "in one move" in str(pasted.note) and "no timed moves" in str(old.note)
    read_back(player, pasted)
    read_back(player, old, [Entry(0, frozenset())])
    for made in (pasted, old):
        (card,) = made.cards
        assert "You" not in card.summary.remark.text and made.practise


def test_a_game_begun_before_records_is_reviewed_from_where_its_record_starts():
    puzzle, path = seeded_puzzle(Level.HARD, 1)
    player, order = Player(puzzle, path), in_order(puzzle, path)
    player.play(Action.CROSS, [order[-1].first], wait=90)
    player.record = Record()
    for each in order:
        player.play(Action.LAY, each, wait=7)
    made, (_, before, *timed) = reviewed(player), log_of(player)
    assert "mistake" not in cards_of(made) and "from 1:37 to" in str(made.note)
    read_back(player, made, [before._replace(seconds=97), *timed], whole=False)


def test_the_longest_game_is_reviewed_as_far_as_its_record_goes():
    puzzle, path = seeded_puzzle(Level.HARD, 1)
    player = Player(puzzle, path)
    blank = [cell for cell in puzzle.cells if cell not in path]
    player.play(Action.DOT, blank[:1], wait=9)
    while not player.record.is_cut_short:
        player.play(Action.CLEAR if player.game.board.empty else Action.CROSS, blank[1:2], wait=2)
    log = log_of(player)[:-1]
    player.play(Action.LAY, path, wait=280)
    made = reviewed(player)
    assert "at least" in cards_of(made)["mistake"].summary.remark.text
    assert "You" not in made.cards[-1].summary.remark.text
    read_back(player, made, log, whole=False)


def test_a_pause_that_no_short_argument_ends_gives_no_join_away(monkeypatch):
    puzzle, path = seeded_puzzle(Level.HARD, 1)
    player, key = Player(puzzle, path), keys_of(puzzle, path)[0]
    for each in in_order(puzzle, path):
        player.play(Action.LAY, each, wait=60 if each == key.join else 1)
    monkeypatch.setattr(planner, "BUDGET", 0)
    pause = cards_of(made := reviewed(player))["pause"]
    assert "No short argument" in pause.summary.remark.text and not pause.why
    read_back(player, made)


def test_a_wrong_mark_that_comes_with_the_winning_move_needs_no_argument():
    puzzle, path = seeded_puzzle(Level.EASY, 1)
    solved = Board(puzzle, frozenset(joins_along(path)) - puzzle.fixed_joins)
    player = Player(puzzle, path)
    player.reach(player.game.start_pencil(), 0)
    player.play(Action.DOT, [next(cell for cell in puzzle.cells if cell not in path)])
    player.play(Action.LAY, path)
    player.reach(player.game.all_in_ink(), 0)
    assert player.game.board.joins == solved.joins
    read_back(player, reviewed(player))
