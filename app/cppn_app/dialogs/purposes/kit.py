"""What the purposes are made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox

from cppn.export import Job, Print
from cppn.export.outputs import Output
from cppn.model.genome import Genome
from cppn.rendering import Pixels
from cppn_app.dialogs.remembering import Control
from cppn_app.widgets.controls import check_box, choices, described

FORMATS = {
    "PNG": (".png", 8),
    "PNG, 16 bits": (".png", 16),
    "TIFF": (".tif", 8),
    "TIFF, 16 bits": (".tif", 16),
    "JPEG": (".jpg", 8),
    "WebP": (".webp", 8),
    "SVG": (".svg", 8),
    "PDF": (".pdf", 8),
    "DXF": (".dxf", 8),
    "STL": (".stl", 8),
}
"""Each one's ending and depth."""


class Field(NamedTuple):
    """The control for one of an output's settings."""

    label: str
    control: Control
    read: Callable[[], object]
    is_advanced: bool = False
    is_habit: bool = False
    """Whether it belongs to the workshop rather than the picture, and so carries over."""

    def advanced(self) -> "Field":
        return self._replace(is_advanced=True)

    def habit(self) -> "Field":
        return self._replace(is_habit=True)


class View(NamedTuple):
    title: str
    pixels: Pixels
    guides: Sequence[QRectF] = ()
    """In shares of its width and height."""


class Proof(NamedTuple):
    """The real output, to look at."""

    views: Sequence[View]
    summary: str = ""


class Subject(NamedTuple):
    genome: Genome
    size: Print
    output: Output


Fields = Callable[[], Mapping[str, Field]]
"""Makes them, by the name of each setting."""
Prover = Callable[[Subject, int, Job], Proof]
"""Runs on a worker, and is given the longer side of its views."""


class Offer(NamedTuple):
    """One thing to export."""

    title: str
    content: str
    formats: tuple[str, ...]
    fields: Fields = dict
    prove: Prover | None = None
    """With none, the crop shows it as it will be."""


class Purpose(NamedTuple):
    title: str
    tip: str
    offers: Sequence[Offer]
    centimetres: float | None = None
    """How long a picture starts. With none, it is measured in pixels."""


def as_made(title: str) -> Prover:
    """For an output that has one view."""

    def prove(subject: Subject, side: int, job: Job) -> Proof:
        made = subject.output.made(subject.genome, subject.size, job)
        assert made
        return Proof([View(title, made.preview(side))], f"{made.summary}.")

    return prove


def length(
    label: str,
    tip: str,
    usual: float | None,
    most: float,
    *,
    least: float = 0,
    step: float = 0.5,
    unset: str = "",
) -> Field:
    """In millimetres. At 0 it says `unset`, and is None if that is usual."""
    box = QDoubleSpinBox(minimum=least, maximum=most, singleStep=step, suffix=" mm")
    box.setSpecialValueText(unset)
    box.setValue(usual or 0)
    described(box, label, tip)
    return Field(label, box, lambda: (box.value() or None) if usual is None else box.value())


def count(label: str, tip: str, least: int, most: int, *, unset: str) -> Field:
    """It starts below its least, where it says `unset` and is None."""
    box = described(QSpinBox(minimum=least - 1, maximum=most), label, tip)
    box.setSpecialValueText(unset)
    return Field(label, box, lambda: box.value() if box.value() >= least else None)


def choice(label: str, tip: str, items: Iterable[tuple[str, object]]) -> Field:
    box = choices(label, tip, items)
    return Field(label, box, box.currentData)


def switch(text: str, tip: str, *, usual: bool = False) -> Field:
    box = check_box(text, tip)
    box.setChecked(usual)
    return Field("", box, box.isChecked)
