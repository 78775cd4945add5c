"""What moves in a picture, and how far. At time 0, and again at time 1, it is the still picture."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from cppn.errors import GenomeError, quoted
from cppn.model.records import settle_numbers

KINDS = {
    "flow": "The shapes melt into one another, and come back",
    "spin": "It sways, or from half way on, turns right round",
    "breathe": "A slow swell runs outwards",
    "drift": "It circles. From half way on, a pattern slides by one repeat",
    "zoom": "It grows without end, as the next one grows out of it",
    "cycle": "The colours pass along the palette",
    "light": "The light sways, or from half way on, circles",
    "knob": "One of the picture's knobs swings out and back",
    "travel": "It rolls one way, or a part's copies swim that way",
    "sway": "A part's copies rock on their roots",
}
RIGHT_ROUND = 0.5
"""The amount from which a kind that can goes all the way round."""
MOST_CYCLES = 16
SECONDS_RANGE = (0.01, 86_400.0)
BPM_RANGE = (20.0, 400.0)
USUAL_SECONDS, USUAL_BPM = 6.0, 120.0
_BEATS_TO_A_BAR = 4
_MOST_HARMONICS = 16
_MOST_LAPS = 32


@dataclass(frozen=True)
class Movement:
    kind: str
    amount: float = 0.5
    cycles: int = 1
    """In each loop. Below 0, it runs backwards, or a knob swings the other way."""
    nodes: tuple[str, ...] = ()
    """Those that flow; or a knob's source and target. Missing ones are passed over."""
    reach: tuple[float, float] = (0.0, 0.0)
    """What a knob adds to its weight at the far end, with an amount of 1."""
    timing: tuple[tuple[float, float], ...] = ()
    """Hurries it where it would show little, so that it seems even. The nth pair a, b adds
    a·sin(2πnt) + b·(1 − cos(2πnt)) to its own time t."""
    heading: float = 0.0
    """Which way it travels, in degrees clockwise from rightwards."""
    laps: tuple[int, ...] = ()
    """How often each flowing node goes round in a cycle, where that is not once."""

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise GenomeError(f"unknown motion {quoted(self.kind)}: use {', '.join(KINDS)}")
        if not 0 <= self.amount <= 1:
            raise GenomeError(f"amount = {self.amount} is out of range: use 0 to 1")
        if not (1 <= abs(self.cycles) <= MOST_CYCLES and self.cycles == int(self.cycles)):
            raise GenomeError(f"cycles must be a whole number from 1 to {MOST_CYCLES}, either way")
        if not all(abs(part) < 1e308 for part in self.reach):
            raise GenomeError("a knob's reach is not a finite number")
        if len(self.timing) > _MOST_HARMONICS or not all(
            abs(a) + abs(b) <= 1 for a, b in self.timing
        ):
            raise GenomeError("a movement's timing is out of range")
        object.__setattr__(
            self, "timing", tuple((float(a) + 0.0, float(b) + 0.0) for a, b in self.timing)
        )
        if not all(1 <= each <= _MOST_LAPS for each in self.laps):
            raise GenomeError(f"a movement's laps are out of range: use 1 to {_MOST_LAPS}")
        settle_numbers("movement", self)
        object.__setattr__(self, "laps", tuple(map(int, self.laps)))
        object.__setattr__(self, "cycles", int(self.cycles))
        object.__setattr__(self, "nodes", tuple(self.nodes))
        object.__setattr__(self, "reach", tuple(float(part) + 0.0 for part in self.reach))


@dataclass(frozen=True)
class Motion:
    movements: tuple[Movement, ...] = ()
    """At most one of each kind."""
    seconds: float = USUAL_SECONDS
    bpm: float | None = None
    """If the length is counted in beats, how many there are in a minute."""
    stagger: float = 0.0
    """From 0, where a part's copies move together, to 1, where they take turns."""

    def __post_init__(self) -> None:
        settle_numbers("motion", self)
        by_kind = {each.kind: each for each in self.movements}
        object.__setattr__(self, "movements", tuple(by_kind[k] for k in KINDS if k in by_kind))
        if not SECONDS_RANGE[0] <= self.seconds <= SECONDS_RANGE[1]:
            raise GenomeError(f"seconds = {self.seconds} is out of range: use 0.01 to 86,400")
        if not 0 <= self.stagger <= 1:
            raise GenomeError(f"stagger = {self.stagger} is out of range: use 0 to 1")
        if self.bpm is not None and not BPM_RANGE[0] <= self.bpm <= BPM_RANGE[1]:
            raise GenomeError(f"bpm = {self.bpm} is out of range: use 20 to 400")

    def get(self, kind: str) -> Movement | None:
        return next((each for each in self.movements if each.kind == kind), None)

    @property
    def moving(self) -> dict[str, Movement]:
        """Those that have any amount, by kind."""
        return {each.kind: each for each in self.movements if each.amount}

    def including(self, movements: Iterable[Movement]) -> Self:
        """These take the place of any of their kinds."""
        return replace(self, movements=(*self.movements, *movements))

    def at_tempo(self, bpm: float) -> Self:
        """With as many beats as it has, or else the whole bars that are nearest to its length."""
        bars = max(round(self.seconds * bpm / 60 / _BEATS_TO_A_BAR), 1)
        return replace(self, seconds=(self.beats or bars * _BEATS_TO_A_BAR) * 60 / bpm, bpm=bpm)

    @property
    def beats(self) -> float | None:
        return self.bpm and self.seconds * self.bpm / 60


STILL = Motion()
