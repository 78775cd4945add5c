"""The direction in which marks lie, at each point."""

from cppn.styles.kit.charts import Chart
from cppn.styles.kit.exact import dot, heading, turned, unit

_ANY_SLOPE = 0.03j  # so that level ground has contours too
_SPIRAL = 0.06  # in turns: how far a flow can cut across the contours
_LEAST_TURN, _MORE_TURN = 0.04, 0.14  # for each deviation of the field
_BOW_WAVE = 0.3  # how far from a figure the flow begins to part


def flow_of(
    field: Chart,
    shore: Chart | None,
    is_rosette: bool,
    contours: int = 1,
    swirl: float = 0.5,
    direction: float = 0.0,
) -> Chart:
    """Unit steps: along the field's contours, or at an angle, in turns, that the field swings."""
    field = field.softened
    if contours:
        steps = turned(
            unit(field.slope.values + _ANY_SLOPE), heading(0.25 + _SPIRAL * (swirl - 0.5))
        )
    else:
        steps = heading(direction + (_LEAST_TURN + _MORE_TURN * swirl) * field.values)
        if is_rosette:  # its streams leave the centre
            steps = turned(steps, unit(field.points))
    if shore:
        outward = unit(shore.softened.slope.values)
        near = (1 - shore.values / _BOW_WAVE).clip(0, 1)
        steps = unit(steps - outward * (dot(steps, outward) * near * (2 - near)))
    return field.holding(steps)
