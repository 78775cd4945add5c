"""Measures a picture's thinnest lines, to tell how finely it must be traced."""

import numpy as np

from cppn.rendering.composite import Drawable
from cppn.vectors.survey import Survey

_PROBES, _SAMPLES, _SAMPLES_TO_A_CELL = 2048, 256, 16
_FINENESSES = 1, 1.5, 2, 3, 4, 6, 8, 12, 16
_NARROWEST_WHOLE = 1.1  # in cells: a narrower line may break
_UNNOTICED = 2e-4  # of the page. The tips of any shapes come to about a tenth of this
_STRIDES = 0.7548776662466927, 0.5698402909980532  # they spread the probes evenly, with no grid


class Thinness:
    """It crosses the page with short probes, and notes the width of all that they cross."""

    def __init__(self, survey: Survey, labels: Drawable) -> None:
        number = np.arange(_PROBES)
        across, down = (number * stride % 1 for stride in _STRIDES)
        way = np.where(number % 2, 1, 1j)[:, None]
        length = min(_SAMPLES / _SAMPLES_TO_A_CELL, survey.width, survey.height)
        starts = across * (survey.width - length) + 1j * down * (survey.height - length)
        points = starts[:, None] + way * np.arange(_SAMPLES) * length / _SAMPLES
        found = np.rint(survey.at(labels, points.astype(complex).ravel())[0]).reshape(points.shape)
        probe, place = np.nonzero(np.diff(found))
        self._widths = np.diff(place)[np.diff(probe) == 0] * length / _SAMPLES
        self._probed = _PROBES * length

    def share_lost(self, fineness: float) -> float:
        """Of the page, in lines too thin for a survey that is so many times finer."""
        is_thin = self._widths * fineness < _NARROWEST_WHOLE
        return float(self._widths[is_thin].sum() / self._probed)

    def needed(self) -> float:
        is_enough = (each for each in _FINENESSES if self.share_lost(each) <= _UNNOTICED)
        return next(is_enough, _FINENESSES[-1])
