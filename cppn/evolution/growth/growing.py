"""Gives a picture one more part, where that shows and belongs."""

import math
import random
from dataclasses import replace

import numpy as np

from cppn.arrangements import ARRANGEMENTS
from cppn.arrangements.kit import Arrangement, Host, Suggestion
from cppn.errors import OptionError, quoted
from cppn.evolution.conforming import with_part_fitted
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.styling import locked_to, nudged_position, random_position
from cppn.model import tree
from cppn.model.color import DEFAULT_PALETTE
from cppn.model.form import Figure, Level
from cppn.model.genome import Genome
from cppn.model.parts import Part, size_in_range
from cppn.model.symmetry import NONE, Symmetry
from cppn.model.twins import in_plane
from cppn.model.view import View, half_size
from cppn.palettes import of_genome
from cppn.rendering.scene.hosts import survey
from cppn.rendering.scene.layout import cuts, is_cut
from cppn.styles.kit import ACCENTS, GROUND

_TRIES = 6
_DRAWN_IN = (0.5, 1.0)  # of its size, for a part that may be out of the frame
_BARELY, _WELL = 0.15, 0.65  # how well a part shows
_SPREAD = 0.6  # of a new part's parameters about their usual values, against a new style's
_PETAL = {"width": 0.75, "height": 0.75, "freedom": 0.22, "follow": 0.55}
_ROOM_IN_A_REPEAT = 0.8
_FIGURE_REACH = 1.5  # in radii
_NOTICED = 0.06  # the change in a cell of the thumbnail
_CLEAR_CHANGE = 0.25  # likewise: more is no better
_ENOUGH_SHOWN = 0.12  # of the thumbnail


def arrangement_named(name: str) -> Arrangement:
    if name not in ARRANGEMENTS:
        raise OptionError(f"unknown arrangement {quoted(name)}: use {', '.join(ARRANGEMENTS)}")
    return ARRANGEMENTS[name]


def subject_of(genome: Genome) -> tree.Path:
    """Of a picture on bare ground, its largest bred figure. Otherwise it is its own subject."""
    figures = [
        (part.size, index)
        for index, part in enumerate(genome.parts)
        if part.rule.twins == "none" and not (part.hidden or part.genome.outline or is_cut(part))
    ]
    return (max(figures)[1],) if genome.is_bare and figures else ()


def as_motif(picture: Genome, rule: Arrangement) -> Genome:
    """Its subject, without the seas and veils round it: each copy's would cover all the rest."""
    if picture.is_bare and picture.has_drawing and not rule.cuts_figures:
        return picture  # its shapes are one thing
    motif = tree.genome_at(picture, subject_of(picture))
    if motif.is_bare and motif.parts:
        motif = motif.parts[-1].genome
    if rule.cuts_figures:  # its parts would have no figure to stand on
        return motif.but(parts=())
    is_clipping = motif.has_outline
    kept = (p for p in motif.parts if not is_cut(p) or (is_clipping and p.lies == "inside"))
    return motif.but(parts=tuple(kept))


def as_figure(motif: Genome) -> Genome:
    """The same network as a petal, a leaf or a feather, unless it is a figure already."""
    if motif.is_scattered:
        return motif.but(symmetry=replace(motif.symmetry, pattern=None), view=View(), aspect=1)
    if motif.figure or motif.symmetry.pattern:
        return motif
    figure = Figure(motif.outputs[0], motif.levels[0], **_PETAL)  # type: ignore[arg-type]
    if motif.style.direct:
        figure = replace(figure, level=Level(), follow=0)
    symmetry = Symmetry(mirror=True, softness=0.15) if motif.symmetry == NONE else motif.symmetry
    return motif.but(figure=figure, symmetry=symmetry, view=View(), aspect=1, areas=())


def _off_centre(host: Host, rule: Arrangement) -> complex:
    """Where most of a figure is, which may be to one side of its ellipse. It keeps to a mirror."""
    steps = np.linspace(-_FIGURE_REACH, _FIGURE_REACH, 25)
    places = np.asarray(steps + 1j * steps[:, None], complex)
    places = places[host.contains(host.centre + host.radius * places)]
    if host.folds > 1 or not len(places):
        return 0j
    middle = complex(places.mean())
    return 1j * middle.imag if host.is_mirrored or rule.is_paired else middle


def _in_frame(
    genome: Genome, host: Host, rule: Arrangement, found: Suggestion, is_root: bool
) -> Suggestion:
    """A suggestion is for a plain square. This host may be framed otherwise, or be a pattern."""
    is_spread = rule.twins == "spread"
    if is_spread and (host.has_outline or genome.symmetry.pattern):
        return found
    if host.has_outline:
        return (
            found if rule.clings or found.place else replace(found, place=_off_centre(host, rule))
        )
    half = half_size(genome.aspect) if is_root else 1 + 1j
    if genome.symmetry.pattern:
        group = genome.symmetry.group
        room = _ROOM_IN_A_REPEAT / math.sqrt(len(group.copies) if group else 1)
        home = in_plane(group.motif, half) if group else 0j
        return replace(found, place=home + room * found.place, size=room * found.size)
    view, place = genome.frame, complex(found.place.real * half.real, found.place.imag * half.imag)
    zoom = min(view.zoom, 1) if is_spread else view.zoom  # smaller, they would leave gaps
    return replace(
        found, place=view.point(place), size=found.size / zoom, turn=found.turn + view.rotation
    )


def new_part(
    genome: Genome,
    motif: Genome,
    rule: Arrangement,
    rng: random.Random,
    *,
    is_root: bool,
    host: Host | None = None,
) -> Part:
    """For this genome to hold. `host` saves surveying it."""
    host = host or survey(genome)
    found = _in_frame(genome, host, rule, rule.suggest(host, rng), is_root)
    is_veil = cuts(rule, motif) and not rule.cuts_figures
    if is_veil and host.has_outline:
        found = replace(found, lies=rng.choice(("behind", "inside")))  # it would bury it
    if is_veil and motif.style.has_marks:
        # It covers the frame at any size, so a small one is only a great many more marks.
        found = replace(found, size=max(found.size, 1 / (host.radius * genome.frame.zoom)))
    if genome.is_bare and cuts(rule, motif):
        found = replace(found, lies="behind")
    positions = {
        each.name: each.position(found.values[each.name])
        if each.name in found.values
        else nudged_position(rng, each, each.position(each.usual), _SPREAD * _is_free(each.usual))
        for each in rule.parameters
    }
    return Part(
        motif if rule.cut else as_figure(motif),
        rule.name,
        parameters=tuple(positions.items()),
        size=size_in_range(found.size),
        turn=round(found.turn, 1),
        lies=found.lies,
        seed=rng.getrandbits(32),
    ).at(complex(*np.clip([found.place.real, found.place.imag], -1e5, 1e5)))


def _is_free(usual: float) -> float:
    """A parameter that is usually all or nothing starts so."""
    return 0.0 if usual in (0, 1) else 1.0


def _in_other_inks(motif: Genome, rng: random.Random) -> Genome:
    roles = (each for each in (GROUND, ACCENTS) if each in motif.style.parameters)
    return motif.with_parameters(**{each.name: random_position(rng, each) for each in roles})


def showing(grown: Candidate, before: Candidate) -> float:
    """From 0 to 1: whether enough of the picture changes, and clearly."""
    change = np.abs(grown.true_pixels - before.true_pixels).mean(axis=2)
    if not (is_changed := change > _NOTICED).any():
        return 0.0
    share, clarity = is_changed.mean() / _ENOUGH_SHOWN, change[is_changed].mean() / _CLEAR_CHANGE
    return float(min(share, 1) * min(clarity, 1))


def with_own_palette(genome: Genome) -> Genome:
    """A host that paints directly lends its parts the colours that it shows."""
    if not (genome.style.uses_palette or genome.figure) and genome.palette == DEFAULT_PALETTE:
        return genome.but(palette=of_genome(genome))
    return genome


def grown(
    genome: Genome, motif: Genome, rule: Arrangement, rng: random.Random, within: tree.Path = ()
) -> Genome:
    """The first try that shows well, since the one that shows most would only be the loudest."""
    genome = with_own_palette(genome)
    motif = locked_to(motif, genome.palette) if motif.style.uses_palette else motif
    host, before = tree.genome_at(genome, within), Candidate(genome)
    if rule.cuts_figures and GROUND in motif.style.parameters:
        motif = motif.with_parameters(ground=1)  # bands on the picture's own ground would not show
    best, most = genome, -1.0
    for attempt in range(_TRIES):
        inked = _in_other_inks(motif, rng) if attempt else motif
        part = new_part(host, inked, rule, rng, is_root=not within)
        is_backdrop = host.is_bare and cuts(rule, inked)
        if attempt >= _TRIES // 2 and most < _BARELY and not is_backdrop:  # the host may hide it
            part = replace(part, lies="before")
        if attempt >= _TRIES // 2 and not rule.is_endless and not cuts(rule, inked):
            part = replace(part, size=size_in_range(part.size * rng.uniform(*_DRAWN_IN)))
        candidate = Candidate(with_part_fitted(genome, within, len(host.parts), part))
        if (shown := showing(candidate, before)) > most:
            best, most = candidate.genome, shown
        if most >= _WELL:
            break
    return best


def with_part(
    genome: Genome,
    motif: Genome,
    arrangement: str = "one",
    *,
    seed: int | None = None,
    within: int | tree.Path = (),
) -> Genome:
    """With the motif as its last part, in its palette, and placed where it shows.

    `within` names a part that is to hold it instead, as `Options.part` does.
    """
    rng = random.Random(None if seed is None else int(seed))
    rule = arrangement_named(arrangement)
    return grown(genome, as_motif(motif, rule), rule, rng, tree.as_path(within))


def rearranged(
    genome: Genome, path: tree.Path, arrangement: str, *, seed: int | None = None
) -> Genome:
    """The same part, laid out afresh in this way."""
    old = tree.part_at(genome, path)
    without = tree.with_part_at(genome, path, None)
    with_it = grown(
        without, old.genome, arrangement_named(arrangement), random.Random(seed), path[:-1]
    )
    new = tree.genome_at(with_it, path[:-1]).parts[-1]
    return tree.with_part_at(genome, path, replace(new, held=old.held))
