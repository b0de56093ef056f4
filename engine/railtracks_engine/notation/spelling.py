"""Folds what keyboards, emoji pickers and pasting produce into one small alphabet."""

from __future__ import annotations

import re
import unicodedata
from string import ascii_lowercase

from ..errors import UnreadableMoveError
from ..messages import tr

MAX_TEXT = 2000

_LOOK_ALIKES = {
    "a": "аα", "b": "вβ", "c": "сς", "d": "ԁ", "e": "еε", "h": "нһη", "i": "іιı", "j": "ј",
    "k": "кκ", "m": "мμ", "n": "ν", "o": "оο", "p": "рρ", "s": "ѕ", "t": "тτ", "y": "у",
    "x": "хχ×✕✖✗✘❌❎☓⨯╳🚫",
    "3": "з",
    "↑": "^⬆⇧⇑▲△🔼🔺👆☝⭡🡅🡑🠉",
    "↓": "⬇⇩⇓▼▽🔽🔻👇⭣🡇🡓🠋",
    "←": "⬅⇦⇐◀◁◄👈⭠⟵🡄🡐🠈",
    "→": "➡⮕⇨⇒▶▷►👉⭢⟶⟹➔➜➝➞➤🡆🡒🠊",
    "↗": "↖↘↙⬈⬉⬊⬋",
    "●": "•∙⚫⚪⬤○◯⏺🔴🔵🟢🔘",
    "-": "−ー─➖~〜",
    ",": "、،",
    ";": "؛",
    ".": "。·・",
    "\n": "\r\v\f\x85\u2028\u2029",
    " ": "\u2800\u1160",  # blanks that Unicode files as a symbol and a letter
}  # fmt: skip
_FOLDED = {sign: plain for plain, signs in _LOOK_ALIKES.items() for sign in signs}
# Emoji letters have no compatibility form: the blue ones, and the white-on-colour ones.
for _first in (0x1F1E6, 0x1F170, 0x1F150):
    _FOLDED.update({chr(_first + at): letter for at, letter in enumerate(ascii_lowercase)})
_FOLDED.update(dict.fromkeys(map(chr, range(0x1F3FB, 0x1F400)), ""))  # skin tones

_REWRITES = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"```(?:text|txt|plain|plaintext|md|markdown|fix|ansi)\n", " "),
        (r"\A *<@!?\d+>", " "),  # the bot, addressed by name
        (r"</(?:move|path|railz place):\d+>", " "),
        (r"(?<![a-z0-9])(?:[/!\\] ?)?(?:railz +)?(?:move|path|place|steps?|cell) *:", " "),
        (r"^[ `|]*[/!\\] ?(?:railtracks +|railz +)?(?:move|path|place)\b", " "),
        # Emoji arrive as their names where Discord does not convert them.
        (r":(?:arrow|point)_up(?:_small|_2)?:", "↑"),
        (r":(?:arrow|point)_down(?:_small)?:", "↓"),
        (r":(?:arrow|point)_left:|:arrow_backward:", "←"),
        (r":(?:arrow|point)_right:|:arrow_forward:", "→"),
        (r":(?:x|heavy_multiplication_x):", " x "),
        (r":regional_indicator_([a-z]):", r"\1"),
        (r"^ *(?:\d{1,2}[.)]|>) +(?=[a-z] ?\d|[a-z]{2}|x )", " "),  # a list's number, a quote
        (r"\|\|", " "),
    )
]
_BARE = re.compile("[a-z0-9 ,;-]*")
"""Matches most moves. No rewrite applies to these, so the rewrites are skipped."""
_ARTICLE = re.compile(r"(?:\b(?:put|place|add|draw|build) |^ *)an? (?=wall|cross|dot)|\ban (?=x\b)")


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise UnreadableMoveError(
            tr(
                "That is {length} characters, and a move can have {most}. "
                "Send it in parts, or use runs such as {example}.",
                length=len(text),
                most=MAX_TEXT,
                example="B3 → 2 ↓ 3",
            )
        )


def fold(text: str) -> str:
    """`text` in lower case, without look-alikes, invisible characters or a command's name."""
    check_length(text)
    plain = "".join(map(_fold_character, unicodedata.normalize("NFKD", text).lower()))
    if not _BARE.fullmatch(plain):
        for pattern, replacement in _REWRITES:
            plain = pattern.sub(replacement, plain)
    return _ARTICLE.sub(" ", plain)


def _fold_character(character: str) -> str:
    if character in _FOLDED:
        return _FOLDED[character]
    if character.isspace():
        return "\n" if character == "\n" else " "
    if character.isdecimal():
        return str(int(character))
    category = unicodedata.category(character)
    if category == "Pd":
        return "-"
    # Accents, emoji selectors, keycap frames, zero-width and control characters.
    return "" if category in ("Mn", "Me", "Cf", "Cc") else character
