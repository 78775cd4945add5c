"""Children that change, move, multiply or lose one of the parts that a picture has."""

import cmath
import math
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cppn.errors import GenomeError
from cppn.evolution import styling
from cppn.evolution.children import proposing
from cppn.evolution.children.parents import Parent
from cppn.evolution.growth import drawn
from cppn.evolution.growth.perches import Perch
from cppn.evolution.growth.sprouting import Sprouter, with_values
from cppn.evolution.growth.terrain import Footprint, Terrain
from cppn.evolution.moves import look, pose
from cppn.evolution.moves import part as part_moves
from cppn.evolution.odds import chosen, rounded
from cppn.evolution.options import Options
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import Part, size_in_range
from cppn.rendering.scene.layout import is_cut

_TRIES = 4
_WORSE = 0.25  # in flaws: how much less well placed a part may become
_FINEST_COPY = 0.04  # from its centre to its top, where the whole picture's is 1
_LEAST_AREA = 0.01  # that a part counts as having, where a square picture has 4
_SIZE_STEPS, _WIDTH_STEPS = (0.22, 0.5), (0.25, 0.6)  # logarithms, at a boldness of 1
_MOST_SHRINKING = 0.35
_BOLDEST_RETUNING = 2.0
_SWINGS = (18, 45)  # in degrees, likewise
_SHIFTS = (0.15, 0.4)  # in the host's radii, likewise
_TONE_STEPS = (0.8, 1.5)  # in deviations
_MORE_COPIES = (1.4, 2.0)
_SHED_TOGETHER = 0.3  # of the parts of a crowded picture, at most
# For a drawn part.
_REDRESSED_ODDS, _RESTYLED_ODDS, _PLAIN_ODDS = 0.5, 0.6, 0.15
_PATTERNS = 6  # which a grid's children share
_MORE_SHAPES = 0.8  # that change with it, at a boldness of 1
_REPOSED_ODDS = {"hold": 0.0, "vary": 0.2, "free": 0.7}

_COUNTS = ("copies", "rings", "bands", "forks", "fineness")

Relaying = Callable[[Part, random.Random, float], Part]


def _value(part: Part, name: str) -> float:
    (parameter,) = (each for each in part.rule.parameters if each.name == name)
    return float(parameter.value(dict(part.parameters)[name]))


def _step(rng: random.Random, sizes: tuple[float, float], boldness: float) -> float:
    return boldness * rng.uniform(*sizes) * rng.choice((-1, 1))


def _stands(part: Part) -> bool:
    """Whether it would be left hanging if it rose."""
    return part.rule.is_rooted and part.lies == "before"


def _resized(part: Part, rng: random.Random, boldness: float) -> Part:
    step = _step(rng, _SIZE_STEPS, boldness)
    step = max(step, -_MOST_SHRINKING)  # or parts would dwindle, as smaller ones always fit
    return replace(part, size=size_in_range(part.size * math.exp(step)))


def _stretched(part: Part, rng: random.Random, boldness: float) -> Part:
    factor = math.exp(_step(rng, _WIDTH_STEPS, boldness))
    part = replace(part, size=size_in_range(part.size / factor**0.4))
    return with_values(part, width=_value(part, "width") * factor)


def _moved(part: Part, rng: random.Random, boldness: float) -> Part:
    """Round its host, or along the line that it stands on."""
    swing = _step(rng, _SWINGS, boldness)
    if _stands(part):
        return part.at(part.place + _step(rng, _SHIFTS, boldness))
    if not part.x:
        return part.at(part.place + 1j * _step(rng, _SHIFTS, boldness))
    if part.lies == "behind":
        place = part.place * cmath.rect(1, math.radians(swing * rng.choice((0, 1, 1))))
        return replace(part.at(place), turn=round(part.turn + swing, 1))
    step = cmath.rect(_step(rng, _SHIFTS, boldness), rng.uniform(0, math.pi))
    return part.at(part.place + step * (0.6 if part.rule.is_paired else 1))


def _retuned(part: Part, rng: random.Random, boldness: float) -> Part:
    nudged = part_moves.nudged(part, rng, min(1.5 * boldness, _BOLDEST_RETUNING))
    return replace(nudged, y=part.y) if _stands(part) else nudged


def _multiplied(part: Part, rng: random.Random, boldness: float) -> Part:
    """One becomes two, two become fans, and many become more."""
    counts = [name for name, _ in part.parameters if name in _COUNTS]
    if counts:
        name, more = rng.choice(counts), rng.uniform(*_MORE_COPIES)
        old = _value(part, name)
        return with_values(part, **{name: old * more if name == "copies" else old + more / 2})
    finish = {name: _value(part, name) for name in ("width", "rim")}
    if part.lies == "behind" and part.place:
        fan = replace(part, arrangement="fan", parameters=(), size=size_in_range(1.9 * part.size))
        fan = fan.at(0.8 * part.place / abs(part.place))
        return with_values(fan, **finish, copies=rng.choice((2, 3, 3, 5)), variety=0)
    pair = replace(part, arrangement="pair", parameters=(), size=size_in_range(0.8 * part.size))
    return with_values(pair.at(part.place + 1.1 * pair.size), **finish, reach=0)


_RELAYINGS: dict[Relaying, float] = {
    _resized: 2.6,
    _stretched: 1.2,
    _moved: 2.0,
    _retuned: 1.6,
    _multiplied: 1.5,
}
_REDRAWN, _NEW_MOTIF, _REINKED, _REPLACED = 2.0, 2.2, 1.0, 1.2  # against those


class Tender:
    def __init__(self, sprouter: Sprouter, options: Options, rng: random.Random) -> None:
        self.genome, self._options, self._rng = sprouter.genome, options, rng
        self._sprouter = sprouter
        perches = {perch.path: perch for perch in sprouter.perches}
        self._hosts: dict[tree.Path, Perch] = {}
        self._areas: dict[tree.Path, float] = {}
        for path, _ in tree.free_parts(self.genome):
            self._areas[path] = _LEAST_AREA
            if perch := perches.get(path[:-1]):
                self._hosts[path] = perch
                self._areas[path] += perch.terrain.area_of(path[-1]) * perch.gain
        self._turns = dict.fromkeys(self._areas, 1)
        self._patterns: dict[int, Genome] = {}

    def _next_part(self) -> tree.Path:
        """More often one that shows more, and that has had fewer turns."""
        odds = {path: self._areas[path] ** 0.75 / turns for path, turns in self._turns.items()}
        path = chosen(odds, self._rng)
        self._turns[path] += 1
        return path

    def _relaid(self, path: tree.Path, relaying: Relaying, boldness: float) -> Genome | None:
        old = tree.part_at(self.genome, path)
        if (perch := self._hosts.get(path)) is None:
            return tree.with_part_at(self.genome, path, relaying(old, self._rng, boldness))
        terrain: Terrain = perch.terrain.without(path[-1])
        was = perch.terrain.footprints[path[-1]]
        allowed = terrain.judge(was, path[-1])[0] + _WORSE
        for _ in range(_TRIES):
            part = relaying(old, self._rng, boldness)
            if terrain.host.folds > 1 and not part.place and "copies" in dict(part.parameters):
                step = math.lcm(2, terrain.host.folds)
                part = with_values(part, copies=step * max(round(_value(part, "copies") / step), 1))
            if terrain.alone.symmetry.pattern:
                return tree.with_part_at(self.genome, path, part)
            footprint = Footprint(terrain.host, part)
            is_dust = footprint.length < min(was.length, _FINEST_COPY / perch.scale)
            if not is_dust and terrain.judge(footprint, path[-1])[0] < allowed:
                return tree.with_part_at(self.genome, path, part)
        return None

    def _redrawn(self, path: tree.Path, boldness: float) -> Genome | None:
        options = replace(self._options.for_a_part(), change="shape", palette=None)
        own = tree.genome_at(self.genome, path)
        if own.outline and options.outline == "vary":  # a drawing's shapes only bend together
            options = replace(options, outline="hold")
        child = proposing.mutant(Parent(own, 0, options, self._rng), boldness, tries=1)
        return tree.changed_at(self.genome, path, lambda _: child.genome) if child else None

    def _with_new_motif(self, path: tree.Path) -> Genome | None:
        old = tree.part_at(self.genome, path)
        if (perch := self._hosts.get(path)) is None or (is_cut(old) and not old.rule.is_endless):
            return None
        motif = self._sprouter.motif_for(perch, perch.terrain.footprints[path[-1]], path[-1])
        motif = motif.but(parts=old.genome.parts, motion=old.genome.motion)
        return tree.with_part_at(self.genome, path, replace(old, genome=motif))

    def _reinked(self, path: tree.Path) -> Genome:
        def reinked(own: Genome) -> Genome:
            options = replace(self._options, palette=own.palette)
            first, *others = own.levels
            leaning = first._replace(offset=first.offset + _step(self._rng, _TONE_STEPS, 1))
            own = look.rearranged(own, self._rng, options)
            own = own if own.style.blends else own.but(levels=(leaning, *others))
            return styling.locked_to(own, own.palette)

        return tree.changed_at(self.genome, path, reinked)

    def _replaced(self, path: tree.Path) -> Genome | None:
        """By another in the same arrangement, laid out afresh."""
        without = tree.with_part_at(self.genome, path, None)
        sprouter = Sprouter(
            without, self._options, self._rng, keeps_frame=self._sprouter.keeps_frame
        )
        return sprouter.child(tree.part_at(self.genome, path).rule, within=path[:-1])

    def _pattern(self) -> Genome:
        """One of a few. In another shape and style, each looks new."""
        if (number := self._rng.randrange(_PATTERNS)) not in self._patterns:
            self._patterns[number] = drawn.new_pattern(self._rng, self._options)
        return self._patterns[number]

    def _redressed(self, own: Genome) -> Genome:
        """Another pattern, often in another style; or none."""
        rng, options = self._rng, self._options
        may_restyle = options.change == "both" and options.style == "any"
        if may_restyle and not own.is_plain and rng.random() < _PLAIN_ODDS:
            return drawn.in_plain_ink(own)
        is_restyled = may_restyle and (own.is_plain or rng.random() < _RESTYLED_ODDS)
        style = (
            drawn.style_among(self.genome, options, rng, own.outline) if is_restyled else own.style
        )
        return drawn.patterned(own, style, rng, self._pattern())

    def _drawing_varied(self, first: tree.Path, boldness: float) -> Genome:
        """One of its shapes, or if bold, several. They stay where they were drawn."""
        rng, outline, child = self._rng, self._options.outline, self.genome
        others = [self._next_part() for _ in range(rounded(_MORE_SHAPES * boldness, rng))]
        for path in dict.fromkeys([first, *others]):
            part = tree.part_at(self.genome, path)
            if not drawn.is_placed_by_hand(part):
                continue
            if part.genome.is_plain or rng.random() < _REDRESSED_ODDS * min(boldness, 1):
                own = self._redressed(part.genome)
            else:
                own = tree.genome_at(self._redrawn(path, boldness) or self.genome, path)
            child = tree.with_part_at(child, path, replace(part, genome=own))
        # A pose would place all of its marks again.
        if rng.random() >= _REPOSED_ODDS[outline] / (2 if child.holds_marks else 1):
            return child
        repose = partial(pose.reposed_together, rng=rng, amount=boldness, is_free=outline == "free")
        return tree.changed_at(child, first[:-1], repose)

    def varied(self, boldness: float) -> Genome | None:
        path, daring = self._next_part(), min(boldness, 1) ** 2
        if drawn.is_placed_by_hand(tree.part_at(self.genome, path)):
            return self._drawing_varied(path, boldness)
        ways: dict[Callable[[], Genome | None], float] = {
            partial(self._relaid, path, relaying, boldness): odds
            for relaying, odds in _RELAYINGS.items()
        }
        is_inked = tree.genome_at(self.genome, path).style.uses_palette
        ways[partial(self._redrawn, path, boldness)] = _REDRAWN
        if self._options.change == "both" and not tree.genome_at(self.genome, path).has_drawing:
            ways[partial(self._with_new_motif, path)] = daring * _NEW_MOTIF
            ways[partial(self._reinked, path)] = daring * _REINKED if is_inked else 0
            ways[partial(self._replaced, path)] = daring * _REPLACED
        with suppress(GenomeError):  # it has too many copies
            return chosen(ways, self._rng)()
        return None

    def simplified(self, fewest: int = 0) -> Genome | None:
        """Without a part, or if it is crowded, a few. Those that show least are likeliest to go."""
        rng, genome = self._rng, self.genome
        owns = ((path, tree.genome_at(genome, path)) for path in self._areas)
        loose = [path for path, own in owns if not (tree.holds_anything(own) or own.has_drawing)]
        loose.sort(key=lambda path: rng.expovariate(self._areas[path] ** -0.1))
        count = rng.randint(1, max(round(_SHED_TOGETHER * len(self._areas)), 1))
        for path in sorted(loose[:count], reverse=True):
            genome = tree.with_part_at(genome, path, None)
        fewest = max(fewest, 1 if genome.is_bare else 0)
        return genome if loose and len(genome.family) > fewest else None
