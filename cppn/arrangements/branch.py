"""A stem that forks again and again, with copies along it and at its tips."""

import random

import numpy as np

from cppn.arrangements.kit import (
    Arrangement,
    ArrangementGroup,
    Copies,
    Host,
    Odds,
    Parameter,
    Site,
    Suggestion,
    edge,
    finish,
)

_HEIGHT = 1.8  # of its strongest line of limbs, against the part's size
_SHRINK, _SIDE_SHRINK = 0.8, (0.5, 0.8)  # of the stronger limb at each fork, and of the weaker
_THINNING, _FORK_THINNING = 0.8, (0.88, 0.68)  # along a limb, and into each of those two
_JOINTS = 5  # to a limb, so that it can curve
_LEADER = 0.4  # the stronger of two limbs turns only this share of the fork
_RISING = 0.09  # how readily each joint turns back up
_SAGGING = 0.32
_LEAFY_FORKS = 3  # the last so many bear copies along their limbs
_LEAFY_JOINTS = (1, 3)
_LEAF_TURN = 0.95


def place(
    site: Site,
    forks: int,
    spread: float,
    curl: float,
    droop: float,
    trunk: float,
    stem: float,
    leaf: float,
    sprigs: float,
) -> Copies:
    ends, headings, thickness = np.array([0j]), np.array([-1j]), np.array([stem])
    lengths = np.array([_HEIGHT / (trunk + sum(_SHRINK**fork for fork in range(1, forks + 1)))])
    stems, leaves = [], []
    for fork in range(forks + 1):
        limbs = np.arange(len(ends))
        bend, sway, hand, luck, length = 2 * site.dice(fork, np.arange(5)[:, None], limbs) - 1
        side, step = np.where(hand < 0, -1, 1), lengths * (1 if fork else trunk) / (2 * _JOINTS)
        lift = _RISING - _SAGGING * droop * fork / max(forks, 1)
        for joint in range(_JOINTS):
            # A bend that turns back on itself makes a limb wander, where a steady one makes a hoop.
            turn = curl * (bend + 1.5 * sway * np.cos(np.pi * joint / (_JOINTS - 1))) / _JOINTS
            headings = headings * np.exp(1j * (turn - lift * headings.real))
            half = headings * step
            stems.append((ends + half, half, thickness / step))
            ends, thickness = ends + 2 * half, thickness * _THINNING ** (1 / _JOINTS)
            if sprigs and fork > forks - _LEAFY_FORKS and joint in _LEAFY_JOINTS:
                side = -side
                up = sprigs * leaf * headings * np.exp(1j * _LEAF_TURN * side)
                leaves.append((ends + 0.9 * up, up, np.full(len(up), 0.5 * fork / max(forks, 1))))
        if fork < forks:
            turn = side * spread * (1 + 0.25 * luck)
            headings = np.r_[headings * np.exp(1j * _LEADER * turn), headings * np.exp(-1j * turn)]
            shorter = np.interp(length, (-1, 1), _SIDE_SHRINK)
            ends, lengths = np.r_[ends, ends], np.r_[lengths * _SHRINK, lengths * shorter]
            thickness = np.outer(_FORK_THINNING, thickness).ravel()
    up = leaf * headings * (1 + 0.2 * luck)
    leaves.append((ends + 0.6 * up, up, 0.6 + 0.4 * length))
    centres, ups, alongs = map(np.concatenate, zip(*leaves, strict=True))
    middles, halves, thicknesses = map(np.concatenate, zip(*stems, strict=True))
    wood = Copies(site.at(middles), site.step(halves), thicknesses)
    return Copies.of(site.at(centres), site.step(ups), alongs)._replace(stems=wood)


def _habit(rng: random.Random, forks: int) -> dict[str, float]:
    """The fewer its forks, the larger its copies and the more slender its stem."""
    is_round = rng.random() < 0.65 - 0.06 * forks
    return {
        "forks": forks,
        "leaf": rng.uniform(0.28, 0.38) * 0.76**forks,
        "stem": rng.uniform(0.011, 0.018) * 1.3**forks,
        "width": 1 if is_round else rng.uniform(0.4, 0.7),
        "sprigs": 0 if is_round and forks < 5 else rng.uniform(0.7, 1),
        "droop": rng.choice((0, rng.uniform(0.2, 0.7))),
    }


def suggest(host: Host, rng: random.Random) -> Suggestion:
    if host.folds > 1:
        root = 0.6 * edge(host, 0) if host.has_outline else -0.08j
        values = _habit(rng, rng.randint(1, 3))
        return Suggestion(root, 0.48, 0, "behind" if host.has_outline else "before", values)
    if host.has_outline:  # antlers, or a plant in a pot
        turn = rng.uniform(15, 40) if host.is_mirrored and rng.random() < 0.5 else 0
        size = rng.uniform(0.5, 0.8) if turn else rng.uniform(0.7, 1.3)
        values = _habit(rng, rng.randint(1, 4))
        return Suggestion(0.5 * edge(host, turn), size, turn, "behind", values)
    size = rng.triangular(0.6, 1.05, 1)
    across = rng.uniform(-1, 1) * (1.2 - size)
    if host.is_mirrored:  # it must stand clear of its twin, or have none
        size, across = rng.choice(((size, 0), (0.65 * size, 0.55)))
    values = _habit(rng, rng.randint(2, 6))
    return Suggestion(complex(across, 1.02), size, -15 * across, values=values)


ARRANGEMENT = Arrangement(
    "branch",
    "On a forking stem: a tree, antlers or coral",
    place,
    (
        Parameter(
            "forks", "Forks more times, which doubles the tips each time", 0, 7, 5, whole=True
        ),
        Parameter("spread", "Opens each fork wider", 0.3, 1.2, 0.75),
        Parameter("curl", "Makes the limbs bend and wander more", 0, 1.6, 0.6),
        Parameter("droop", "Lets the outer limbs hang lower", 0, 1, 0.2),
        Parameter("trunk", "Makes the trunk taller before its first fork", 0.2, 2.2, 1.1),
        Parameter("stem", "Thickens the trunk and the limbs", 0.008, 0.1, 0.045),
        Parameter("leaf", "Makes the copies larger", 0.03, 0.4, 0.09),
        Parameter(
            "sprigs",
            "Grows larger copies along the limbs, where 0 leaves only those at the tips",
            0,
            1.2,
            0.8,
        ),
        *finish(width=0.6, rim=0.06, variety=0.6),
    ),
    group=ArrangementGroup.SPROUTING,
    most=lambda room, forks, **_: (2 * _JOINTS + 2 * len(_LEAFY_JOINTS) + 1) * 2**forks,
    suggest=suggest,
    odds=Odds(figure=0.8, rosette=0.7, field=2.2),
    is_rooted=True,
)
