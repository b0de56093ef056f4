"""The agreed cases, and each respelt in the ways that must make no difference."""

import json
import re
from pathlib import Path

import pytest

from railtracks_engine.board import Board
from railtracks_engine.errors import MoveError
from railtracks_engine.moves import apply
from railtracks_engine.notation import read_path, read_steps
from tests.samples import BLANK

DATA = Path(__file__).parents[1] / "data"
CASES = [json.loads(line) for line in (DATA / "typed-moves.jsonl").read_text("utf-8").splitlines()]

RESPELLINGS = {
    "as typed": str,
    "upper case": str.upper,
    "lower case": str.lower,
    "padded": lambda text: f"  {text.replace(' ', '   ')} \r\n",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "full width": lambda text: "".join(
        chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text
    ),
    "Cyrillic": lambda text: text.translate(str.maketrans("ABCEHacexo", "АВСЕНасехо")),
    "zero width": lambda text: "\ufeff" + "\u200b".join(text),
    "long dashes": lambda text: text.replace("-", "–"),
    "backticks": lambda text: f"`{text}`",
    "code block": lambda text: f"```\n{text}\n```",
    "spoiler": lambda text: f"||{text}||",
    "bold": lambda text: f"**{text}**",
    "smart quotes": lambda text: f"“{text}”",
    "command": lambda text: f"/move steps:{text}",
    "full stop": lambda text: f"{text}.",
    "line breaks": lambda text: text.replace("; ", "\r\n"),
}


@pytest.mark.parametrize("respell", RESPELLINGS.values(), ids=RESPELLINGS)
def test_agreed_cases(respell):
    for case in CASES:
        read = read_steps if "move" in case else read_path
        text = respell(case.get("move", case.get("path")))
        if "refused" in case:
            with pytest.raises(MoveError):
                read(text, Board(BLANK))
            continue
        board = apply(Board(BLANK), read(text, Board(BLANK)).move)
        if "solved" in case:
            assert board.solved == case["solved"], text
        else:
            joins = sorted([str(first), str(second)] for first, second in board.joins)
            assert joins == sorted(map(sorted, case.get("joins", []))), text
            assert sorted(map(str, board.empty)) == case.get("empty", []), text


def test_the_guide_says_what_its_examples_do():
    guide = (Path(__file__).parents[2] / "docs" / "typing.md").read_text("utf-8")
    examples = re.findall(r"^\| `(.+?)` \| ((?:Laid|Marked|Cleared) .+?) \|", guide, re.MULTILINE)
    assert len(examples) > 10
    for text, said in examples:
        assert read_steps(text, Board(BLANK)).said == said
    for path in guide.split("```")[1].strip().splitlines():
        assert apply(Board(BLANK), read_path(path, Board(BLANK)).move).solved
