"""The command that plays typed moves on a puzzle file."""

import typer

commands = typer.Typer()
