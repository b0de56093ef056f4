import doctest
import re
from pathlib import Path

import pytest

from railtracks_bot.chat.routes import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8").lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_library_examples_run(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_commands_exist(page):
    text = page.read_text("utf-8")
    for file, heading in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            assert heading in anchors_in(target)
    groups = {
        c.name: [each.name for each in c.commands] for c in COMMANDS if hasattr(c, "commands")
    }
    for group, name in re.findall(r"`/(rail[\w-]+) (\w+)", text):
        assert name in groups[group], (group, name)


def test_every_slash_command_is_in_the_docs():
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    for command in COMMANDS:
        for each in getattr(command, "commands", [command]):
            # Tables shorten a group's later commands to their own name.
            assert f"/{each.qualified_name}" in manual or f"`{each.name}`" in manual, each.name


def test_every_picture_is_shown():
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    pictures = {picture.name for picture in ROOT.glob("docs/pictures/*.png")}
    assert set(re.findall(r"pictures/([\w-]+\.png)", manual)) == pictures
