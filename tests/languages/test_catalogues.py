"""The catalogue commands, on a small source tree, and what the bot makes of their files."""

import inspect
import re
from datetime import date

import pytest

from railtracks_bot import locales
from railtracks_bot.chat.core import screens
from railtracks_engine.messages import ENGLISH, all_of, tr, trc, trn
from tools.catalogues import __main__ as command
from tools.catalogues.limits import PARAMETERS
from tools.catalogues.po import FOLDER

PYTHON = """
TITLE = tr("Type moves")

def screen(cell, count):
    # Translators: the verb,
    # not the adjective.
    button(trc("verb", "Clear") if cell else None, "clear")
    Form(TITLE, "form", ())
    described("Play")
    tr("{line:capital} is **full** on {day:long}. Try `/railtracks play`.", line=1, day=2)
    trn("a hint", "{count} hints", count)
"""
SCRIPT = """
export function tr(template) {}
const text = `${tr("Well done, {name}", { name: trc("player", "you") })}`;
trn("{count} day", "{count} " + "days", 3); // tr(ignored)
"""
FULL = "{line:capital} is **full** on {day:long}. Try `/railtracks play`."
PLEINE = "Le {day:long}, {line} est **pleine**. Essaie `/railtracks play`."
FRENCH = {
    "Type moves": "Saisir des coups",
    "Clear": "Effacer",
    "Play": "Jouer",
    FULL: PLEINE,
    "a hint": "{count} indice",
    "{count} hints": "{count} indices",
    "Well done, {name}": "Bravo, {name}",
    "you": "toi",
    "{count} day": "{count} jour",
    "{count} days": "{count} jours",
}


class Project:
    def __init__(self, root, capsys):
        self.root, self.capsys = root, capsys
        self.python, self.po = root / "bot/screen.py", root / FOLDER / "fr.po"
        self.po.parent.mkdir(parents=True)
        self.python.write_text(PYTHON)
        (root / "bot/page.js").write_text(SCRIPT)

    def run(self, *arguments):
        """What it printed, and its complaint if it failed."""
        with pytest.raises(SystemExit) as ended:
            command.main(list(arguments))
        return self.capsys.readouterr().out, ended.value.code or None

    def fill(self, translations):
        numbered = re.findall(r"^([\d.]+): (.*)", self.run("missing", "fr")[0], re.MULTILINE)
        sheet = self.root / "sheet.txt"
        lines = [f"{n}: {translations[text]}" for n, text in numbered if text in translations]
        sheet.write_text("\r\n".join(lines), "utf-8-sig")
        return self.run("fill", "fr", str(sheet))[1]

    def fault(self):
        return self.run("check")[1]


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "ROOT", tmp_path)
    project = Project(tmp_path, capsys)
    project.run("add", "fr")
    return project


def replace_in(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_the_real_catalogues_and_source_have_no_faults():
    command.check()


def test_a_filled_catalogue_is_spoken(project):
    assert "8 missing" in project.fault()
    assert project.fill(FRENCH) is None and project.fault() is None
    french = locales.Catalogue("fr", project.po.read_bytes())
    hints = all_of(trn("a hint", "{count} hints", count) for count in (0, 2, 10**6))
    assert french.say(hints) == "0 indice, 2 indices et 1\u202f000\u202f000 indices"
    assert french.say(tr(FULL, line="B", day=date(2026, 8, 1))).startswith("Le 1 août 2026, B est")
    assert [french.say(each) for each in (trc("verb", "Clear"), tr("Clear"))] == [
        "Effacer",
        "Clear",
    ]
    assert (french.month(2), french.weekday(6, "narrow")) == ("févr.", "D")
    days = {"one": "{count} jour", "many": "{count} jours", "other": "{count} jours"}
    page = {"Well done, {name}": "Bravo, {name}", "player\x04you": "toi", "{count} day": days}
    assert (locales.page_messages(french), locales.page_messages(ENGLISH)) == (page, {})


def test_a_translator_is_told_the_context_and_the_limit(project):
    note = "# Context: verb. Translators: the verb, not the adjective. At most 80 characters"
    assert note in project.run("missing", "fr")[0]
    assert "Clear" not in project.run("missing", "fr", ".js")[0]
    project.fill(FRENCH)
    assert ": Clear\n#  = Effacer\n" in project.run("show", "fr")[0]


@pytest.mark.parametrize(
    ("english", "wrong", "fault"),
    [
        (FULL, PLEINE.replace("{line}", "{ligne}"), "no use for {ligne}"),
        (FULL, PLEINE.replace("{line}", "elle"), "needs {line}"),
        (FULL, PLEINE.replace(":long", ":lang"), "needs {day:long}"),
        (FULL, PLEINE.replace("{line}", "{line"), "brace"),
        (FULL, PLEINE.replace("pleine**", "pleine*"), "Markdown"),
        (FULL, PLEINE.replace("play", "jouer"), "commands"),
        ("Well done, {name}", "{name:capital}, bravo", "no use for {name:capital}"),
        ("{count} day", "un jour", "needs {count}"),  # French says 0 with the singular
        ("Type moves", "x" * 46, "a form's title takes 45"),
        ("Clear", "x" * 81, "a button takes 80"),
        ("Play", "x" * 101, "takes 100"),
    ],
)
def test_a_faulty_translation_is_refused_and_found(project, english, wrong, fault):
    assert fault in project.fill(FRENCH | {english: wrong})
    assert "1 missing" in project.fault()
    project.fill(FRENCH)
    replace_in(project.po, f'"{FRENCH[english]}"', f'"{wrong}"')
    assert fault in project.fault()


def test_lines_that_cannot_be_placed_are_refused(project):
    sheet = project.root / "sheet.txt"
    sheet.write_text("1: un\nrubbish\n[verb] Clear: Effacer\n[verb] Clear: Clair\n[] a hint: x")
    printed, refusals = project.run("fill", "fr", str(sheet))
    assert "Took 1." in printed
    for cause in ("no such message", "line 2: not of the form", "twice", "forms .1 to .2"):
        assert cause in refusals


def test_moving_code_changes_nothing_and_rewording_makes_a_translation_fuzzy(project):
    project.fill(FRENCH)
    before = project.po.read_bytes()
    replace_in(project.python, "TITLE = ", "\n\nTITLE = ")
    project.run("update")
    assert project.po.read_bytes() == before
    replace_in(project.python, "Type moves", "Type your moves")
    assert "behind the source" in project.fault()
    project.run("update")
    assert project.fault().startswith("fr.po: 1 missing or fuzzy")
    assert "#  was Saisir des coups" in project.run("missing", "fr")[0]
    french = locales.Catalogue("fr", project.po.read_bytes())
    assert french.say(tr("Type your moves")) == "Type your moves"


@pytest.mark.parametrize(
    ("name", "source", "fault"),
    [
        ("a.py", 'tr(f"Hi {name}")', "a.py:1: tr() needs"),
        ("a.py", 'trn("one", plural, 2)', "trn() needs"),
        ("a.py", 'tr("Hi {name}", nom=1)', "not given name"),
        ("a.js", "\nx = `${tr(`Hi`)}`", "a.js:2: tr() needs"),
        ("a.js", 'tr("Hi " + name)', "tr() needs"),
        ("z.js", 'tr("{count} day")', "another plural"),
    ],
)
def test_a_message_that_cannot_be_translated_is_found(project, name, source, fault):
    (project.root / "bot" / name).write_text(source)
    assert fault in project.fault()


def test_a_slip_in_a_file_costs_only_that_translation(project):
    project.fill(FRENCH)
    replace_in(project.po, "Bravo, {name}", "Bravo, {nom}")
    french = locales.Catalogue("fr", project.po.read_bytes())
    assert french.say(tr("Well done, {name}", name=tr("Play"))) == "Well done, Jouer"


def test_a_new_language_has_its_own_name_and_tag(project, monkeypatch):
    assert "already speaks French" in project.run("add", "fr")[1]
    assert "not a language" in project.run("add", "../x")[1]
    project.run("add", "pt-PT")
    monkeypatch.setattr(locales, "_FOLDER", project.po.parent)
    monkeypatch.setattr(locales, "CODES", ["pt_PT"])
    assert list(map(locales.name_of, locales.all_codes())) == ["English", "Português (Portugal)"]
    assert [locales.language_for(tag).tag for tag in ("pt", "ja", None)] == ["pt-PT", "en", "en"]


def test_the_limits_follow_the_parameters_of_screens():
    for name, limits in PARAMETERS.items():
        function = getattr(screens, name, None) or getattr(screens.Screen, name)
        names = [each for each in inspect.signature(function).parameters if each != "self"]
        assert set(limits) <= set(enumerate(names))
