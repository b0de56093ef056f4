"""`python -m tools.catalogues COMMAND`"""

from pathlib import Path
from typing import Annotated

import typer

from . import worksheet
from .checks import collisions_in, faults_in
from .po import CatalogueError, PoFile, codes_in
from .sources import Sources

ROOT = Path(__file__).parents[2]

app = typer.Typer(help="Keep the translations in step with the source.", add_completion=False)
Code = Annotated[str, typer.Argument(help="A language, such as de or pt_BR.")]
Codes = Annotated[list[str] | None, typer.Argument(help="Languages. All, unless you name some.")]
Within = Annotated[str, typer.Argument(help="Only source files whose path contains this.")]


@app.command()
def add(code: Code) -> None:
    """Start a catalogue for another language."""
    po = PoFile.new(ROOT, code)
    po.save(Sources(ROOT).entries)
    print(f"Wrote {po.path.relative_to(ROOT)}. See what to translate with `missing {po.code}`.")


@app.command()
def update(codes: Codes = None) -> None:
    """Add new messages to the catalogues, and drop those that have gone."""
    sources = Sources(ROOT)
    for code in codes or codes_in(ROOT):
        _save(_followed(code, sources), sources)
    _fail_on(sources.faults)


@app.command()
def missing(code: Code, within: Within = "") -> None:
    """Print the messages that still need translating, numbered for `fill`."""
    _list(code, within, finished=False)


@app.command()
def show(code: Code, within: Within = "") -> None:
    """Print each translation under its English, to check its meaning."""
    _list(code, within, finished=True)


@app.command()
def fill(code: Code, file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Merge lines of `NUMBER: translation`. Sound ones are kept even if others are refused."""
    sources = Sources(ROOT)
    po = _followed(code, sources)
    try:
        taken, refusals = worksheet.fill(po, sources.entries, file.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise CatalogueError(f"{file} must be saved as UTF-8.") from None
    print(f"Took {taken}.")
    _save(po, sources)
    _fail_on([*refusals, *collisions_in(po)])


@app.command()
def check(codes: Codes = None) -> None:
    """Fail if a catalogue is stale, incomplete or faulty, or a message cannot be translated."""
    sources = Sources(ROOT)
    catalogues = [PoFile.open(ROOT, code) for code in codes or codes_in(ROOT)]
    faults = [f"{po.path.name}: {f}" for po in catalogues for f in faults_in(po, sources.entries)]
    _fail_on([*sources.faults, *faults])
    print(f"No faults. Messages: {len(sources.entries)}. Catalogues: {len(catalogues)}.")


def _followed(code: str, sources: Sources) -> PoFile:
    po = PoFile.open(ROOT, code)
    po.follow(sources.entries)
    return po


def _list(code: str, within: str, *, finished: bool) -> None:
    sources = Sources(ROOT)
    po = _followed(code, sources)
    wanted = [
        entry
        for entry in sources.entries.values()
        if bool(po.finished(entry)) == finished and within in entry.files[0]
    ]
    print(*worksheet.instructions(po), *worksheet.listing(po, sources.entries, wanted), sep="\n")


def _save(po: PoFile, sources: Sources) -> None:
    po.save(sources.entries)
    left = sum(not po.finished(entry) for entry in sources.entries.values())
    print(f"{po.path.name}: {left} of {len(sources.entries)} left to translate.")


def _fail_on(faults: list[str]) -> None:
    if faults:
        raise CatalogueError("\n".join(faults))


def main(arguments: list[str] | None = None) -> None:
    try:
        app(arguments, prog_name="python -m tools.catalogues")
    except CatalogueError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
