"""Finds the distinct colours among many pixels. Their order plays no part, so nor does rotation."""

import numpy as np

from cppn.model.color import MAX_STOPS, Channels, lab_to_hex, srgb_to_hex, srgb_to_lab

_MOST_BLENDED, _MOST_FLAT = 6, MAX_STOPS
_FLAT_SHARE = 0.002  # an exact colour that covers this much was put there on purpose
_FLAT_COVER = 0.7  # of a picture, for it to count as flat artwork
_LEAST_SHARE = 0.004  # a rarer blended colour is noise
_EDGE_SHARE = 0.04  # the most that blurred edges between two colours cover
_EDGE_TOLERANCE = 0.04  # in sRGB, from the straight blend of the two

# Distances in OKLab.
_BIN = 0.02
_NEIGHBOURHOOD = 0.05
_FLATS_APART = 0.025
_BLENDS_APART = (0.12, 0.03)  # the second is for a picture with hardly any contrast
_HUE_EMPHASIS = (1, 1.5, 1.5)  # another hue is more worth a stop than another shade
_CLIMBS = 8


def _apart(first: Channels, second: Channels) -> Channels:
    channels = zip(first.T, second.T, _HUE_EMPHASIS, strict=True)
    return np.asarray(
        np.sqrt(sum(((a[:, None] - b) * emphasis) ** 2 for a, b, emphasis in channels))
    )


def _is_edge(srgb: Channels, others: Channels) -> bool:
    """Whether it lies between two of the others."""
    spans = others - others[:, None]
    along = ((srgb - others[:, None]) * spans).sum(axis=2) / ((spans**2).sum(axis=2) + 1e-9)
    misses = np.linalg.norm(others[:, None] + along[..., None] * spans - srgb, axis=2)
    return bool(((misses < _EDGE_TOLERANCE) & (along > 0) & (along < 1)).any())


def _flat_colors(srgb: Channels, lab: Channels, shares: Channels) -> list[int]:
    """The exact colours of a logo or a swatch card. A photo or a gradient has none."""
    kept: list[int] = []
    for index in np.argsort(-shares, kind="stable")[: (shares >= _FLAT_SHARE).sum()].tolist():
        distinct = (_apart(lab[[index]], lab[kept]) >= _FLATS_APART).all()
        is_minor = shares[index] < _EDGE_SHARE / 4
        if distinct and not (is_minor and _is_edge(srgb[index], srgb[kept])):
            kept.append(index)
    return kept if len(kept) <= _MOST_FLAT and shares[kept].sum() >= _FLAT_COVER else []


def _binned(values: Channels, lab: Channels, shares: Channels) -> tuple[Channels, Channels]:
    cells = (np.rint(lab / _BIN).astype(int) + 64) @ (1 << 16, 1 << 8, 1)
    _, bins = np.unique(cells, return_inverse=True)
    totals = np.bincount(bins, shares)
    sums = np.column_stack([np.bincount(bins, shares * channel) for channel in values.T])
    return sums / totals[:, None], totals


def _blended_colors(
    srgb: Channels, lab: Channels, shares: Channels, found: list[int], least_apart: float
) -> Channels:
    """More colours than those `found`: crowded spots of colour space, each far from the rest."""
    both, shares = _binned(np.hstack([srgb, lab]), lab, shares)
    chosen = np.hstack([srgb, lab])[found]
    points = both[:, 3:].astype(np.float32)
    parts = np.array_split(points, 1 + len(points) // 256)
    crowds = np.concatenate([(_apart(part, points) < _NEIGHBOURHOOD) @ shares for part in parts])
    open_bins = crowds >= min(_LEAST_SHARE, crowds.max())
    while open_bins.any() and len(chosen) < max(_MOST_BLENDED, len(found) + 2):
        distance = _apart(points, chosen[:, 3:]).min(axis=1, initial=1)
        # A small vivid patch matters more to the eye than its area says.
        best = int(np.argmax(open_bins * distance**2 * np.sqrt(crowds)))
        centre = both[best]
        for _ in range(_CLIMBS):
            nearness = np.exp(-2 * (_apart(points, centre[None, 3:])[:, 0] / _NEIGHBOURHOOD) ** 2)
            centre = np.average(both, axis=0, weights=shares * nearness)
        open_bins &= _apart(points, both[[best], 3:])[:, 0] > _NEIGHBOURHOOD
        is_edge = crowds[best] < _EDGE_SHARE and _is_edge(centre[:3], chosen[:, :3])
        if not is_edge and (_apart(centre[None, 3:], chosen[:, 3:]) >= least_apart).all():
            chosen = np.vstack([chosen, centre])
    return np.asarray(chosen[len(found) :, 3:])


def main_colors(pixels: Channels) -> list[str]:
    """Of rows of 8-bit sRGB, from dark to light."""
    codes, counts = np.unique(pixels.astype(int) @ (1 << 16, 1 << 8, 1), return_counts=True)
    srgb = (codes[:, None] >> (16, 8, 0) & 255) / 255
    lab, shares = srgb_to_lab(srgb), counts / counts.sum()
    flat = _flat_colors(srgb, lab, shares)
    for least_apart in _BLENDS_APART:
        blended = _blended_colors(srgb, lab, shares, flat, least_apart)
        if len(flat) + len(blended) > 1:
            break
    colors = srgb_to_hex(srgb[flat]) + lab_to_hex(blended)
    return [colors[index] for index in np.argsort([*lab[flat, 0], *blended[:, 0]])]
