"""The `cppn` command. Commands import what they need when they run, so `--help` is instant."""

import io
import os
import sys
from typing import Any

import click

from cppn.cli.animate import animate, shader
from cppn.cli.edition import edition
from cppn.cli.evolve import evolve
from cppn.cli.info import info
from cppn.cli.palette import palette
from cppn.cli.render import render
from cppn.cli.rescue import rescue
from cppn.errors import CppnError, DamagedSketchbook
from cppn.signals import on_being_stopped


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click exits quietly
        except DamagedSketchbook as error:
            raise click.ClickException(f"{error}. `cppn rescue` saves what can be read") from error
        except (CppnError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except MemoryError:
            raise click.ClickException("there is not enough memory for that") from None


@click.group(
    cls=_Commands, commands=[render, evolve, edition, info, animate, shader, palette, rescue]
)
@click.version_option(package_name="cppn-studio")
def commands() -> None:
    """Breed, draw and export pictures without the window.

    A FILE is a .cppn genome, an exported PNG or SVG, or a Picbreeder zip or XML file.
    """


def _interrupt() -> None:
    raise KeyboardInterrupt


def _let_any_name_be_printed() -> None:
    """Windows gives pipes a legacy code page, and elsewhere a file's name may not be text."""
    has_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if has_code_page else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main() -> None:
    _let_any_name_be_printed()
    # Being told to stop unwinds like Ctrl+C, which clears away any half-written file.
    on_being_stopped(_interrupt)
    commands()
