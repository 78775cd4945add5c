"""Whether a film keeps to its beat. Its frame rate is kept, so its length is whole frames."""

from dataclasses import replace

from cppn.export.film_plan import FilmPlan

_UNNOTICED = 1e-4  # of its length: it slips a thirtieth of a second in five minutes


def _is_on_the_beat(take: FilmPlan) -> bool:
    return abs(take.seconds / take.film.seconds - 1) <= _UNNOTICED


def played_bpm(take: FilmPlan) -> float | None:
    return take.film.bpm and take.film.bpm * take.film.seconds / take.seconds


def _nearest_exact_rate(take: FilmPlan) -> int | None:
    rates = sorted(range(1, take.most_fps + 1), key=lambda fps: abs(fps - take.fps))
    takes = (replace(take, fps=fps, frames=round(fps * take.film.seconds)) for fps in rates)
    return next((round(each.fps) for each in takes if _is_on_the_beat(each)), None)


def off_the_beat(take: FilmPlan) -> str:
    """What to tell the user, or nothing if it has no tempo or keeps it."""
    if not take.film.bpm or _is_on_the_beat(take):
        return ""
    tempo = f"{played_bpm(take):.2f} BPM, not {take.film.bpm:g}"
    text = f"In {take.frames:,} whole frames it plays at {tempo}."
    if rate := _nearest_exact_rate(take):
        return f"{text} At {rate} frames a second it would be exact."
    return f"{text} Another format, or another number of beats, can be exact."
