"""The `railtracks-bot` command."""


def main() -> None:
    # Imported late: the puzzle worker starts by importing this module, and stays small without it.
    from .app import run_app

    run_app()
