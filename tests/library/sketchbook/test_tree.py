import itertools
import random
import time

import numpy as np
import pytest

from cppn.sketchbook import Ref, TreeEntry
from cppn.sketchbook.chart import SMALLEST_SIDE, Chart
from cppn.sketchbook.tree import Tree

seeded = pytest.mark.parametrize("seed", range(25))


def line_of(*actions):
    return [TreeEntry(id, id - 1 or None, 2, action, 0) for id, action in enumerate(actions, 1)]


def random_tree(seed):
    """With forks, runs of edits, new starts, stars, and the gaps that a rescue leaves."""
    rng, entries = random.Random(seed), []
    for id in range(1, rng.choice([2, 30, 300])):
        parent = id - (rng.randint(1, 8) if rng.random() < 0.2 else 1)
        (action,) = rng.choices(["breed", "edit", "start", "sketch"], [30, 40, 1, 1])
        if id == 1 or rng.random() > 0.01:
            entries.append(TreeEntry(id, parent if parent > 0 else None, 2, action, 0))
    ids = [entry.id for entry in entries]
    stars = [Ref(id, 0) for id in rng.sample(ids, len(ids) // 15)]
    return Tree(entries, rng.choice(ids), stars, set(rng.sample(ids, len(ids) // 20)))


def random_chart(seed):
    rng, chart = random.Random(seed), Chart()
    chart.resize(rng.uniform(400, 1600), rng.uniform(400, 1000))
    chart.show(random_tree(seed))
    chart.zoom_by(2 ** rng.uniform(-6, 1), 0, 0)
    chart.pan(rng.uniform(0, 2000), rng.uniform(-2000, 0), 0)
    return chart


def ids_of(tree):
    return [[entry.id for entry in step.entries] for step in tree.steps]


def test_each_new_start_has_a_row_with_its_own_stars():
    entries = line_of("start", "breed", "sketch", "explore", "explore", "open")
    entries[4] = entries[4]._replace(number=1)
    tree = Tree(entries, 2, [Ref(2, 3), Ref(1, 0), Ref(6, 1), Ref(99, 0)])
    assert [(row.start.id, row.number, row.grid_count, row.stars) for row in tree.rows] == [
        (5, 3, 2, [Ref(6, 1)]),
        (3, 2, 2, []),
        (1, 1, 2, [Ref(2, 3), Ref(1, 0)]),
    ]


def test_edits_fold_up_to_a_fork_or_the_present():
    entries = line_of("start", *["edit"] * 4, "breed")
    assert ids_of(Tree(entries)) == [[1], [2, 3, 4, 5], [6]]
    assert ids_of(Tree(entries, current=3)) == [[1], [2, 3], [4, 5], [6]]
    assert ids_of(Tree(entries, unfolded={4})) == [[1], [2], [3], [4], [5], [6]]
    forked = [*entries, TreeEntry(7, 4, 3, "breed", 0)]
    assert ids_of(Tree(forked)) == [[1], [2, 3, 4], [5], [6], [7]]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
def test_dates_are_local_and_a_bad_one_is_no_error(monkeypatch):
    (entry,) = line_of("start")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        local = entry._replace(created="2026-12-31 20:30:00").local_time
    time.tzset()
    assert f"{local:%Y-%m-%d %H:%M}" == "2027-01-01 05:30"
    assert entry._replace(created="soon").local_time is None


@seeded
def test_every_generation_is_in_one_step_after_its_parent(seed):
    tree = random_tree(seed)
    assert sorted(itertools.chain(*ids_of(tree))) == [entry.id for entry in tree.entries]
    for index, (step, parent) in enumerate(zip(tree.steps, tree.parents, strict=True)):
        first = step.entries[0]
        assert (parent < 0) == (first.is_start or first.parent not in tree.index)
        assert not step.is_folded or {entry.action for entry in step.entries} == {"edit"}
        if parent >= 0:
            assert tree.steps[parent].entry.id == first.parent
            assert tree.row_of[parent] == tree.row_of[index]
    assert tree.on_line.sum() == tree.columns[tree.current] + 1


@seeded
def test_steps_never_share_a_place_and_branches_never_cross(seed):
    tree = random_tree(seed)
    at = {
        place: i for i, place in enumerate(zip(tree.row_of, tree.columns, tree.lanes, strict=True))
    }
    assert len(at) == len(tree.steps)
    for (row, column, lane), index in at.items():
        if (parent := tree.parents[index]) >= 0:
            assert lane >= tree.lanes[parent] and column == tree.columns[parent] + 1
            passed = (at.get((row, column, each)) for each in range(tree.lanes[parent], lane))
            assert all(other is None or tree.parents[other] == parent for other in passed)


@seeded
def test_pictures_are_recognisable_apart_and_clickable_at_any_zoom(seed):
    chart = random_chart(seed)
    spots = [spot for row in chart.rows_in_view() for spot in chart.spots(row)]
    assert chart.side >= SMALLEST_SIDE
    assert len(spots) <= (chart.width / chart.side + 3) * (chart.height / chart.side + 3)
    for first, second in itertools.combinations(spots, 2):
        assert max(abs(first.x - second.x), abs(first.y - second.y)) >= chart.side
    assert [chart.spot_at(spot.x, spot.y) for spot in spots] == spots


@seeded
def test_any_step_can_be_brought_into_view(seed):
    chart = random_chart(seed)
    for step in range(len(chart.tree.steps)):
        chart.reveal(step)
        row = chart.tree.row_of[step]
        (spot,) = [spot for spot in chart.spots(row, step) if spot.step == step]
        assert row in chart.rows_in_view() and 0 < spot.x < chart.width


@seeded
def test_zoomed_right_out_every_row_fits_and_shows_pictures(seed):
    chart = random_chart(seed)
    chart.zoom_by(1e-9, 0, 0)
    for row in range(len(chart.tree.rows)):
        xs, _ = chart.places(row)
        chart.reveal(chart.tree.rows[row].steps.start)
        assert np.all((xs > 0) & (xs < chart.width)) and chart.spots(row)


@seeded
def test_the_arrow_keys_reach_every_step(seed):
    chart = random_chart(seed)
    chart.zoom_by(1 / chart.zoom, 0, 0)
    tree, reached, waiting = chart.tree, set(), {0}
    while waiting:
        reached.add(step := waiting.pop())
        moves = {tree.before(step), tree.after(step), chart.beside(step, -1), chart.beside(step, 1)}
        waiting |= moves - reached
    assert len(reached) == len(tree.steps)


def test_zooming_holds_the_step_under_the_pointer():
    chart = Chart()
    chart.resize(1000, 600)
    chart.show(Tree(line_of(*["breed"] * 500)))
    chart.hold(250, 300, 0)
    for factor in (2, 0.1, 0.3):
        chart.zoom_by(factor, *chart.place_of(250))
        assert chart.place_of(250)[0] == pytest.approx(300)
