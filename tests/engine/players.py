"""Simulated players, who make mistakes, try things in pencil and take hints."""

from contextlib import suppress

from railtracks_engine.errors import IllegalMoveError
from railtracks_engine.game import Game
from railtracks_engine.grid import Side, joins_along
from railtracks_engine.moves import Action, Edit
from railtracks_engine.record import Record


class Player:
    """Plays a game, and keeps its record and a plain log of its own to check that against."""

    def __init__(self, puzzle, path, auto_cross=False):
        self.game, self.path, self.auto_cross = Game(puzzle), path, auto_cross
        self.record, self.seconds = Record(), 0
        self.boards, self.pencils, self.hints = [], [], []

    def reach(self, game, wait, hinted=False):
        if self.auto_cross and game.marks != self.game.marks:
            game = game.with_finished_lines_crossed()
        ended_trial = self.game.in_pencil and not game.in_pencil
        if hinted or ended_trial or game.board != self.game.board:
            self.seconds += wait
            self.boards.append((self.seconds, game.board))
            self.pencils.append(game.in_pencil)
            self.hints.append(hinted)
        self.record = self.record.after(self.game, game, self.seconds, hinted=hinted)
        self.game = game

    def play(self, action, cells, wait=3):
        self.reach(self.game.play((Edit(action, tuple(cells)),)), wait)

    def take_hint(self, wait=3):
        self.reach(self.game, wait, hinted=True)

    def wrong_edits(self):
        """Each single mark that is wrong and that the board allows."""
        board, line = self.game.board, set(joins_along(self.path))
        blank = [c for c in board.puzzle.cells if c not in board.counted | board.empty]
        edits = [Edit(Action.CROSS if c in self.path else Action.DOT, (c,)) for c in blank]
        edits += [Edit(Action.WALL, tuple(join)) for join in sorted(line - board.track)]
        for cell in board.loose_ends:
            for pair in ((cell, cell.step(side)) for side in Side):
                with suppress(IllegalMoveError):
                    if self.game.play((Edit(Action.LAY, pair),)).board.joins - line:
                        edits += [Edit(Action.LAY, pair)] * 4
        return edits


def imperfect_game(puzzle, path, rng, slips=0.06, order=None, before_join=None):
    """Lays the joins in `order`, or else at random, with waits of at most 20 s."""
    player = Player(puzzle, path, auto_cross=rng.random() < 0.5)
    joins = [join for join in joins_along(path) if join not in puzzle.fixed_joins]
    for number, join in enumerate(order or rng.sample(joins, len(joins))):
        if before_join:
            before_join(player, number)
        if rng.random() < slips and (edits := player.wrong_edits()):
            in_pencil = rng.random() < 0.3
            if in_pencil:
                player.reach(player.game.start_pencil(), 0)
            player.play(*rng.choice(edits), rng.randint(0, 20))
            game = player.game.drop_pencil() if in_pencil else player.game.undo()
            player.reach(game, rng.randint(1, 20))
        if rng.random() < 0.04:
            player.take_hint(rng.randint(0, 20))
        board = player.game.board
        blank = [c for c in puzzle.cells if c not in board.counted | board.empty]
        if blank and rng.random() < 0.7:
            cell = rng.choice(blank)
            player.play(Action.DOT if cell in path else Action.CROSS, [cell], rng.randint(0, 20))
        player.play(Action.LAY, join, rng.randint(0, 20))
    return player
