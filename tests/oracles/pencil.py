"""The four techniques, slowly, as the rules state them.

What is known is a dict from a cell or a join to whether it is track.
"""

from .plan import Plan


class Broken(Exception):
    pass


class Pencil(Plan):
    def start(self):
        return self.noted({}, dict.fromkeys((self.a, self.b, *self.fixed), True).items())

    def noted(self, known, facts):
        """With the facts, and with what goes without saying."""
        known = dict(known)

        def note(thing, value):
            if known.setdefault(thing, value) != value:
                raise Broken

        for thing, value in facts:
            note(thing, value)
        for cell, joins in self.around.items():
            ends = sum(known.get(each, False) for each in joins)
            if ends > self.needed[cell]:
                raise Broken
            if ends:
                note(cell, True)
            if ends == self.needed[cell] or known.get(cell) is False:
                known.update({each: False for each in joins if each not in known})
        return known

    def deductions(self, known, loops=True):
        """All that a single use of one technique gives."""
        found = set()
        for cells, count in self.lines:
            least = sum(known.get(cell, False) for cell in cells)
            most = sum(known.get(cell, True) for cell in cells)
            if not least <= count <= most:
                raise Broken
            if count in (least, most):
                found |= {(cell, count != least) for cell in cells if cell not in known}
        for cell, joins in self.around.items():
            ways = [each for each in joins if known.get(each, True)]
            if len(ways) < self.needed[cell]:
                if known.get(cell):
                    raise Broken
                found.add((cell, False))
            elif len(ways) == self.needed[cell] and known.get(cell):
                found |= {(each, True) for each in ways}
        found |= self._no_loops(known) if loops else set()
        return {fact for fact in found if fact[0] not in known}

    def settled(self, known, loops=True):
        while found := self.deductions(known, loops):
            known = self.noted(known, found)
        return known

    def try_its(self, known):
        """Each fact that one Try it proves."""
        for each in (each for each in self.joins if each not in known):
            for value in (True, False):
                try:
                    self.settled(self.noted(known, [(each, value)]))
                except Broken:
                    yield each, not value

    def is_finished(self, known):
        return all(each in known for each in self.joins)

    def falls_to(self, known, try_its):
        """Whether so many Try its, however chosen, finish it."""
        known = self.settled(known)
        return self.is_finished(known) or any(
            self.falls_to(self.noted(known, [fact]), try_its - 1)
            for fact in (self.try_its(known) if try_its else ())
        )

    def _no_loops(self, known):
        joined = [each for each in self.joins if known.get(each)]
        piece_of = self.pieces(joined)
        ends = piece_of[self.a] | piece_of[self.b]
        whole = len(ends) == self.length and all(each <= ends for each in joined)
        pieces = len({id(piece) for piece in piece_of.values()})
        if len(joined) > len(piece_of) - pieces or (self.b in piece_of[self.a] and not whole):
            raise Broken
        return {
            (each, False)
            for each in self.joins
            if each <= piece_of[min(each)] or (each <= ends and not whole)
        }
