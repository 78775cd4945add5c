"""Gives a picture one more part of its own making, anywhere in its tree."""

import math
import random
from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from cppn.arrangements import ARRANGEMENTS
from cppn.arrangements.kit import Arrangement, Lies
from cppn.errors import GenomeError
from cppn.evolution import growing
from cppn.evolution.conforming import thinned
from cppn.evolution.growth import motifs
from cppn.evolution.growth.framing import is_scenery
from cppn.evolution.growth.motifs import Brief, Shape, Voice
from cppn.evolution.growth.terrain import Backdrop, Footprint, Terrain
from cppn.evolution.options import Options
from cppn.media import MEDIA
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import MOST_DEPTH, Part
from cppn.rendering.scene.layout import is_cut

_STAND_IN = growing.as_figure(Genome((), ("x", "y", "d"), "inks"))
_SUGGESTIONS, _PLACINGS = 12, 6
_FLAWLESS, _HOPELESS = 0.05, 0.7
# Lengths are from a copy's centre to its top, where the whole picture's is 1.
_SMALLEST_HOST, _AMPLE_HOST = 0.075, 0.4
_SMALLEST_COPY = 0.022
_LEAST_SHOWN = 0.02  # an area, where a square picture's is 4
_MOST_COPIES = 1500
_MANY = 6  # copies
_REPEATED_HOST = 0.3  # how readily a part of several copies gains parts, against one that is single
_MOST_NESTING = 1.0  # all parts together, against a figure that holds them
_TRIED_AGAIN = 0.35  # how much less likely an arrangement is for each time that a grid has had it
_UNMIRRORED_PAIR = 1.5  # its odds
_LOST_IN_A_CROWD = 8.0  # how much less likely scattered copies are on a busy ground
_CLEAR_STEMS = 0.55  # see `Backdrop.contrasts`
_LOWEST_STEMS = 35
_NEAR_FEATURE = 0.22  # in radii
_SHARED_ROOT_ODDS = 0.45
_SHARED_MOTIF_ODDS = 0.25
_ROUND = 0.78  # a width
_RIM = 0.009
_VARIETIES = (0, 0, 0.19, 0.38, 0.38)  # each 0.2 is one more turn of the inks


class Perch(NamedTuple):
    """A genome of the tree that could hold a new part."""

    path: tree.Path
    terrain: Terrain
    scale: float
    """How large a step of its plane looks, where the picture's half-height is 1."""
    copies: int


class Placing(NamedTuple):
    flaws: float
    footprint: Footprint
    position: int
    """Among the host's parts."""


def with_values(part: Part, **values: float) -> Part:
    """Any that its arrangement lacks are left out."""
    given = (each for each in part.rule.parameters if each.name in values)
    return part.with_parameters(**{each.name: each.position(values[each.name]) for each in given})


def with_rim(part: Part, length: float) -> Part:
    """About as thick on a large copy as on a small one."""
    return with_values(part, rim=min(max(_RIM / max(length, 1e-3), 0.012), 0.13))


def inserted(genome: Genome, path: tree.Path, position: int, part: Part) -> Genome:
    return tree.changed_at(
        genome,
        path,
        lambda host: host.but(parts=(*host.parts[:position], part, *host.parts[position:])),
    )


class Sprouter:
    """Makes any number of children of one picture, and varies where and what they grow."""

    def __init__(
        self, genome: Genome, options: Options, rng: random.Random, *, keeps_frame: bool = False
    ) -> None:
        self.genome, self._options, self._rng = growing.with_own_palette(genome), options, rng
        self.keeps_frame = keeps_frame
        self._tried: Counter[tuple[tree.Path, str]] = Counter()

    # Where.

    def _perches_within(self, perch: Perch) -> list[Perch]:
        found = [perch]
        for index, footprint in enumerate(perch.terrain.footprints):
            part, path = footprint.part, (*perch.path, index)
            length = footprint.length * perch.scale
            is_wanted = self._options.path[: len(path)] == path
            is_free = not (part.held or part.hidden or is_cut(part)) and part.genome.is_figure
            is_large = length * math.sqrt(footprint.width) > _SMALLEST_HOST
            if len(path) < MOST_DEPTH and (is_wanted or (is_free and is_large)):
                terrain = Terrain(part.genome, keeps_frame=False)
                copies = perch.copies * footprint.count
                found += self._perches_within(
                    Perch(path, terrain, length / terrain.host.radius, copies)
                )
        return found

    @cached_property
    def perches(self) -> list[Perch]:
        terrain = Terrain(self.genome, keeps_frame=self.keeps_frame)
        root = Perch((), terrain, self.genome.frame.zoom, 1)
        within = self._options.path
        return [each for each in self._perches_within(root) if each.path[: len(within)] == within]

    @cached_property
    def _odds(self) -> dict[tuple[int, str], float]:
        """For each perch and arrangement."""
        shares = [
            min(each.scale * each.terrain.host.radius / _AMPLE_HOST, 1) ** 2
            * (1 if each.copies == 1 else _REPEATED_HOST)
            for each in self.perches
        ]
        nesting = max(sum(shares[1:]) / _MOST_NESTING, 1)
        odds = {}
        for number, (perch, share) in enumerate(zip(self.perches, shares, strict=True)):
            own = {name: self._liking(perch, rule) for name, rule in ARRANGEMENTS.items()}
            share = share / nesting if number else 1
            odds |= {(number, n): share * each / sum(own.values()) for n, each in own.items()}
        return odds

    def _liking(self, perch: Perch, rule: Arrangement) -> float:
        """A host is less likely to gain what it has, and far less if that covers it."""
        if rule.cuts_figures and (perch.path or self._options.layout == "figure"):
            return 0.0
        host = perch.terrain.host
        if rule.is_paired and not host.is_mirrored:
            return _UNMIRRORED_PAIR if host.has_outline else 0.0
        had = sum(each.part.rule is rule for each in perch.terrain.footprints)
        kept = 0.2 if rule.is_endless else 0.7
        is_scattered = rule.is_rooted or (rule.twins == "spread" and not host.has_outline)
        lost = perch.terrain.busyness**2 if is_scattered and not host.has_outline else 0
        return float(rule.odds.on(host) * kept**had / (1 + _LOST_IN_A_CROWD * lost))

    def _next_way(self) -> tuple[Perch, Arrangement]:
        odds = [
            each * _TRIED_AGAIN ** (self._tried[self.perches[number].path, name] / (1 + 6 * each))
            for (number, name), each in self._odds.items()
        ]
        number, name = self._rng.choices(list(self._odds), odds)[0]
        self._tried[self.perches[number].path, name] += 1
        return self.perches[number], ARRANGEMENTS[name]

    def _on_a_feature(self, terrain: Terrain, part: Part) -> Part:
        host = terrain.host
        if not len(host.features):
            return part
        apart = np.abs(host.features - host.site(part).anchor)
        step = complex(host.features[apart.argmin()]) - host.centre
        is_clear = abs(step.real) > part.size * host.radius or not part.rule.is_paired
        if apart.min() > _NEAR_FEATURE * host.radius or not is_clear:
            return part
        step = 1j * step.imag if host.is_mirrored and not part.x else step
        return part.at(step / host.unit(step, clings=part.rule.clings))

    def _at_a_shared_root(self, terrain: Terrain, part: Part) -> Part:
        """Rings share a heart, and stems a foot."""
        roots = [
            each.part
            for each in terrain.footprints
            if each.part.rule.is_rooted == part.rule.is_rooted and not each.part.rule.is_endless
        ]
        if not roots or part.rule.is_paired or self._rng.random() > _SHARED_ROOT_ODDS:
            return part
        other = self._rng.choice(roots)
        is_within = not part.rule.is_rooted and self._rng.random() < 0.7
        size = other.size * (
            self._rng.uniform(0.25, 0.55) if is_within else self._rng.uniform(0.6, 0.95)
        )
        if not (is_within or part.rule.is_rooted):
            return replace(part.at(other.place), size=round(1.35 * other.size, 4))
        return replace(part.at(other.place), size=round(size, 4) or other.size, lies="before")

    def _suggested(self, perch: Perch, rule: Arrangement) -> Part:
        """With a stand-in for its motif."""
        terrain, rng = perch.terrain, self._rng
        host, alone = terrain.host, terrain.alone
        part = growing.new_part(alone, _STAND_IN, rule, rng, is_root=not perch.path, host=host)
        if alone.symmetry.pattern or rule.is_endless or host.folds > 1:
            return part
        is_spot = part.lies == "before" and part.size < 0.4 and not rule.is_rooted
        if is_spot and not alone.is_bare:
            part = self._on_a_feature(terrain, part)
        return part if host.has_outline else self._at_a_shared_root(terrain, part)

    def _judged(self, perch: Perch, part: Part) -> Placing:
        terrain, last = perch.terrain, len(perch.terrain.footprints)
        footprint = Footprint(terrain.host, part)
        is_too_fine = footprint.length * perch.scale < _SMALLEST_COPY and not self._options.path
        is_out_of_place = self._options.layout == "figure" and is_scenery(part)
        if is_too_fine or is_out_of_place or perch.copies * footprint.count > _MOST_COPIES:
            return Placing(math.inf, footprint, last)
        if terrain.alone.symmetry.pattern:  # its parts are everywhere, so only drawing can tell
            return Placing(0.0, footprint, last)
        if stems := footprint.copies.stems:
            wood = self.genome.palette.lab[[self.genome.ink_stops[1]]]
            if terrain.backdrop_at(stems.centre[:_LOWEST_STEMS]).contrasts(wood) < _CLEAR_STEMS:
                return Placing(math.inf, footprint, last)

        def placed(position: int) -> tuple[Placing, float]:
            flaws, area = terrain.judge(footprint, position)
            shown = area * perch.copies * perch.scale**2
            return Placing(flaws + max(1 - shown / _LEAST_SHOWN, 0), footprint, position), area

        (over, area_over), (under, area_under) = placed(last), placed(0)
        if area_under == area_over:
            return over
        # What floats free lies under the rest, so that it does not look pasted on.
        is_afloat = not (terrain.host.has_outline or part.rule.is_rooted or part.rule.is_endless)
        if is_scenery(part) and terrain.host.has_outline:
            return under
        if is_afloat and not self._shares_a_heart(terrain, part):
            return under
        can_go_under = part.lies == "behind" or part.rule.is_endless
        return under if can_go_under and under.flaws < over.flaws else over

    @staticmethod
    def _shares_a_heart(terrain: Terrain, part: Part) -> bool:
        others = (each.part for each in terrain.footprints if not each.part.rule.is_endless)
        return any(other.place == part.place and other.size > part.size for other in others)

    def _placing(self, perch: Perch, rule: Arrangement, lies: Lies | None) -> Placing | None:
        """The first that has nothing wrong with it, since the very safest would be the dullest."""
        suggested = (self._suggested(perch, rule) for _ in range(_SUGGESTIONS))
        tried = []
        for part in islice((each for each in suggested if lies in (None, each.lies)), _PLACINGS):
            tried.append(self._judged(perch, part))
            if tried[-1].flaws < _FLAWLESS:
                break
        hopeful = (each for each in tried if each.flaws < _HOPELESS)
        return min(hopeful, key=lambda each: each.flaws, default=None)

    # What.

    def _shape(self, footprint: Footprint, length: float) -> Shape:
        part, host = footprint.part, footprint.site.host
        odds: dict[Shape, float] = {"petal": 7, "lobed": 2}
        if footprint.width >= _ROUND and footprint.count > _MANY // 2 + 1 and part.rule.is_rooted:
            odds = {"rosette": 7, "disc": 1.5, "lobed": 1}
        elif footprint.width >= _ROUND and part.lies == "behind":
            odds = {"lobed": 5, "petal": 3, "disc": 1}
        elif footprint.width >= _ROUND and footprint.count > 2:
            odds = {"petal": 4, "lobed": 2, "disc": 1.5, "rosette": 1}
        elif footprint.width >= _ROUND:
            is_spot = length < 0.24 or footprint.count == 2 or not host.has_outline
            odds = {"disc": 7, "lobed": 0.8, "rosette": 0.8} if is_spot else {"disc": 2, "lobed": 6}
        if footprint.count == 2 and part.lies == "behind":
            odds["lopsided"] = 3
        return self._rng.choices(list(odds), list(odds.values()))[0]

    def _voice(
        self, footprint: Footprint, length: float, shape: Shape, backdrop: Backdrop
    ) -> Voice:
        """Large copies may lead. Small ones, and those that join a crowd, are quieter."""
        loud = min(length / 0.25, 1) / (
            1 + 0.2 * (len(self.genome.family) - 1) + 2 * backdrop.loudness**2
        )
        odds: dict[Voice, float] = {
            "plain": 1.2 * min(0.15 / length, 1),
            "tipped": 1.5,
            "ringed": 0.6 + loud,
        }
        odds["patterned"] = 3.5 * loud
        if shape == "disc":
            is_apart = not footprint.site.host.has_outline and footprint.count == 1
            odds = {"plain": 9 if is_apart else 0.25, "ringed": 3, "tipped": 0.2}
        elif shape == "rosette":
            odds = {"ringed": 2, "patterned": 1 + 2 * loud}
        return self._rng.choices(list(odds), list(odds.values()))[0]

    def motif_for(self, perch: Perch, footprint: Footprint, position: int) -> Genome:
        terrain, rng, length = perch.terrain, self._rng, footprint.length * perch.scale
        if footprint.part.rule.cuts_figures:
            return motifs.new_texture(self.genome, self._options, rng)
        shape, folds = self._shape(footprint, length), 0
        if terrain.host.folds > 1 and footprint.part.rule.twins != "spread":
            is_at_heart = np.abs(footprint.copies.centre - terrain.host.centre).max() < 1e-6
            if is_at_heart:
                shape, folds = "rosette", terrain.host.folds
        kin = [
            each.part.genome.alone
            for each in terrain.footprints
            if each.part.genome.is_figure
            and each.part.genome.symmetry.mirror
            and max(each.width, footprint.width) < _ROUND
        ]
        if kin and not folds and rng.random() < _SHARED_MOTIF_ODDS:
            return rng.choice(kin)
        backdrop = terrain.backdrop(footprint, position)
        voice = self._voice(footprint, length, shape, backdrop)
        host = tree.genome_at(self.genome, perch.path)
        brief = Brief(shape, voice, length, backdrop, folds)
        return motifs.new_motif(host, self.genome, brief, self._options, rng)

    def _finished(self, perch: Perch, placing: Placing, motif: Genome | None) -> Genome | None:
        """None if the limits or the medium leave no room for it."""
        footprint = placing.footprint
        length, part = footprint.length * perch.scale, footprint.part
        part = replace(part, genome=motif or self.motif_for(perch, footprint, placing.position))
        if not part.rule.cuts_figures:
            part = with_values(with_rim(part, length), variety=self._rng.choice(_VARIETIES))
            if footprint.count == 1 and not perch.terrain.host.has_outline:
                part = with_values(part, rim=0)
        fewer: Part | None = part
        while fewer:
            try:
                grown = inserted(self.genome, perch.path, placing.position, fewer)
                if MEDIA[self._options.medium].has_room_for(grown):
                    return grown
            except GenomeError:
                pass
            fewer = thinned(fewer)
        return None

    def child(
        self,
        rule: Arrangement | None = None,
        *,
        within: tree.Path = (),
        lies: Lies | None = None,
        motif: Genome | None = None,
    ) -> Genome | None:
        """None if no good place was found. With a `rule`, `within` says which genome holds it."""
        perch = next((each for each in self.perches if each.path == within), None)
        if rule is None:
            perch, rule = self._next_way()
        if perch is None or (placing := self._placing(perch, rule, lies)) is None:
            return None
        return self._finished(perch, placing, motif)
