"""Makes a film fit a size in bytes, by giving up first what is missed least."""

import math
import re
from dataclasses import replace
from threading import Event

from cppn.errors import OptionError, quoted, stop_if_set
from cppn.export.film_plan import FilmPlan
from cppn.export.tempo import played_bpm

_SAFETY = 0.94  # of the limit, which an estimate must stay under
_AIM = 0.92  # the same, for a new size to aim at
_SIDE_RESPONSE = 0.62  # bytes fall more slowly than pixels do, since edges are what costs
_LEAST_FACTOR = 0.3

_UNITS = {"": 1, "b": 1, "kb": 10**3, "mb": 10**6, "gb": 10**9, "kib": 2**10, "mib": 2**20}
_SMALLEST_SIDE = 16
_MOST_ROUNDS = 8
# In turn: the grade of quality, the least share of its width, and the fewest frames a second.
_TRADES = ((1, 1.0, math.inf), (1, 0.75, math.inf), (1, 0.75, 20), (2, 0.6, 50 / 3), (2, 0.0, 12.5))


def parse_bytes(text: str) -> int:
    """Such as `8MB` or `500 kB`."""
    match = re.fullmatch(r"(\d{1,12}(?:\.\d+)?)\s*([a-z]*)", text.strip().lower())
    unit = match and (match[2] + "b" * (match[2] in ("k", "m", "g")))
    if not match or unit not in _UNITS:
        raise OptionError(f"{quoted(text)} is not a file size such as 8MB")
    return round(float(match[1]) * _UNITS[unit])


def bytes_text(count: float) -> str:
    return f"{count / 1e6:,.1f} MB" if count >= 1e6 else f"{math.ceil(count / 1e3)} kB"


def shrinking(size: int, limit: int) -> float:
    """The factor for its sides that should bring a file of this size under the limit."""
    return float(max((_AIM * limit / size) ** _SIDE_RESPONSE, _LEAST_FACTOR))


def scaled(plan: FilmPlan, factor: float) -> FilmPlan:
    width, height = (max(2 * int(side * factor / 2), 2) for side in (plan.width, plan.height))
    if max(width, height) < _SMALLEST_SIDE:
        raise OptionError("the film cannot be made that small: allow a larger file, or shorten it")
    return replace(plan, width=width, height=height)


def _slower(plan: FilmPlan, wanted: FilmPlan, fps: float) -> FilmPlan:
    """It lasts as long, to the nearest frame."""
    if fps >= plan.fps:
        return plan
    frames = round(wanted.frames * fps / wanted.fps)
    return replace(plan, frames=frames, fps=fps) if frames > 1 else plan


def fitted(
    wanted: FilmPlan, limit: int, *, keep_frames: bool = False, cancel: Event | None = None
) -> tuple[FilmPlan, int]:
    """The best plan that should fit, and its estimate."""
    if not wanted.suffix:
        raise OptionError(
            "a folder of frames has no size to limit: name a file, such as a .gif or .mp4"
        )
    plan, size, goal = wanted, wanted.estimate(cancel), _SAFETY * limit
    for grade, least_share, fps in (*_TRADES, *[_TRADES[-1]] * _MOST_ROUNDS):
        stop_if_set(cancel)
        if size <= goal:
            break
        last = plan
        plan = replace(plan if keep_frames else _slower(plan, wanted, fps), grade=grade)
        size = (
            size
            if (plan.frames, plan.quality) == (last.frames, last.quality)
            else plan.estimate(cancel)
        )
        factor = max(shrinking(size, limit), least_share * wanted.width / plan.width)
        if size > goal and factor < 1:
            plan = scaled(plan, factor)
            size = plan.estimate(cancel)
    return plan, size


def trades(wanted: FilmPlan, plan: FilmPlan) -> str:
    """What was given up, or nothing."""
    given_up = []
    if plan.width != wanted.width:
        given_up.append(f"{plan.width} × {plan.height} instead of {wanted.width} × {wanted.height}")
    if plan.fps != wanted.fps:
        given_up.append(f"{plan.fps:.3g} frames a second instead of {wanted.fps:.3g}")
    if plan.film.bpm and not math.isclose(plan.seconds, wanted.seconds):
        given_up.append(f"{played_bpm(plan):.2f} BPM")
    if plan.quality != wanted.quality:
        given_up.append(f"{plan.quality} colours" if plan.suffix == ".gif" else "more compression")
    return ", ".join(given_up)
