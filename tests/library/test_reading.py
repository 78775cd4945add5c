import base64

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

import cppn
import drawings
import photographs
from cppn.sketching import read_sketch
from cppn.sketching.sketch import coverage
from cppn.workspace.opening import open_files
from drawings import dark, overlap, png
from photographs import shown, true_share
from support import SHARED, needs_shared

TRIANGLE = '<path fill="#c0392b" d="M12 2 22 21H2z"/>'


def sheet(ground="white", size=(480, 360), mode="RGB"):
    image = Image.new(mode, size, ground)
    return image, ImageDraw.Draw(image)


def mask_of(sketch, size):
    return np.any(list(shown(sketch, size).values()), axis=0)


def islands_and_holes(sketch):
    mask = mask_of(sketch, (round(600 * sketch.aspect), 600))
    return ndimage.label(mask)[1], ndimage.label(np.pad(~mask, 1, constant_values=True))[1] - 1


def colors_of(sketch):
    return [each.color for each in sketch.shapes]


def svg(body, start="", root='xmlns="http://www.w3.org/2000/svg"'):
    return f'{start}<svg {root} viewBox="0 0 24 24">{body}</svg>'.encode()


@pytest.mark.parametrize(
    ("make", "seeds", "least"),
    [
        (photographs.photographed, (0, 1, 12, 32, 36, 38, 40, 105), 0.98),
        (photographs.artwork, (0, 2, 14, 57), 0.98),
        (photographs.lettered, (0, 1, 2), 0.95),
    ],
)
def test_drawings_as_people_bring_them_are_read_truly(make, seeds, least):
    for made in map(make, seeds):
        sketch = read_sketch(made.data)
        assert true_share(made, sketch) > least, made.label
        assert len(set(colors_of(sketch))) == len(made.shapes), made.label


@needs_shared
@pytest.mark.parametrize(
    ("name", "islands", "holes", "is_filled_in"),
    [
        ("paper-on-table.jpg", 1, 1, True),
        ("shadow-on-paper.jpg", 1, 0, True),
        ("paper-on-desk.jpg", 1, 0, True),
        ("scan-with-white-border.png", 1, 1, True),
        ("ruled-paper.jpg", 1, 1, True),
        ("squared-paper.jpg", 1, 0, True),
        ("shape-at-the-edge.png", 1, 0, False),
        ("thin-lettering.png", 4, 4, False),
    ],
)
def test_the_shared_drawings_are_one_figure(name, islands, holes, is_filled_in):
    sketch = read_sketch(SHARED / "faults" / name)
    assert (sketch.kind, len(sketch.shapes), sketch.is_filled_in) == ("figure", 1, is_filled_in)
    assert islands_and_holes(sketch) == (islands, holes)


@needs_shared
@pytest.mark.parametrize("name", ["thin-lettering.png", "marker-flower.png"])
def test_shared_lines_keep_their_true_weight(name):
    image = Image.open(SHARED / "faults" / name)
    assert overlap(mask_of(read_sketch(SHARED / "faults" / name), image.size), dark(image)) > 0.96


def test_a_polygon_comes_back_as_its_corners():
    image, pen = sheet()
    corners = np.array([100 + 300j, 130 + 60j, 300 + 50j, 380 + 310j])
    pen.polygon(corners.view(float).tolist(), "black")
    ((outline, _),) = read_sketch(png(image)).shapes
    (curves,) = outline.curves
    found = 180 * curves[:, 0] + (239.5 + 179.5j)
    assert len(curves) == 4 and np.abs(found[:, None] - corners).min(axis=0).max() < 1


def test_a_gap_is_closed_but_parts_that_lie_close_stay_apart():
    image, pen = sheet()
    pen.line([(60, 170), (60, 40), (420, 40), (420, 170), (72, 170)], "black", 3)
    pen.rectangle((60, 180, 420, 320), None, "black", 3)
    pen.rectangle((200, 80, 260, 130), None, "black", 3)
    sketch = read_sketch(png(image))
    assert sketch.is_filled_in and islands_and_holes(sketch) == (2, 1)


def test_lines_that_touch_an_outline_are_grooves_that_leave_its_edge_whole():
    image, pen = sheet(size=(640, 480))
    for box in ((60, 40, 420, 320), (280, 180, 360, 320), (100, 100, 220, 200)):
        pen.rectangle(box, None, "black", 3)
    pen.line((160, 100, 160, 200), "black", 3)
    pen.circle((130, 150), 8, "black")
    sketch = read_sketch(png(image))
    mask = mask_of(sketch, image.size)
    assert not mask[181, 285:355].any() and not mask[185:305, 281].any()
    assert mask[190:320, 290:350].all() and mask[318, 62:418].all()
    assert mask[90:210, 160].all() and mask[150, 130]
    assert islands_and_holes(sketch) == (2, 3)


def test_a_line_across_a_figure_takes_little_from_it():
    lines, solid = sheet(size=(800, 600)), sheet(size=(800, 600))
    for (_, pen), fill in ((lines, None), (solid, "black")):
        pen.ellipse((100, 150, 550, 450), fill, "black", 10)
        pen.polygon([(450, 300), (720, 150), (720, 450)], fill, "black", 10)
    sketch = read_sketch(png(lines[0]))
    assert not mask_of(sketch, (800, 600))[300, 545]
    assert overlap(mask_of(sketch, (800, 600)), dark(solid[0])) > 0.98


@pytest.mark.parametrize("softness", [4, 20])
def test_colours_are_read_with_the_light_divided_out(softness):
    inks = ["#146356", "#f3a712", "#c0392b", "#27346e", "#16161a"]
    image, pen = sheet(size=(800, 600))
    pen.circle((400, 300), 230, inks[0])
    pen.polygon([(240, 420), (400, 110), (560, 420)], inks[1])
    pen.rectangle((370, 320, 430, 400), inks[2])
    pen.rectangle((40, 60, 160, 520), inks[3])
    pen.rectangle((660, 60, 760, 520), inks[4])
    y, x = np.mgrid[:600, :800]
    light = 0.85 - x / 4000 - 0.25 / (1 + np.exp((380 - y - x / 5) / softness))
    photo = np.asarray(image) * light[..., None] * (1, 0.96, 0.86)
    photo += np.random.default_rng(0).normal(0, 3, photo.shape)
    sketch = read_sketch(png(Image.fromarray(np.uint8(photo.clip(0, 255)))))
    assert sketch.ground == "#ffffff" and len(sketch.shapes) == len(inks)
    assert (np.abs(sketch.picture(800)[..., :3] - np.int16(image)).max(axis=2) < 16).mean() > 0.98


@pytest.mark.parametrize(
    ("swell", "towers", "foot"), [(0, [200], 300), (35, [200], 330), (35, [50, 150, 270, 390], 360)]
)
def test_a_horizon_carries_straight_on_behind_towers(swell, towers, foot):
    image, pen = sheet("#f2e3c0")
    x = np.arange(481)
    pen.polygon([*zip(x, 220 + swell * np.sin(x / 80), strict=True), (480, 360), (0, 360)], "navy")
    sea = dark(image)
    for left in towers:
        pen.rectangle((left, 60, left + 30, foot), "red")
    outline, color = read_sketch(png(image)).shapes[0]
    wrong = (np.asarray(coverage(outline, *image.size)) > 127) != sea
    assert color == "#000080" and not ndimage.binary_erosion(wrong, np.ones((3, 1))).any()


def test_a_scene_has_no_seams_and_runs_on_past_the_frame():
    sea, sky, island, sun = drawings.BLOCKS
    sketch = read_sketch(png(drawings.seascape()))
    assert (sketch.kind, sketch.ground, sketch.other_kinds) == ("scene", sky, ("figure",))
    masks = {color: np.asarray(coverage(each, 960, 120)) > 127 for each, color in sketch.shapes}
    assert set(masks) == {sea, island, sun} and masks[sea][-30:].all()
    assert (masks[sea] & masks[island]).sum() > 100


def test_what_stands_in_another_colour_lies_before_it_though_it_is_larger():
    image, pen = sheet()
    pen.ellipse((150, 250, 330, 340), "#1f8a80")
    pen.rectangle((195, 20, 285, 295), "#d63a3f")
    assert colors_of(read_sketch(png(image))) == ["#1f8a80", "#d63a3f"]


def test_a_figure_that_is_cut_off_runs_on_but_one_that_is_cropped_tightly_does_not():
    image, pen = sheet()
    pen.ellipse((60, 150, 420, 600), "black")
    bust = read_sketch(png(image))
    assert bust.kind == "figure" and bust.shapes[0].outline.half_size.imag > 4
    word = drawings.word("HELL")
    tight = read_sketch(png(word.crop(ImageOps.invert(word).getbbox())))
    assert abs(tight.shapes[0].outline.half_size - complex(tight.aspect, 1)) < 0.02


def test_things_that_lie_apart_are_a_shape_each_but_a_word_is_one():
    image, pen = sheet()
    pen.circle((100, 100), 60, "black")
    pen.rectangle((300, 220, 440, 330), "black")
    assert len(read_sketch(png(image)).shapes) == 2
    assert len(read_sketch(png(drawings.word("I O"))).shapes) == 1


def test_a_pale_colour_or_a_white_square_is_not_taken_for_paper():
    image, pen = sheet()
    pen.ellipse((10, 10, 470, 350), "#fff3c0")
    pen.circle((240, 180), 40, "black")
    assert colors_of(read_sketch(png(image))) == ["#fff3c0", "#000000"]
    image, pen = sheet("#27346e")
    pen.rectangle((150, 90, 330, 270), "white")
    pen.circle((240, 180), 40, "red")
    assert colors_of(read_sketch(png(image))) == ["#ffffff", "#ff0000"]


def test_stripes_that_were_drawn_are_not_rules():
    image, pen = sheet()
    for x in range(20, 470, 40):
        pen.rectangle((x, 0, x + 3, 360), "black")
    assert overlap(mask_of(read_sketch(png(image)), image.size), dark(image)) > 0.95


def test_a_long_banner_is_trimmed_to_its_word_but_a_long_scene_is_refused():
    banner = ImageOps.expand(drawings.word("Owl").resize((360, 150)), (700, 0), 255)
    sketch = read_sketch(png(banner))
    assert 1.5 < sketch.aspect < 2.5 and sketch.shapes[0].outline.half_size.imag > 0.55
    with pytest.raises(cppn.FormatError, match="8:1"):
        read_sketch(png(drawings.seascape().resize((900, 100), Image.Resampling.NEAREST)))


@pytest.mark.parametrize("kind", ["figure", "scene", "photo"])
def test_a_kind_overrides_the_guess(kind):
    sketch = read_sketch(png(drawings.seascape()), kind)
    assert sketch.kind == kind and kind not in sketch.other_kinds and sketch.other_kinds
    assert sketch.picture(90).shape == (60, 90, 4)


def test_a_picture_of_soft_tones_is_a_photo():
    rng = np.random.default_rng(1)
    tones = np.dstack([photographs.clouds(rng, (300, 200), (12, 8)) for _ in range(3)])
    sketch = read_sketch(png(Image.fromarray(np.uint8((128 + 45 * tones).clip(0, 255)))))
    assert (sketch.kind, sketch.shapes, sketch.tone.shape) == ("photo", (), (213, 320))


@pytest.mark.parametrize(
    "text",
    [
        svg(TRIANGLE, root=""),
        svg(TRIANGLE, "\ufeff<?xml version='1.0'?>\r\n<!-- An editor -->\r\n"),
        svg(TRIANGLE, '<!DOCTYPE svg [<!ENTITY n "http://www.w3.org/2000/svg">]>', 'xmlns="&n;"'),
        svg(TRIANGLE).decode().encode("utf-16"),
        svg(f'<defs><g id="a">{TRIANGLE}</g></defs><use href="#a"/>'),
    ],
)
def test_an_svg_as_editors_save_it_is_read(text):
    sketch = read_sketch(text)
    assert colors_of(sketch) == ["#c0392b"] and len(sketch.shapes[0].outline.curves[0]) == 3


def test_an_svg_draws_the_picture_in_it_but_no_other_file(tmp_path):
    Image.new("RGB", (8, 8), "blue").save(other := tmp_path / "other.png")
    inside = f"data:image/png;base64,{base64.b64encode(other.read_bytes()).decode()}"
    for address, count in ((inside, 2), (other, 1), (other.as_uri(), 1)):
        image = f'<image href="{address}" width="5" height="5" x="1" y="1"/>'
        assert len(read_sketch(svg(TRIANGLE + image)).shapes) == count
    with pytest.raises(cppn.FormatError, match="other files"):
        read_sketch(svg("&a;", f'<!DOCTYPE svg [<!ENTITY a SYSTEM "{other.as_uri()}">]>'))


def test_an_svg_that_multiplies_itself_or_is_cut_short_is_refused():
    uses = [f'<use href="#a{n}"/>' * 9 for n in range(9)]
    copies = "".join(f'<g id="a{n}">{each}</g>' for n, each in enumerate(uses, 1))
    with pytest.raises(cppn.FormatError, match="too intricate"):
        read_sketch(svg(f'<g id="a0">{TRIANGLE}</g>{copies}'))
    tiles = [f'<rect width="9" height="9" fill="url(#a{n})"/>' * 9 for n in range(10)]
    patterns = "".join(f'<pattern id="a{n}">{each}</pattern>' for n, each in enumerate(tiles, 1))
    with pytest.raises(cppn.FormatError, match="too intricate"):
        read_sketch(svg(patterns + tiles[-1]))
    with pytest.raises(cppn.FormatError, match="damaged"):
        read_sketch(svg(TRIANGLE)[:-9])


def test_an_svg_with_no_genome_opens_as_a_picture(tmp_path):
    (path := tmp_path / "icon.svg").write_bytes(svg(TRIANGLE))
    assert open_files([path]).photos == [path]


def filled(image):
    (shape,) = read_sketch(png(image)).shapes
    return np.asarray(coverage(shape.outline, *image.size)) > 127


@pytest.mark.parametrize(
    "image",
    [
        drawings.bird("white", "black"),
        drawings.bird("white", (255, 255, 255, 0), "RGBA"),
        drawings.bird("#f4d040", "#e8f0ff"),
        drawings.bird().convert("P"),
        drawings.bird().convert("1", dither=None),
    ],
)
def test_a_shape_is_the_same_in_any_ink_on_any_ground(image):
    assert overlap(filled(image), dark(drawings.bird())) > 0.98


def test_a_pen_outline_with_a_gap_on_shaded_paper_is_filled_in():
    assert overlap(filled(drawings.house_in_pen()), dark(drawings.house_in_pen(filled=True))) > 0.95


def test_a_large_spot_inside_an_outline_is_a_hole_in_it():
    image = Image.new("L", (900, 900), 255)
    ImageDraw.Draw(image).ellipse((100, 200, 800, 700), outline=0, width=14)
    ImageDraw.Draw(image).circle((450, 450), 120, 0)
    assert filled(image)[450, 200] and not filled(image)[450, 450]


def test_a_sheet_is_still_a_sheet_with_part_of_it_clear():
    framed = ImageOps.expand(drawings.bird().convert("RGBA"), (48, 36), 0)
    assert overlap(filled(framed), dark(ImageOps.expand(drawings.bird(), (48, 36), "white"))) > 0.97
    holed = Image.new("RGBA", (200, 200), "red")
    ImageDraw.Draw(holed).circle((100, 100), 34, (0, 0, 0, 0))
    assert filled(holed).mean() == pytest.approx(0.91, abs=0.01)


@needs_shared
def test_the_shared_sketches_are_read_for_what_they_are():
    found = {path.name[:3]: read_sketch(path) for path in SHARED.glob("sketches/*")}
    assert [len(found[name].shapes) for name in ("cat", "hea", "fis", "lan")] == [1, 1, 1, 3]
    assert found["fis"].is_filled_in and found["lan"].kind == "scene"
