"""Runs the benchmarks named, or all of them, each in a process of its own."""

import subprocess
import sys

ALL = (
    "engine",
    "reviews",
    "practice",
    "drawing",
    "moves",
    "load",
    "posts",
    "shared_board",
    "push",
    "races",
    "taps",
    "leaderboard",
    "league",
    "season",
    "memory",
    "kills",
    "railz",
    "year",
)


def main() -> None:
    names = sys.argv[1:] or ALL
    if unknown := set(names) - set(ALL):
        sys.exit(f"There is no benchmark {min(unknown)!r}; choose from {', '.join(ALL)}.")
    for name in names:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)


if __name__ == "__main__":
    main()
