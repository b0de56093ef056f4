"""Hands the engine's sentences and pictures to the independent reader."""

from dataclasses import replace

from railtracks_engine.formats import puzzle_to_json
from railtracks_engine.hints import Facts
from tests.oracles import reader
from tests.oracles.plan import join


def listed(facts):
    """As the pencil writes them."""
    return {
        *((str(cell), True) for cell in facts.track),
        *((str(cell), False) for cell in facts.empty),
        *((join(*each), True) for each in facts.joined),
        *((join(*each), False) for each in facts.closed),
    }


def marks_of(board):
    return Facts(board.dots, board.empty, board.joins, board.walls)


def read_steps_back(board, known, steps, reword=str):
    """Each sentence must follow from the board and those before, and its picture must agree.

    Gives the reader, and what it knew at first.
    """
    shown = marks_of(board) | replace(known, joined=frozenset())
    player = reader.Reader(puzzle_to_json(board.puzzle), listed(shown))
    at_first = player.known
    for step in steps:
        picture = step.highlight
        proved, dashed = (
            set().union(*(listed(s.facts) for s in picture.steps if s.assumed == assumed))
            for assumed in (False, True)
        )
        player.read(reword(step.text), map(str, picture.cells), (t for t, yes in dashed if yes))
        assert player.noted(at_first, proved) == (player.sure or player.known), step.text
        if player.supposed:
            assert player.noted(player.sure, dashed) == player.known, step.text
        else:
            assert dashed <= player.example.items() and bool(dashed) == bool(player.example)
        red = picture.broken_cells.union(*map(board.puzzle.cells_in, picture.broken_lines))
        assert red if player.broken else set(map(str, red)) == player.fails_at, step.text
        assert not any(drawn.number for drawn in picture.steps)
    assert not player.supposed
    return player, at_first


def read_back(board, known, hint, reword=str):
    player, at_first = read_steps_back(board, known, hint.steps, reword)
    assert [step.highlight.join for step in hint.steps][::-1] == [
        hint.join,
        *[None] * (len(hint.steps) - 1),
    ]
    assert player.known.get(join(*hint.join)) is True
    assert player.noted(at_first, listed(hint.proved)) == player.known
