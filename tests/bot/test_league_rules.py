"""The league's arithmetic, over many seeded seasons."""

from collections import Counter
from random import Random

import pytest

from railtracks_bot.play.scoring.league.rules import Move, Score, draw, moves, ranks

SIGNS = {Move.UP: "^", Move.STAY: "-", Move.DOWN: "v"}


def marks(points, division=2, divisions=3, members=None):
    scores = [Score(*each) if isinstance(each, tuple) else Score(each) for each in points]
    return "".join(map(SIGNS.get, moves(scores, division, divisions, members or len(points))))


@pytest.mark.parametrize(
    ("points", "where", "expected"),
    [
        ([9, 8, 7, 6, 5, 4, 3, 2], {}, "^^^--vvv"),
        ([9, 8, 7, 6, 5, 4, 3, 2], {"division": 1}, "-----vvv"),
        ([9, 8, 7, 6, 5, 4, 3, 2], {"division": 3}, "^^^-----"),
        ([9, 8, 7, 7, 5, 5, 3, 2], {}, "^^^^--vv"),
        ([9, 8, (7, 1), 7, (5, 2), (5, 1), 3, 2], {}, "^^^--vvv"),
        ([9, 0, 0, 0, 0, 0, 0, 0], {}, "^-------"),
        ([9, 8, 7, 6], {}, "^^^v"),
        (range(10, 0, -1), {"members": 16}, "^^^--vvvvv"),
    ],
)
def test_who_moves(points, where, expected):
    assert marks(points, **where) == expected


def test_equal_scores_share_a_rank():
    assert ranks([Score(5), Score(9), Score(5), Score(5, 1), Score()]) == [3, 1, 3, 2, 5]


@pytest.mark.parametrize("count", [16, 29, 30, 31, 46, 60, 61, 3000])
def test_the_first_divisions_are_even_and_follow_the_points(count):
    drawn = draw({user: Score(user // 2) for user in range(count)}, {})
    sizes = Counter(drawn.values())
    assert len(sizes) == -(-count // 15) and max(sizes.values()) - min(sizes.values()) <= 1
    assert all(drawn[user] >= drawn[user + 2] for user in range(count - 2))


def next_week(before, scores, staying):
    lowest, earned = max(before.values()), {}
    for division in range(1, lowest + 1):
        users = [user for user in before if before[user] == division]
        moved = moves([scores[user] for user in users], division, lowest, len(before))
        earned |= {user: division + move for user, move in zip(users, moved, strict=True)}
    earned = {user: n for user, n in earned.items() if n < lowest and user in staying}
    return earned, draw({user: scores[user] for user in staying}, earned)


@pytest.mark.parametrize("seed", range(20))
def test_nobody_gets_less_than_they_earned_and_later_weeks_even_the_sizes(seed):
    rng = Random(seed)
    users = list(range(rng.randrange(40, 120)))
    divisions = draw(dict.fromkeys(users, Score()), {})
    for week in range(18):
        wild = week < 5  # Ties and leavers, and then none.
        points = (
            rng.choices((0, 1, 2), k=len(users)) if wild else rng.sample(range(1, 999), len(users))
        )
        scores = dict(zip(users, map(Score, points), strict=True))
        users = [user for user in users if not wild or rng.random() > 0.1]
        earned, divisions = next_week(divisions, scores, users)
        assert sorted(divisions) == users
        assert all(divisions[user] <= number for user, number in earned.items())
    sizes = Counter(divisions.values())
    assert max(sizes.values()) <= 15 and max(sizes.values()) - min(sizes.values()) <= 1
