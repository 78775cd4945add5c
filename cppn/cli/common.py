"""Options and helpers that several commands share."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

if TYPE_CHECKING:
    from cppn.export import Job

PATH = click.Path(path_type=Path, readable=False)

force_option = click.option("--force", is_flag=True, help="Replace files that already exist.")
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Run on the dask.distributed scheduler at this address."
)


class Size(NamedTuple):
    width: float
    height: float
    unit: str


def parse_size(_: click.Context, __: click.Parameter, text: str | None) -> Size | None:
    if text is None:
        return None
    number = r"(\d{1,12}(?:\.\d+)?)"
    match = re.fullmatch(rf"{number}(?:\s*[x×]\s*{number})?\s*(px|cm|mm|in)?", text.strip().lower())
    if not match:
        raise click.BadParameter(f"{text!r} is not a size such as 1920x1080 or 30x20cm")
    size = Size(float(match[1]), float(match[2] or match[1]), match[3] or "px")
    if size.unit == "px" and (size.width % 1 or size.height % 1):
        raise click.BadParameter(f"{text!r} needs whole pixels, or a unit such as cm")
    return size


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
