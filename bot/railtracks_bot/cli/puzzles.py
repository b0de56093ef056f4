"""Commands that make, solve and explain puzzles."""

import typer

commands = typer.Typer()
