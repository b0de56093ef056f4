"""The command that serves the guests' browser game."""

import typer

commands = typer.Typer()
