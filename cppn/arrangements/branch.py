"""A stem that forks again and again, with copies along it and at its tips."""

import cmath
import math
import random

import numpy as np

from cppn.arrangements.kit import Arrangement, Copies, Host, Parameter, Site, Suggestion, finish

_TRUNK = 0.5  # of the part's size, and it is about twice that tall
_SHRINK, _THINNING = 0.74, 0.66
_JOINTS = 4  # to a limb, so that it can curve
_LEADER = 0.45  # the stronger of two limbs turns only this share of the fork
_RISING = 0.1  # how readily each joint turns back up
_BARE = 2  # forks, below which there are no leaves
_LEAF_TURN = 0.9


def place(site: Site, forks: int, spread: float, curl: float, stem: float, leaf: float) -> Copies:
    ends, headings, lengths = np.array([0j]), np.array([-1j]), np.array([_TRUNK])
    stems, leaves, thickness = [], [], stem
    for fork in range(forks + 1):
        limbs = np.arange(len(ends))
        bend = curl * (2 * site.dice(fork, 0, limbs) - 1) / _JOINTS
        for joint in range(_JOINTS):
            headings = headings * np.exp(1j * (bend - _RISING * headings.real))
            half = headings * lengths / (2 * _JOINTS)
            stems.append((ends + half, half, thickness / np.abs(half)))
            ends, thickness = ends + 2 * half, thickness * _THINNING ** (1 / _JOINTS)
            if fork >= min(_BARE, forks) and joint == 1:
                side = np.where(site.dice(fork, 1, limbs) < 0.5, -_LEAF_TURN, _LEAF_TURN)
                up = 0.8 * leaf * headings * np.exp(1j * side)
                leaves.append((ends + up, up, np.full(len(up), 0.6 * fork / forks)))
        if fork < forks:
            side = np.where(site.dice(fork, 2, limbs) < 0.5, -1, 1)
            turn = side * spread * (0.75 + 0.5 * site.dice(fork, 3, limbs))
            headings = np.r_[headings * np.exp(1j * _LEADER * turn), headings * np.exp(-1j * turn)]
            shorter = _SHRINK * (0.7 + 0.3 * site.dice(fork, 4, limbs))
            ends, lengths = np.r_[ends, ends], np.r_[lengths * _SHRINK * 1.08, lengths * shorter]
    up = leaf * headings * (0.85 + 0.4 * site.dice(forks, 5, np.arange(len(ends))))
    leaves.append((ends + 0.7 * up, up, 0.6 + 0.4 * site.dice(forks, 6, np.arange(len(ends)))))
    centres, ups, alongs = map(np.concatenate, zip(*leaves, strict=True))
    middles, halves, thicknesses = map(np.concatenate, zip(*stems, strict=True))
    wood = Copies(site.at(middles), site.step(halves), thicknesses)
    return Copies.of(site.at(centres), site.step(ups), alongs)._replace(stems=wood)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    if host.has_outline:  # antlers, or a plant in a pot
        turn = rng.uniform(15, 40) if host.is_mirrored and rng.random() < 0.5 else 0
        root = cmath.rect(0.4, math.radians(turn - 90))
        values = {"forks": rng.randint(3, 4), "leaf": rng.uniform(0.11, 0.15)}
        return Suggestion(root, rng.uniform(0.8, 1), turn, "behind", values)
    across = 0 if host.is_mirrored or host.folds > 1 else rng.uniform(-0.25, 0.25)
    if host.folds > 1:
        return Suggestion(-0.08j, 0.52, values={"forks": 3, "leaf": 0.13})
    return Suggestion(complex(across, 1.03), rng.uniform(0.95, 1.1), -30 * across)


ARRANGEMENT = Arrangement(
    "branch",
    "On a forking stem: a tree, antlers or coral",
    place,
    (
        Parameter("forks", "How often it forks", 1, 7, 5, whole=True),
        Parameter("spread", "How wide each fork is", 0.3, 1.2, 0.75),
        Parameter("curl", "How much its limbs bend", 0, 1.6, 0.7),
        Parameter("stem", "How thick the trunk is", 0.01, 0.07, 0.036),
        Parameter("leaf", "How large the copies are", 0.03, 0.2, 0.09),
        *finish(width=0.6, rim=0.06, variety=0.6),
    ),
    most=lambda room, forks, **_: (2 * _JOINTS + 3) * 2**forks,
    suggest=suggest,
)
