"""How much skill decides in Railz!: three players on the same deals.

Run as `python -m benchmarks.railz [--deals N] [--seed S]`. Exits with 1 if a target is missed.
"""

import argparse
import sys
from operator import gt
from random import Random
from statistics import mean, median, quantiles
from time import process_time

from benchmarks.railz_players import Greedy, Planner, RandomPlayer, games
from railtracks_engine.railz import Railz, deal

PLAYERS = {"random": RandomPlayer, "greedy": Greedy, "planner": Planner}
LEAST_RATIO = 5
LEAST_WINS = 0.75


def describe(name, finished):
    scores = [game.score for game in finished]
    tenths = quantiles(scores, n=10)
    loops = [len(loop.tiles) for game in finished for loop in game.loops]
    print(
        f"{name:8} {mean(scores):8.1f} {median(scores):7.0f} {tenths[0]:7.0f} {tenths[-1]:7.0f}"
        f" {len(loops) / len(finished):6.2f} {mean(loops or [0]):7.1f}"
        f" {mean(len(game.moves) for game in finished):6.1f}"
    )


def replay_seconds(finished):
    start = process_time()
    for game in finished:
        if Railz(game.deal, game.moves).score != game.score:
            sys.exit("A replay gave another score.")
    return (process_time() - start) / len(finished)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 2 <= options.deals <= 10_000:
        parser.error("--deals runs from 2 to 10,000")
    rng = Random(options.seed)
    deals = [deal(rng) for _ in range(options.deals)]

    print(f"{len(deals):,} deals, seed {options.seed}")
    print("player       mean  median    10th    90th  loops  length  tiles")
    finished = {}
    for name, player in PLAYERS.items():
        finished[name] = [list(games(player(rng), dealt))[-1] for dealt in deals]
        describe(name, finished[name])

    scores = {name: [game.score for game in played] for name, played in finished.items()}
    planner, random = mean(scores["planner"]), mean(scores["random"])
    wins = mean(map(gt, scores["planner"], scores["greedy"]))
    ratio = planner / random if random else float("inf")
    print(f"The planner scores {ratio:,.0f} times the random player (target {LEAST_RATIO}).")
    print(f"It beats the greedy player on {wins:.1%} of deals (target {LEAST_WINS:.0%}).")
    print(f"Replaying one of its games takes {replay_seconds(finished['planner']) * 1000:.2f} ms.")
    sys.exit(ratio < LEAST_RATIO or wins < LEAST_WINS)


if __name__ == "__main__":
    main()
