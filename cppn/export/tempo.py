"""Whether a film keeps to its beat. Its frame rate is kept, so its length is whole frames."""

from dataclasses import replace

from cppn.export.film_plan import FilmPlan

_UNNOTICED = 1e-4  # of its length: it slips a thirtieth of a second in five minutes


def _is_on_the_beat(plan: FilmPlan) -> bool:
    return abs(plan.seconds / plan.film.seconds - 1) <= _UNNOTICED


def played_bpm(plan: FilmPlan) -> float | None:
    return plan.film.bpm and plan.film.bpm * plan.film.seconds / plan.seconds


def _nearest_exact_rate(plan: FilmPlan) -> int | None:
    rates = sorted(range(1, plan.most_fps + 1), key=lambda fps: abs(fps - plan.fps))
    plans = (replace(plan, fps=fps, frames=round(fps * plan.film.seconds)) for fps in rates)
    return next((round(each.fps) for each in plans if _is_on_the_beat(each)), None)


def off_the_beat(plan: FilmPlan) -> str:
    """What to tell the user, or nothing if it has no tempo or keeps it."""
    if not plan.film.bpm or _is_on_the_beat(plan):
        return ""
    tempo = f"{played_bpm(plan):.2f} BPM, not {plan.film.bpm:g}"
    text = f"In {plan.frames:,} whole frames it plays at {tempo}."
    if rate := _nearest_exact_rate(plan):
        return f"{text} At {rate} frames a second it would be exact."
    return f"{text} Another format, or another number of beats, can be exact."
