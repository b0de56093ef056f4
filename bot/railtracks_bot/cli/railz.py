"""Commands for Railz!"""

import typer

commands = typer.Typer()
