"""Reads a hint's English sentences as a sceptical player would, and checks each on the board.

A sentence that it cannot read is an error, and so is one whose reason does not hold or does not
give its conclusion. It never sees the solution.
"""

import re
from itertools import combinations, product

from .pencil import Pencil
from .plan import join

_WORDS = {
    "LINE": r"([Rr]ow \d+|[Cc]olumn [A-Z])",
    "OTHERS": r"((?:[A-Z]\d+(?:, | or )?)+)",
    "CELLS": r"((?:[A-Z]\d+(?:, | and )?)+)",
    "CELL": r"([A-Z]\d+)",
    "NUMBER": r"(\d+|one)",
    "VALUE": r"(is empty|are empty|holds? track)",
    "VERB": r"(must|cannot) join",
}
FORMS = []


def reads(pattern):
    def register(method):
        FORMS.append((re.sub("|".join(_WORDS), lambda word: _WORDS[word[0]], pattern), method))
        return method

    return register


def names(text):
    return re.findall(r"[A-Z]\d+", text)


def valued(cells, value):
    return [(cell, "track" in value) for cell in names(cells)]


class Reader(Pencil):
    def __init__(self, puzzle, facts):
        super().__init__(puzzle)
        self.width = len(puzzle["cols"])
        self.known = self.noted(self.start(), facts)
        self.sure = self.supposed = self.area = self.ways = self.crossed_twice = None
        """Within a Try it, `sure` is what was known before it."""
        self.broken = False
        self.example = {}

    def read(self, sentence, marked=(), drawn=()):
        """`marked` is the cells that the picture outlines, and `drawn` its dashed track."""
        self.marked, self.drawn, self.example, self.fails_at = set(marked), set(drawn), {}, set()
        if sentence.startswith(("Then ", "But then ")):
            assert self.supposed and not self.broken, sentence
            self.broken = sentence.startswith("But")
            sentence = re.sub("^(But then|Then) ", "!" * self.broken, sentence)
        else:
            assert not self.supposed or (self.broken and sentence.startswith("So ")), sentence
        for pattern, method in FORMS:
            if match := re.fullmatch(pattern + r"\.", sentence):
                facts = method(self, *match.groups()) or []
                self.known = self.noted(self.known, facts)
                return
        raise AssertionError(f"Cannot read: {sentence}")

    def ends(self, cell):
        return sum(self.known.get(side, False) for side in self.around[cell])

    def exits(self, cell):
        return {n for n in self.beside[cell].values() if self.known.get(join(cell, n), True)}

    def line(self, name):
        """Its cells, those that are blank, and how many more track cells it needs."""
        kind, which = name.lower().split()
        cells, count = self.lines[self.width + int(which) - 1 if kind == "row" else ord(which) - 97]
        blank = [cell for cell in cells if cell not in self.known]
        return cells, blank, count - sum(self.known.get(cell, False) for cell in cells)

    def piece(self, cell):
        return self.pieces(each for each in self.joins if self.known.get(each))[cell]

    def border(self, area):
        return [side for side in self.joins if len(side & area) == 1]

    # Counting, Only way and No loops.

    @reads("LINE (is finished, so the rest|has a count of 0, so all) of it VALUE")
    def finished(self, line, how, value):
        cells, blank, needs = self.line(line)
        assert needs == 0 and "empty" in value
        assert "finished" in how or not any(map(self.known.get, cells))
        return [(cell, False) for cell in blank]

    @reads("LINE has no cell to spare, so CELLS VALUE")
    def needed(self, line, cells, value):
        _, blank, needs = self.line(line)
        assert needs == len(blank) and set(valued(cells, value)) == {(c, True) for c in blank}
        return valued(cells, value)

    @reads("CELL is a dead end, so it VALUE")
    def dead_end(self, cell, value):
        assert len(self.exits(cell)) < self.needed[cell] and "empty" in value
        return [(cell, False)]

    @reads("CELL has (one) way left, so it VERB CELLS")
    @reads("[Tt]he track in CELL has only (two) ways, so it VERB CELLS")
    def only_way(self, cell, how_many, verb, others):
        assert self.known[cell] and len(self.exits(cell)) == self.needed[cell] and verb == "must"
        left = {other for other in self.exits(cell) if join(cell, other) not in self.known}
        assert left == set(names(others)) and len(left) == {"one": 1, "two": 2}[how_many]
        return [(join(cell, other), True) for other in left]

    @reads("CELL VERB CELL, as that would (close a loop|link A to B too soon)")
    def no_loops(self, one, verb, other, harm):
        both = self.piece(one) | self.piece(other)
        too_soon = {self.a, self.b} <= both and len(both) < self.length
        assert verb == "cannot" and (other in self.piece(one) if "loop" in harm else too_soon)
        return [(join(one, other), False)]

    # Try it. A sentence that begins "But then" comes here with a "!".

    @reads("Suppose CELL (joins|does not join) CELL")
    def suppose(self, one, verb, other):
        assert join(one, other) in self.joins
        return self.supposing(join(one, other), verb == "joins")

    @reads("Suppose CELL VALUE")
    def suppose_cell(self, cell, value):
        return self.supposing(*valued(cell, value)[0])

    def supposing(self, thing, value):
        assert thing not in self.known
        self.sure, self.supposed = self.known, (thing, value)
        return [self.supposed]

    @reads("!LINE has NUMBER track cells?, and its count is only NUMBER")
    def too_many(self, line, found, count):
        cells, _, needs = self.line(line)
        assert int(found) == sum(self.known.get(c, False) for c in cells) == int(count) - needs
        assert needs < 0

    @reads("!LINE has no room for its NUMBER track cells?")
    def too_few(self, line, count):
        cells, blank, needs = self.line(line)
        assert len(blank) < needs == int(count) - sum(self.known.get(c, False) for c in cells)

    @reads("!the track in CELL is at a dead end")
    def stuck(self, cell):
        assert self.known[cell] and len(self.exits(cell)) < self.needed[cell]

    @reads("!the track branches in CELL")
    def branch(self, cell):
        assert self.ends(cell) > self.needed[cell]

    @reads("!the track through CELL closes into a loop")
    def loop(self, cell):
        assert all(self.ends(each) == 2 for each in self.piece(cell))

    @reads("!A is linked to B before every count is met")
    def linked(self):
        assert self.b in self.piece(self.a) and len(self.piece(self.a)) < self.length

    @reads("So CELL VERB CELL")
    def so_side(self, one, verb, other):
        return self.so([(join(one, other), verb == "must")])

    @reads("So CELLS VALUE")
    def so_cells(self, cells, value):
        return self.so(valued(cells, value))

    def so(self, facts):
        if not self.broken:
            return self.agreed(facts)
        assert [self.supposed] == [(thing, not value) for thing, value in facts]
        self.known, self.sure, self.supposed, self.broken = self.sure, None, None, False
        return facts

    # Last cell.

    @reads("LINE needs one more track cell, but track through CELL would add two, so CELLS VALUE")
    def takes_two(self, line, cell, cells, value):
        _, blank, needs = self.line(line)
        assert needs == 1 and cell in blank and valued(cells, value) == [(cell, False)]
        assert len(self.exits(cell) - set(blank)) < 2
        return [(cell, False)]

    @reads("LINE needs one more track cell, and CELL is a dead end without it, so CELLS VALUE")
    def runs_on(self, line, cell, cells, value):
        _, blank, needs = self.line(line)
        assert needs == 1 and self.known[cell] and "empty" in value
        assert len(self.exits(cell) - set(blank)) < self.needed[cell]
        assert set(names(cells)) <= set(blank) - self.exits(cell)
        return valued(cells, value)

    @reads("LINE needs one more track cell, so its blank cells VERB each other")
    def no_pair(self, line, verb):
        _, blank, needs = self.line(line)
        assert needs == 1 and verb == "cannot"
        return [(side, False) for side in self.joins if side <= set(blank)]

    @reads(
        "LINE can spare one more cell, but without CELL, CELL would be empty too, so CELLS VALUE"
    )
    def empties_two(self, line, cell, other, cells, value):
        _, blank, needs = self.line(line)
        assert needs == len(blank) - 1 and cell != other and {cell, other} <= set(blank)
        assert len(self.exits(other) - {cell}) < 2 and valued(cells, value) == [(cell, True)]
        return [(cell, True)]

    # Crossings.

    @reads(
        "(Both stations are|Neither station is|Only station [AB] is) in the (.*), "
        "so track crosses its border an (even|odd) number of times"
    )
    def parity(self, who, where, parity):
        area = set(names(where)) or self.marked
        if " from " in where:
            (left, top), (right, bottom) = ((name[0], int(name[1:])) for name in names(where))
            area = {c for c in self.beside if left <= c[0] <= right and top <= int(c[1:]) <= bottom}
        inside = [self.a in area, self.b in area]
        said = [who.startswith(("Both", f"Only station {name}")) for name in "AB"]
        assert area == self.marked and inside == said and sum(inside) % 2 == (parity == "odd")
        self.area = area, parity == "odd"

    @reads("It has NUMBER crossings? and one open side, so CELL VERB CELL")
    def last_side(self, crossings, one, verb, other):
        (area, odd), self.area = self.area, None
        border = self.border(area)
        assert [side for side in border if side not in self.known] == [join(one, other)]
        assert int(crossings) == sum(self.known.get(side, False) for side in border)
        assert (int(crossings) + (verb == "must")) % 2 == odd
        return [(join(one, other), verb == "must")]

    @reads("Both stations are on one side of LINE, so the track must cross it and come back")
    def there_and_back(self, line):
        cells = set(self.line(line)[0])
        near = self.pieces(side for side in self.joins if not side & cells)[self.a]
        assert self.b in near and not near & cells
        assert any(count and not {*each} & (near | cells) for each, count in self.lines)
        self.crossed_twice = line

    @reads("That takes both its track cells, so track cannot run along LINE")
    def straight_across(self, line):
        cells = self.line(line)[0]
        assert line == self.crossed_twice and (cells, 2) in self.lines
        return [(side, False) for side in self.joins if side <= set(cells)]

    # Line fit. Each choice of blank cells must be shown to fail, or else be named as a way.

    @reads("LINE needs NUMBER more track cells?, from CELLS")
    def choices(self, line, count, cells):
        _, blank, needs = self.line(line)
        assert (int(count), set(names(cells))) == (needs, set(blank))
        self.fitting, self.choices_left = line, set(map(frozenset, combinations(blank, needs)))

    @reads("Using CELLS fails: CELL would be a dead end")
    def way_fails(self, cells, cell):
        line, blank, needs = self.line(self.fitting)
        used = names(cells)
        self.fails(used, set(blank) - set(used) if len(used) == needs else [])
        # Only way may force track along the line first, and the picture must draw that.
        known = self.noted(self.known, self.example.items())
        while forced := [
            (side, True)
            for each in line
            if known.get(each) and len(ways := self.ways_from(known, each)) == self.needed[each]
            for side in ways
            if side not in known and side in self.drawn
        ][:1]:
            known = self.noted(known, forced)
            self.example |= dict(forced)
        self.is_stuck(known, cell)

    @reads("Using CELL without OTHERS fails: CELL would be a dead end")
    @reads("Any way() without OTHERS fails: CELL would be a dead end")
    def group_fails(self, used, others, cell):
        self.fails(names(used), names(others))
        self.is_stuck(self.noted(self.known, self.example.items()), cell)

    @reads("Using OTHERS fails: each would be a dead end")
    def each_fails(self, cells):
        _, blank, needs = self.line(self.fitting)
        assert needs == 1
        for cell in names(cells):
            self.fails([cell], set(blank) - {cell})
            self.is_stuck(self.noted(self.known, self.example.items()), cell)
        self.example = dict.fromkeys(names(cells), True)

    @reads("Using CELLS fails: the number of crossings would be (even|odd)")
    def miscrosses(self, cells, parity):
        way, (area, odd) = frozenset(names(cells)), self.area
        fillings = [f for each, f in self.fillings(*self.line(self.fitting)) if each == way]
        counts = {sum(map(filling.get, self.border(area))) % 2 for filling in fillings}
        assert counts == {parity == "odd"} != {odd}
        self.choices_left.remove(way)
        self.example = dict(set.intersection(*(set(filling.items()) for filling in fillings)))
        self.fails_at = set(self.line(self.fitting)[0])

    def fails(self, used, unused):
        gone = {way for way in self.choices_left if way >= {*used} and way.isdisjoint(unused)}
        assert gone and {*used, *unused} <= set(self.line(self.fitting)[1])
        self.choices_left -= gone
        self.example = dict.fromkeys(used, True) | dict.fromkeys(unused, False)

    def ways_from(self, known, cell):
        return [side for side in self.around[cell] if known.get(side, True)]

    def is_stuck(self, known, cell):
        assert known[cell] and len(self.ways_from(known, cell)) < self.needed[cell]
        self.fails_at.add(cell)

    @reads("(That leaves|There are only) NUMBER ways? to finish LINE: (?:one|it) uses CELLS")
    def first_way(self, opening, count, line, cells):
        _, blank, needs = self.line(line)
        if opening != "That leaves":
            self.choices(line, needs, " ".join(blank))
        fillings = list(self.fillings(*self.line(line)))
        if self.area:
            area, odd = self.area
            border = self.border(area)
            assert all(side in fillings[0][1] for side in border)
            fillings = [each for each in fillings if sum(map(each[1].get, border)) % 2 == odd]
        self.ways, self.unnamed, self.area = fillings, self.choices_left, None
        assert line.lower() == self.fitting.lower()
        assert len(self.unnamed) == (1 if count == "one" else int(count))
        self.another_way(cells)

    @reads("Another way uses CELLS")
    def another_way(self, cells):
        way = frozenset(names(cells))
        self.unnamed.remove(way)
        alike = [set(facts.items()) for each, facts in self.ways if each == way]
        self.example = dict(set.intersection(*alike))

    def agreed(self, facts):
        assert self.ways and not self.unnamed
        assert all(filling[thing] == value for _, filling in self.ways for thing, value in facts)
        self.ways = None
        return facts

    def fillings(self, cells, blank, needs):
        """Every consistent choice of blank cells, and of sides for the line's track."""
        for chosen in combinations(blank, needs):
            track = {cell: self.known.get(cell, cell in chosen) for cell in cells}
            for pieces in product(*(self.shapes(cell, track[cell]) for cell in cells)):
                facts = set().union(*pieces)
                if len(dict(facts)) == len(facts):
                    yield frozenset(chosen), track | dict(facts)

    def shapes(self, cell, is_track):
        sides = self.around[cell]
        shapes = combinations(sides, self.needed[cell] if is_track else 0)
        every = ({(side, side in shape) for side in sides} for shape in shapes)
        return [each for each in every if all(self.known.get(s, v) == v for s, v in each)]
