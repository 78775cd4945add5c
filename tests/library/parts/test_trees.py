import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import cppn
import gl
from cppn import ARRANGEMENTS, Genome, Options, Part, View
from cppn.cli import commands
from cppn.editing import placing
from cppn.editing.lifting import lifted
from cppn.export import Print, export_picture
from cppn.export.curves import artwork_of
from cppn.export.job import Job
from cppn.export.shaders import shader
from cppn.model.form import Figure
from cppn.model.parts import MOST_DEPTH, MOST_PARTS
from cppn.model.symmetry import Symmetry
from cppn.motion import Loop, Morph, Motion, Movement
from cppn.rendering import Raster
from cppn.rendering.caching import BYTES_TO_A_COPY, REMEMBERED_BYTES
from cppn.rendering.renderer import draw
from cppn.rendering.scene.flattening import scene_of
from cppn.rendering.scene.lowering import lower
from cppn.rendering.scene.picking import copy_under, mask_of
from support import FIXTURES, agreement, arranged, plain, rms, thumb

STORED = FIXTURES / "version-3"


def disc(level, size=0.5):
    """In one flat grey."""
    figure = Figure("bias", width=size, height=size, freedom=0)
    return Genome((), ("bias",), "gray", levels=((level, 0),), figure=figure)


def copies_drawn(genome):
    scene = scene_of(genome)
    return sum(not scene.sources[each].is_clip for each in scene.rows.source)


def greys(genome, *columns):
    return cppn.render(genome, 100, 100)[50, columns, 0].tolist()


@pytest.mark.parametrize(
    ("lies", "overlap", "beyond"),
    [("before", 204, 204), ("behind", 102, 204), ("inside", 204, None)],
)
def test_a_part_lies_before_behind_or_inside_its_host(lies, overlap, beyond):
    genome = disc(0.4).but(parts=(Part(disc(0.8), x=1, size=0.6, lies=lies),))
    (ground,) = greys(genome, 0)
    assert greys(genome, 40, 70, 85) == [102, overlap, beyond or ground]


def test_what_is_inside_cuts_its_own_parts_too():
    inner = disc(0.8).but(parts=(Part(disc(0.6), x=0.5, size=0.8, lies="inside"),))
    genome = disc(0.4).but(parts=(Part(inner, x=0.6, size=0.7, lies="inside"),))
    assert greys(genome, 35, 55, 72, 80) == [102, 204, 153, *greys(genome, 0)]


def test_later_parts_lie_on_earlier_ones_and_can_be_reordered():
    genome = disc(0.4).but(parts=(Part(disc(0.6), size=0.5), Part(disc(0.8), size=0.5)))
    sent_back, path = placing.reordered(genome, (1,), -1)
    assert (greys(genome, 50), greys(sent_back, 50), path) == ([204], [153], (0,))


def test_a_figure_of_lines_hides_the_sea_behind_it():
    tower = plain("lines", "figure")
    genome = tower.but(parts=(Part(plain("engraving"), "strata", y=-3, size=2, lies="behind"),))
    sea = mask_of(genome, (0,), Raster(96, 96))
    assert 0.3 < sea.mean() < 0.95
    assert agreement(cppn.render(genome, 96, 96)[~sea], cppn.render(tower, 96, 96)[~sea]) > 0.9


@pytest.mark.parametrize("name", sorted(ARRANGEMENTS.keys() - {"one", "pair"}))
def test_copies_vary_along_their_arrangement(name):
    genome = arranged(name)
    alike, varied = (
        genome.but(parts=(genome.parts[0].with_parameters(variety=v),)) for v in (0, 1)
    )
    assert rms(thumb(alike, 64), thumb(varied, 64)) > 0.03


@pytest.mark.parametrize("symmetry", ["none", "mirror", "5-fold", "6-mirror", "pm", "p6m", "tile"])
@pytest.mark.parametrize("name", ARRANGEMENTS)
def test_no_scene_holds_more_copies_than_was_reckoned(name, symmetry):
    for layout in ("full", "figure"):
        genome = arranged(name, layout, symmetry)
        (part,) = genome.parts
        in_one_sector = replace(part, x=0.07, y=-0.5, size=0.001)
        for each in (genome, genome.but(parts=(in_one_sector,))):
            assert copies_drawn(each) <= each.most_copies
        assert copies_drawn(genome) > 1


def test_a_small_file_cannot_multiply_its_copies_by_its_symmetry():
    host = plain("inks").but(symmetry=Symmetry(folds=32, mirror=True))
    flock = Part(disc(0.8), "flock", x=0.07, y=-0.5, size=0.001)
    flock = flock.with_parameters(density=1, fineness=0)
    genome = host.but(parts=(replace(flock, genome=host.but(parts=(flock,))),))
    assert 1000 < copies_drawn(genome) <= genome.most_copies


@pytest.mark.parametrize("x", [-0.6, 0.6])
def test_a_small_flock_shows_on_both_sides_of_a_mirror(x):
    flock = Part(disc(0.8), "flock", x=x, size=0.15).with_parameters(density=1)
    genome = plain("inks", "full", "mirror").but(parts=(flock,))
    assert mask_of(genome, (0,), Raster(100, 100))[45:55, [20, 80]].mean() > 0.3


@pytest.mark.parametrize("view", [View(4, -3, 1), View(0, 0, 0.3), View(0.5, 0, 12)])
@pytest.mark.parametrize("name", ["coat", "flock", "one", "ring", "strata"])
def test_a_new_part_shows_however_the_picture_is_framed(name, view):
    genome = cppn.with_part(plain("inks").but(view=view), disc(0.8), name, seed=1)
    assert mask_of(genome, (0,), Raster(64, 64)).mean() > (0.8 if name == "coat" else 0.02)


@pytest.mark.parametrize("symmetry", ["p1", "p4m"])
def test_a_pattern_joins_however_large_its_parts_are(symmetry):
    motif = plain("inks", "figure", "mirror", seed=4)
    sea = Part(plain("palette"), "strata", lies="behind")
    large = Part(motif, size=3.5), Part(motif, "ring", size=5), Part(motif.but(parts=(sea,)))
    for part in large:
        genome = plain("inks", "full", symmetry).but(parts=(part,))
        unwrapped = lower(genome)._replace(half_repeat=0j, view=View(0.06, 0.06))
        shifted = cppn.render(genome.but(view=View(0.06, 0.06)), 160, 160)
        assert agreement(draw(unwrapped, Raster(160, 160)), shifted, 2) > 0.995


def test_a_morph_has_no_jump_where_inks_turn_or_an_endless_part_goes():
    host, motif = plain("inks", seed=2), plain("inks", "figure", "mirror", seed=4)
    sea = cppn.with_part(host, plain("inks", seed=3), "strata", seed=1)
    calmer = sea.but(parts=(sea.parts[0].with_parameters(variety=0.4),))
    ship = Part(motif.but(parts=(Part(host, "strata", lies="behind"),)), size=0.4)
    for ends in ([sea, calmer], [host.but(parts=(ship,)), host]):
        morph = Morph(ends, loops=False)
        frames = [morph.at(each).draw(48, 48, 2) / 255 for each in np.linspace(0, 1, 41)]
        assert max(map(rms, frames, frames[1:])) < 0.06


def test_a_coat_shows_on_bare_ground():
    genome = cppn.with_part(lifted(plain("inks", "figure")), disc(0.8), "coat", seed=1)
    assert mask_of(genome, (1,), Raster(64, 64)).mean() > 0.8


def test_numbers_of_parts_are_whole_numbers_of_any_kind():
    genome, one = arranged("one"), np.int64(1)
    assert cppn.with_part(genome, disc(0.8), seed=one, within=0) == cppn.with_part(
        genome, disc(0.8), seed=1, within=(0,)
    )
    assert Options(part=one).path == (1,)
    assert type(Part(genome, seed=one).seed) is int
    with pytest.raises(cppn.GenomeError, match="seed"):
        Part(genome, seed=1.5)
    with pytest.raises(cppn.GenomeError, match="no parameter 'copys'"):
        Part(genome, "ring", parameters=(("copys", 0.9),))
    with pytest.raises(cppn.OptionError, match="whole numbers"):
        Options(part=0.5)


@pytest.mark.parametrize("name", ["pair", "fan", "fringe", "coat", "flock"])
def test_parts_follow_their_hosts_symmetry(name):
    mirrored, turned = (
        cppn.render(arranged(name, "figure", s), 96, 96) for s in ("mirror", "4-fold")
    )
    assert agreement(mirrored, mirrored[:, ::-1], 2) > 0.93
    assert agreement(turned, np.rot90(turned), 2) > 0.93


@pytest.mark.parametrize("name", ["one", "pair", "fan", "ring", "echo"])
@pytest.mark.parametrize("symmetry", ["none", "mirror", "p4"])
def test_any_copy_that_is_dragged_follows_the_pointer(name, symmetry):
    genome = arranged(name, "full", symmetry).but(view=View(0.1, 0, 1.2, 25))
    rows, columns = np.nonzero(mask_of(genome, (0,), Raster(40, 40)))
    places = (columns + 0.5) / 20 - 1 + 1j * ((rows + 0.5) / 20 - 1)
    for start in places[:: len(places) // 3]:
        if copy := copy_under(genome, start):
            moved = placing.dragged(genome, copy, start, start + 0.1 + 0.1j)
            step = placing.anchor_of(moved, copy) - placing.anchor_of(genome, copy)
            assert step == pytest.approx(0.1 + 0.1j, abs=0.05)


def test_with_style_restyles_all_of_it():
    genome = cppn.with_part(arranged("ring"), plain("gray"), "pair", seed=1, within=(0,))
    assert [each.mode for each in cppn.with_style(genome, "wash").family] == ["wash"] * 3


def test_a_shaded_part_is_named_when_curves_are_refused(tmp_path):
    genome = cppn.with_part(plain("inks"), plain("metal"), "strata", seed=1)
    with pytest.raises(cppn.OptionError, match="a part's metal"):
        export_picture(genome, tmp_path / "a.svg")


def test_a_moon_stays_still_over_a_sea_that_rolls():
    sea = plain("metal").but(motion=Motion((Movement("travel", 0.5),)))
    moon = Part(plain("paper", "figure"), y=-0.55, size=0.25)
    genome = plain("mist").but(parts=(moon, Part(sea, "strata", y=0.3)))
    first, later = (Loop(genome).at(time).draw(96, 96) for time in (0, 0.3))
    assert np.array_equal(first[:48], later[:48]) and agreement(first[72:], later[72:]) < 0.1


@pytest.mark.parametrize(("heading", "step"), [(0, (0, 2)), (90, (2, 0)), (180, (0, -2))])
def test_travel_goes_the_chosen_way(heading, step):
    travel = Motion((Movement("travel", 0.5, heading=heading),))
    loop = Loop(plain("gloss").but(motion=travel))
    first, later = (loop.at(time).draw(100, 100) / 255 for time in (0, 0.05))
    inner = np.s_[4:-4, 4:-4]
    assert rms(np.roll(first, step, (0, 1))[inner], later[inner]) < 0.4 * rms(first, later)


def test_copies_can_move_in_turn():
    genome, sway = arranged("fan"), Motion((Movement("sway", 1),))

    def angles(stagger):
        part = replace(
            genome.parts[0],
            genome=genome.parts[0].genome.but(motion=replace(sway, stagger=stagger)),
        )
        still, moved = (scene_of(genome.but(parts=(part,)), time).rows for time in (0.0, 0.25))
        turns = (moved.maps[:, 0, 1] + 1j * moved.maps[:, 1, 1]) / (
            still.maps[:, 0, 1] + 1j * still.maps[:, 1, 1]
        )
        return np.angle(turns)[~still.is_own]

    assert np.ptp(angles(0)) < 1e-9 < 0.3 < np.ptp(angles(1))


def test_a_shader_plays_a_sliding_pattern_with_parts_and_a_kept_area(context):
    pattern = cppn.with_motion(arranged("one", "figure", "p2"), ["drift", "sway"], 0.8)
    kept = cppn.breed([arranged("fan")], 1, seed=1, options=Options(keep=(0.2, 0.2, 0.5, 0.6)))[0]
    for genome in (pattern, kept):
        played = gl.build(context, shader(genome, seconds=4), 64, 48)
        assert agreement(played(1.3), Loop(genome).at(1.3 / 4).draw(64, 48), 3) > 0.97


def document_with(tmp_path, change):
    cppn.save(arranged("ring"), tmp_path / "a.cppn")
    document = json.loads((tmp_path / "a.cppn").read_bytes())
    change(document, document["parts"][0])
    (tmp_path / "a.cppn").write_text(json.dumps(document))
    return tmp_path / "a.cppn"


def nest(levels, **changes):
    def change(_, part):
        part.update(changes)
        for _ in range(levels):
            part["genome"]["parts"] = [json.loads(json.dumps(part))]

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _, part: part.update(arrangement="heap"), "unknown arrangement 'heap'"),
        (lambda _, part: part.update(size=0), "size"),
        (lambda _, part: part.update(x=float("nan")), "finite"),
        (lambda _, part: part.update(lies="beside"), "behind, inside or before"),
        (lambda _, part: part.update(seed=-1), "seed"),
        (lambda _, part: part.update(genome=[]), "genome"),
        (lambda _, part: part["parameters"].update(copies=2), "copies = 2.0 is out of range"),
        (lambda _, part: part["parameters"].update(sparkle=1), "no parameter 'sparkle'"),
        (lambda whole, part: whole.update(parts=[part] * (MOST_PARTS + 1)), "too many parts"),
        (nest(MOST_DEPTH, arrangement="one", parameters={}), "too deep"),
        (nest(3, arrangement="spiral", parameters={}), "too many copies"),
    ],
)
def test_a_bad_part_is_named(tmp_path, change, cause):
    with pytest.raises(cppn.FormatError, match=rf"a\.cppn: .*{cause}"):
        cppn.load(document_with(tmp_path, change))


def test_names_may_be_in_any_letter_case(tmp_path):
    def shout(_, part):
        part.update(arrangement="Ring", lies=part["lies"].upper())

    assert cppn.load(document_with(tmp_path, shout)) == arranged("ring")


def test_version_3_draws_and_plays_as_it_did(tmp_path):
    with cppn.Sketchbook(shutil.copy(STORED / "parts.cppnbook", tmp_path)) as book:
        genomes = book.current().genomes
    pictures = np.asarray(Image.open(STORED / "pictures.png")).reshape(-1, 2, 56, 56, 3)
    for genome, (still, later) in zip(genomes, pictures, strict=True):
        assert agreement(cppn.render(genome, 56, 56), still) >= 0.995
        assert agreement(Loop(genome).at(0.3).draw(56, 56), later) >= 0.995
    assert {part.arrangement for each in genomes for part in each.parts} == ARRANGEMENTS.keys()
    assert cppn.load(STORED / "garden.cppn") == genomes[-1]


def test_the_commands_combine_breed_a_part_and_write_the_nearest_shader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cppn.save(arranged("spiral"), "a.cppn")

    def run(line):
        return CliRunner().invoke(commands, line.split())

    assert json.loads(run("info a.cppn --json").output)["parts"] == ["0: spiral in inks"]
    assert "--nearest" in run("shader a.cppn -o a.fs").output and not (tmp_path / "a.fs").exists()
    assert run("shader a.cppn -o a.fs --nearest").exit_code == 0
    assert "has no part 3" in run("evolve a.cppn -o no --part 3").output
    for folder, flags in (("one", "--part 0"), ("two", "--with a.cppn")):
        assert run(f"evolve a.cppn -o {folder} --count 6 {flags}").exit_code == 0
    bred, combined = (cppn.load(tmp_path / each / "grid-1-06.cppn") for each in ("one", "two"))
    assert bred.alone == arranged("spiral").alone and bred != arranged("spiral")
    assert len(combined.parts) == 2


def test_a_small_parts_lines_are_traced_whole():
    lined = plain("lines", "figure").with_parameters(line_width=0, patches=0)
    ground = lifted(lined)
    large, small = (
        artwork_of(ground.but(parts=(Part(lined, size=size),)), Print(), Job()).layers
        for size in (0.8, 0.2)
    )
    rings = [sum(len(coat) for layer in each for coat in layer.coats) for each in (large, small)]
    assert rings[1] == pytest.approx(rings[0], rel=0.5)


def test_scenes_are_remembered_only_up_to_a_total_of_copies():
    def crowded(x):
        return plain("inks").but(parts=(Part(disc(0.8), "coat", x=x).with_parameters(fineness=1),))

    first = lower(crowded(0))
    assert lower(crowded(0)).wholes is first.wholes
    for step in range(1, REMEMBERED_BYTES // BYTES_TO_A_COPY // len(first.wholes) + 2):
        lower(crowded(step / 1000))
    assert lower(crowded(0)).wholes is not first.wholes
