"""Options and helpers that several commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from cppn.export import Job

Command = Callable[..., None]

PATH = click.Path(path_type=Path, readable=False)

files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
force_option = click.option("--force", is_flag=True, help="Replace files that already exist.")
samples_option = click.option(
    "--samples", type=int, help="Points each way in each pixel.  [default: more where they show]"
)
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Run on the dask.distributed scheduler at this address."
)


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one, in this order."""

    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None] | None]:
    """Shown on a terminal only."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=1)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def running(title: str, address: str | None) -> Iterator["Job"]:
    from cppn.export import Job, cluster

    with ExitStack() as stack:
        job = Job(progress=stack.enter_context(progress_bar(title)))
        yield stack.enter_context(cluster(address, job)) if address else job


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def check_free(paths: list[Path], force: bool) -> None:
    for path in paths:
        if not force and path.is_file():
            raise click.ClickException(f"{path} already exists: add --force to replace it")
