"""Puzzles that belong to others. They live outside the repository, so tests skip without them."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "puzzles"


def published_file(name="published.jsonl"):
    path = FOLDER / name
    if not path.exists():
        pytest.skip(f"{name} is not ours to ship, and is not in {FOLDER}")
    return path


def published(name="published.jsonl"):
    """The file's records. Call it inside a test or a fixture."""
    return [json.loads(line) for line in published_file(name).read_text("utf-8").splitlines()]
