"""The `cppn` command. Commands import what they need when they run, so `--help` is instant."""

import signal
from typing import Any

import click

from cppn.cli.evolve import evolve
from cppn.cli.exports import animate, render, shader
from cppn.cli.info import info
from cppn.errors import CppnError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click exits quietly
        except (CppnError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except MemoryError:
            raise click.ClickException("there is not enough memory for that") from None


@click.group(cls=_Commands, commands=[render, evolve, info, animate, shader])
@click.version_option(package_name="cppn-studio")
def commands() -> None:
    """Breed, draw and export pictures without the window.

    A FILE is a .cppn genome, an exported PNG, or a Picbreeder zip or XML file.
    """


def main() -> None:
    # Being told to stop unwinds like Ctrl+C, which clears away any half-written file.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    commands()
