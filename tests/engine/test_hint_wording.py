"""Every sentence in the rules' source, also those that the puzzles of other tests never need."""

import ast
import re
from importlib.util import find_spec
from pkgutil import iter_modules

from railtracks_engine.hints import rules
from tests.oracles import reader

EXAMPLES = {"line": "row 1", "count": "2", "wanted": "1", "end": "A", "ways": "two"}


def sentences(*, advice):
    """In English, with an example for each argument. Advice is a hint's second tier."""
    for module in iter_modules(rules.__path__, f"{rules.__name__}."):
        for function in ast.parse(find_spec(module.name).loader.get_source(module.name)).body:
            if ("advise" in getattr(function, "name", "")) != advice:
                continue
            for call in ast.walk(function):
                if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("tr", "trn"):
                    texts = (arg.value for arg in call.args if isinstance(arg, ast.Constant))
                    yield from (_filled(text) for text in texts if isinstance(text, str))


def _filled(template):
    examples = EXAMPLES if template.startswith("Only station") else EXAMPLES | {"end": "B3"}
    text = re.sub(r"{(\w+)[:\w]*}", lambda name: examples.get(name[1], "B3"), template)
    return text[0].upper() + text[1:]


def test_the_independent_reader_knows_every_sentence_that_a_step_can_have():
    unknown = [
        text
        for text in sentences(advice=False)
        if not any(
            re.fullmatch(rf"{form}\.", re.sub("^Then ", "", text.replace("But then ", "!")))
            for form, _ in reader.FORMS
        )
    ]
    assert unknown == []


def test_a_step_under_a_supposition_says_what_it_would_say_outside_one():
    said = {text.lower() for text in sentences(advice=False)}
    supposed = {text.removeprefix("then ") for text in said if text.startswith("then ")}
    assert len(supposed) > 5 and supposed <= said


def test_advice_keeps_track_and_empty_the_right_way_round():
    """With these phrases taken out, no word is left that a slip could turn into its opposite."""
    rest = " ".join(sentences(advice=True))
    for phrase in (
        "as many track cells as its count, it is finished and the rest is empty",
        "no cell to spare, every one that is left holds track",
        "Then look for track with only one way to go",
        "Each time the line goes in it must come out",
        "How often must the track cross it",
        "needs just one more track cell",
        "spare just one more cell, look for one that could not be empty alone",
        "whether the track crosses it an odd or even number of times",
        "two ends of the same piece cannot be joined",
        "The track from A cannot meet the track from B until",
        "every loose end must carry on",
        "One cell that must hold track has only two sides",
        "a cell that is a dead end is empty",
        "suppose that track does not cross it",
        "suppose that track crosses it",
        "follow what must happen next",
    ):
        assert phrase in rest
        rest = rest.replace(phrase, "")
    assert re.findall(r"\b(?:must|cannot|empty|track|odd|even)\b", rest) == []
