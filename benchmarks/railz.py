"""How much skill decides in Railz!: a planner, fixed recipes and simple players on the same deals.

Run as `python -m benchmarks.railz [--deals N] [--seed S]`. Exits with 1 if a target is missed.
"""

import argparse
import sys
from functools import partial
from operator import gt
from random import Random
from statistics import mean, quantiles
from time import process_time

from benchmarks.support.railz_players import Greedy, RandomPlayer, games
from benchmarks.support.railz_recipes import Net, Recipe, figures, two_of_each, with_corners
from railtracks_engine.railz import CURRENT_RULES, Railz, deal, likely_cells
from railtracks_engine.railz.planner import choose
from railtracks_engine.railz.routes import all_routes

MOST_FOR_A_RECIPE = 0.5
LEAST_WINS = 0.75
TRIALS = ((3, 60), (15, 8), (60, 1))
"""Rounds of the search for the best figure: how many deals, and how many figures go through."""


def played(new_player, deals):
    return [list(games(new_player(), Railz(d, rules=CURRENT_RULES)))[-1] for d in deals]


def best_figure(rng):
    """Of every outline up to 16 tiles, the one that does best, on deals of its own."""
    entrants = [
        partial(Recipe, figure, uses_broken=not figure & two_of_each())
        for figure in figures().values()
    ]
    for count, kept in TRIALS:
        deals = [deal(rng) for _ in range(count)]
        entrants.sort(key=lambda entrant: -sum(game.score for game in played(entrant, deals)))
        del entrants[kept:]
    return entrants[0]


def measure(name, new_player, deals):
    start = process_time()
    finished = played(new_player, deals)
    scores = [game.score for game in finished]
    tenths = quantiles(scores, n=10)
    passed = [len(loop.stations) for game in finished for loop in game.loops]
    print(
        f"{name:26} {mean(scores):6.0f} {tenths[0]:6.0f} {tenths[-1]:6.0f}"
        + "".join(f" {passed.count(stations) / len(deals):5.1f}" for stations in (1, 2, 3))
        + f" {(process_time() - start) / len(deals) * 1000:5.0f}",
        flush=True,
    )
    return finished


def share_offered(finished, count):
    """How often the cell chosen was one of the likely cells."""
    return mean(
        cell in likely_cells(before, count)
        for game in finished
        for before, cell in zip(game.history(), game.moves, strict=False)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 2 <= options.deals <= 10_000:
        parser.error("--deals runs from 2 to 10,000")
    rng = Random(options.seed)
    deals = [deal(rng) for _ in range(options.deals)]

    print(f"{len(deals):,} deals, seed {options.seed}; loops a game by stations passed; CPU a game")
    print(f"{'player':26}   mean   10th   90th     1     2     3    ms")
    planner = measure("planner", lambda: choose, deals)
    greedy = measure("greedy", partial(Greedy, rng), deals)
    recipes = [
        measure("rectangles and Ls", partial(Recipe, with_corners(6), uses_broken=True), deals),
        measure("two of each, moved", partial(Recipe, two_of_each()), deals),
        measure("two of each, in place", partial(Recipe, two_of_each(), moves=False), deals),
        measure("best figure, moved", best_figure(rng), deals),
        measure("rectangles", partial(Recipe, with_corners(4), uses_broken=True), deals),
        measure("long loop, in place", partial(Net, 20, uses_broken=True), deals),
    ]
    sketcher = measure("sketcher", partial(Recipe, all_routes().all, uses_broken=True), deals)
    measure("random", partial(RandomPlayer, rng), deals)

    scores = [game.score for game in planner]
    share = max(sum(game.score for game in recipe) for recipe in recipes) / sum(scores)
    wins = mean(map(gt, scores, (game.score for game in greedy)))
    print(f"The best recipe scores {share:.1%} of the planner (at most {MOST_FOR_A_RECIPE:.0%}).")
    print(f"The planner beats the greedy player on {wins:.1%} of deals (target {LEAST_WINS:.0%}).")
    ahead = mean(map(gt, scores, (game.score for game in sketcher)))
    print(f"It beats the sketcher on {ahead:.1%}.")
    for name, finished in (("planner", planner), ("sketcher", sketcher)):
        shares = (f"{n}: {share_offered(finished[:50], n):.0%}" for n in (5, 10))
        print(f"The {name}'s cell is among the likely cells:", ", ".join(shares))
    sys.exit(share > MOST_FOR_A_RECIPE or wins < LEAST_WINS)


if __name__ == "__main__":
    main()
