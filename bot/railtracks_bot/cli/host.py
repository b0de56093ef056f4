"""Commands for the person who hosts the bot."""

import typer

commands = typer.Typer()
