import pickle
from datetime import date

import pytest

from railtracks_engine.errors import MoveError
from railtracks_engine.grid import Axis, Cell, Line, Side
from railtracks_engine.messages import Language, all_of, duration, joined, one_of, tr, trn
from railtracks_engine.puzzle import Level


@pytest.mark.parametrize(
    ("text", "english"),
    [
        (tr("{line:capital} is full.", line=Line(Axis.COLUMN, 1)), "Column B is full."),
        (tr("{cell} {side}", cell=Cell(1, 2), side=Side.UP), "B3 up"),
        (tr("Hello, {name}", name="{name} {0}"), "Hello, {name} {0}"),
        (tr("{day} or {day:long}", day=date(2026, 3, 4)), "Wed 4 Mar 2026 or 4 March 2026"),
        (trn("{count} hint", "{count} hints", 1), "1 hint"),
        (trn("{count} hint", "{count} hints", 0), "0 hints"),
        (trn("{count} hint", "{count} hints", 1200), "1,200 hints"),
        (all_of([]), ""),
        (all_of([Level.EASY]), "Easy"),
        (one_of("ABC"), "A, B or C"),
        (all_of("ABCDE", most=2), "A, B and 3 more"),
        (joined(" · ", "A", None, "", joined(" "), tr("B")), "A · B"),
        (duration(247), "4:07"),
        (duration(3720), "1:02:00"),
        (duration(48 * 3600), "2 days"),
    ],
)
def test_english(text, english):
    assert str(text) == english


def test_arguments_are_said_in_the_same_language():
    class Shouting(Language):
        def template(self, message):
            return {"row {number}": "ROW {number}"}.get(message.template, message.template)

    assert Shouting().say(tr("See {lines}.", lines=all_of([Line(Axis.ROW, 0)]))) == "See ROW 1."


def test_an_error_keeps_its_message_on_the_way_from_a_worker_process():
    error = pickle.loads(pickle.dumps(MoveError(tr("{cell} is taken.", cell=Cell(0, 0)))))
    assert (str(error), error.message.template) == ("A1 is taken.", "{cell} is taken.")
