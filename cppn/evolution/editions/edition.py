"""A numbered series of one family: evenly far apart, and none a dud."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import cycle, islice
from threading import Event

import numpy as np

from cppn.errors import OptionError, require_range, stop_if_set
from cppn.evolution.editions.relatives import Family
from cppn.evolution.editions.spacing import apart, glance, is_wheel
from cppn.evolution.grids.colorways import colorways
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.model import tree
from cppn.model.editing import with_palette
from cppn.model.genome import Genome

Progress = Callable[[float], None]

MOST_PALETTES = 20

_STRENGTHS, _DISTANCES = (0.0, 0.5, 1.0), (0.3, 0.7, 1.25)
_DISTANCE_SPREAD = 0.25
_WHEEL_BOLDNESS = 1.4  # its symmetry holds the family together, and hides much change
_SOUND_PER_PICTURE, _SPARE = 1.6, 60  # how many there are to choose among
_TRIES_PER_SOUND = 4
_SEARCHING_SHARE = 0.8  # of the time
_FEWEST_LEFT, _BATCH = 20, 40  # with fewer to choose among, it looks for a batch more
_BARREN_BATCHES = 6
_BOLDER_EACH_BATCH = 1.12
_LENIENCE_EACH_BATCH = 0.15
_LEAST_APART = 0.022  # between glances whose channels run from 0 to 1
_FAINT_APART = 0.25  # of a faint picture's contrast
_SAME = 0.002
_FAR_ENOUGH = 0.8  # the share of those left that are nearer
_MERIT_WEIGHT = 0.2  # in factors of e of distance
_STRAYING_COST = 1.0


def _in_roles_of(model: Genome, genome: Genome) -> Genome:
    given = dict(model.parameters)
    roles = (each.name for each in model.style.parameters if each.recolors)
    return genome.with_parameters(**{name: given[name] for name in roles})


def _in_colors_of(genome: Genome, colorway: Genome) -> Genome:
    genome = with_palette(genome, colorway.palette)
    for path in [(), *(path for path, _ in tree.walk(colorway))]:
        genome = tree.changed_at(
            genome, path, partial(_in_roles_of, tree.genome_at(colorway, path))
        )
    return genome


class _Pool:
    """Sound relatives, each of which knows how far it is from the nearest that has been taken."""

    def __init__(
        self, family: Family, strength: float, rng: random.Random, cancel: Event | None
    ) -> None:
        self._family, self._rng, self._cancel = family, rng, cancel
        self._distance = float(np.interp(strength, _STRENGTHS, _DISTANCES))
        self._is_wheel = is_wheel(family.original.genome)
        if self._is_wheel:
            self._distance *= _WHEEL_BOLDNESS
        self._least = max(min(_LEAST_APART, _FAINT_APART * family.original.contrast), _SAME)
        self._genomes: list[Genome] = []
        self._taken = [glance(family.original, as_wheel=self._is_wheel)]
        self._glances = np.empty((0, len(self._taken[0])), np.float32)
        self._merits, self._gaps = np.empty(0), np.empty(0)

    def _sound_relative(self, effort: int) -> Candidate | None:
        stop_if_set(self._cancel)
        distance = self._distance * self._rng.lognormvariate(0, _DISTANCE_SPREAD)
        if (found := self._family.relative(distance * _BOLDER_EACH_BATCH**effort)) is None:
            return None
        straying = self._family.standard.straying(found)
        found.merit -= _STRAYING_COST * straying
        return found if straying <= 1 + _LENIENCE_EACH_BATCH * effort else None

    def grow(self, count: int, effort: int = 0, progress: Progress | None = None) -> None:
        glances, merits, tries = [], [], _TRIES_PER_SOUND * count
        for tried in range(1, tries + 1):
            if found := self._sound_relative(effort):
                self._genomes.append(found.genome)
                glances.append(glance(found, as_wheel=self._is_wheel))
                merits.append(found.merit)
            if progress:
                progress(max(len(glances) / count, tried / tries))
            if len(glances) == count:
                break
        taken = np.array(self._taken)
        self._glances = np.vstack([self._glances, *glances])
        self._merits = np.append(self._merits, merits)
        self._gaps = np.append(self._gaps, [apart(taken, each).min() for each in glances])

    def _best(self) -> int | None:
        while (is_apart := self._gaps > self._least).any():
            stop_if_set(self._cancel)
            # To be further off than most is no merit: those are the strangers.
            gaps = np.minimum(self._gaps, np.quantile(self._gaps[is_apart], _FAR_ENOUGH))
            best = int(np.where(is_apart, gaps * np.exp(_MERIT_WEIGHT * self._merits), -1).argmax())
            if self._family.shows_its_parts(self._genomes[best]):
                return best
            self._gaps[best] = 0
        return None

    def take(self) -> Genome:
        """A good one that is far from all that have been taken."""
        for effort in range(_BARREN_BATCHES):
            if np.count_nonzero(self._gaps > self._least) < _FEWEST_LEFT:
                self.grow(_BATCH, effort)
            if (best := self._best()) is not None:
                self._taken.append(self._glances[best].copy())
                self._gaps = np.minimum(self._gaps, apart(self._glances, self._glances[best]))
                return self._genomes[best]
        raise OptionError(
            f"only {len(self._taken) - 1:,} good and different pictures were found in this family: "
            "ask for fewer or wilder ones, or let more of it vary"
        )


def _check(count: int, palettes: int, options: Options) -> None:
    require_range("count", count, 1, MAX_COUNT)
    require_range("palettes", palettes, 1, MOST_PALETTES)
    if palettes > 1 and options.palette:
        raise OptionError("an edition in a locked palette cannot have several palettes")
    if options.region or options.change not in ("both", "shape"):
        raise OptionError("an edition varies in shape, and takes no keep, only or other change")


class Edition:
    """It keeps what it has found, so that a rejection is quick. For one thread at a time."""

    def __init__(
        self,
        genome: Genome,
        count: int = 50,
        *,
        seed: int | None = None,
        options: Options = DEFAULTS,
        palettes: int = 1,
        cancel: Event | None = None,
        progress: Progress | None = None,
    ) -> None:
        _check(count, palettes, options)
        self.count, report = count, progress or (lambda _: None)
        rng = random.Random(None if seed is None else f"{int(seed)} {genome.nodes}")
        family = Family(genome, options, rng)
        self._pool = _Pool(family, options.strength, rng, cancel)
        self._pool.grow(
            round(_SOUND_PER_PICTURE * count) + _SPARE,
            progress=lambda done: report(_SEARCHING_SHARE * done),
        )
        self._found: list[Genome] = []
        while len(self._found) < count:
            self._found.append(self._pool.take())
            report(1 - (1 - _SEARCHING_SHARE) * (1 - len(self._found) / count))
        rng.shuffle(self._found)  # or the first numbers would be the best
        # Colours have dice of their own, so that another number of palettes changes no shape.
        dice = random.Random(rng.getrandbits(64))
        ways: list[Genome | None] = [None]
        if palettes > 1:
            ways += colorways(family.original.genome, palettes - 1, seed=dice.getrandbits(32))
        self._colorways = dice.sample(list(islice(cycle(ways), count)), count)
        self._in_colors_of = cache(_in_colors_of)

    def pictures(self, rejected: Iterable[int] = ()) -> list[Genome]:
        """Numbers count from 1. Each rejection in turn gives that number the next best picture."""
        shapes = self._found[: self.count]
        for place, number in enumerate(rejected, self.count):
            require_range("a rejected number", number, 1, self.count)
            if place == len(self._found):
                self._found.append(self._pool.take())
            shapes[number - 1] = self._found[place]
        return [
            self._in_colors_of(shape, way) if way else shape
            for shape, way in zip(shapes, self._colorways, strict=True)
        ]


def edition(
    genome: Genome,
    count: int = 50,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    palettes: int = 1,
    rejected: Sequence[int] = (),
    cancel: Event | None = None,
    progress: Progress | None = None,
) -> list[Genome]:
    """`count` new pictures of its family, in its own palette and `palettes` - 1 others.

    With the same seed, adding a number to `rejected` changes that picture alone. They count from 1.
    """
    if rejected and seed is None:
        raise OptionError("rejected needs the seed that the edition was made with")
    _check(count, palettes, options)
    for number in rejected:  # before the search, which may be long
        require_range("a rejected number", number, 1, count)
    made = Edition(
        genome,
        count,
        seed=seed,
        options=options,
        palettes=palettes,
        cancel=cancel,
        progress=progress,
    )
    return made.pictures(rejected)
