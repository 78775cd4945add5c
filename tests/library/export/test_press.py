"""Bleed, marks, spot inks, CMYK and traps, as a printer's programs see them."""

import io
import threading
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pikepdf
import pytest
import tifffile
from PIL import Image, ImageCms
from scipy import ndimage

import cppn
from cppn import View
from cppn.export import Job, Print, export_picture, export_separations, proofs
from cppn.export.press import Press
from cppn.formats.artwork import Spots
from cppn.formats.pdf_colors import paints_for
from cppn.formats.pdf_file import PdfFile
from cppn.formats.profiles import PrintersProfile
from cppn.model.color import hex_to_srgb
from cppn.rendering.scene.inking import Ink, Inking
from curves import drawn, likeness
from outlines import bars
from prepress import PROCESS, plates_of, press_profile
from support import ON_WINDOWS, plain

SVG, LABEL = "{http://www.w3.org/2000/svg}", "{http://www.inkscape.org/namespaces/inkscape}label"
PALETTE = cppn.Palette.even(["#1b2a49", "#c0392b", "#f2b134", "#f7f0e0"])
CARD = Print(dpi=127, millimetres=(60, 40))  # five pixels to a millimetre
POINTS = 72 / 25.4


@cache
def picture(style="inks", seed=3, **options):
    options = cppn.Options(style=style, palette=PALETTE, **{"layout": "full", **options})
    return cppn.first_generation(1, seed=seed, options=options)[0].but(material=0)


def card(**press):
    return replace(CARD, press=Press(**press))


def pixels(path):
    return np.asarray(Image.open(path)).astype(int)


def separations(folder, genome, size, suffix):
    """By the ink's colour, how much of each pixel prints."""
    export_separations(genome, folder, size, suffix=suffix)
    width = int(size.page_in_pixels(genome).media.width)

    def read(path):
        if suffix == ".png":
            return 1 - pixels(path) / 255
        if suffix == ".svg":
            rgba = drawn(path, width) / 255
            return (1 - rgba[..., 0]) * rgba[..., 3]
        return 1 - drawn(path, width)[..., 0] / 255

    return {f"#{path.stem[-6:]}": read(path) for path in folder.iterdir()}


def test_a_jacket_has_exact_boxes_and_its_bleed_moves_nothing(tmp_path):
    genome, inches = picture(), Print(millimetres=(6.25 * 25.4, 9.25 * 25.4), dpi=30)
    export_picture(genome, tmp_path / "a.pdf", inches)
    export_picture(genome, tmp_path / "b.pdf", replace(inches, press=Press(bleed=3.175)))
    with pikepdf.open(tmp_path / "a.pdf") as plain_file, pikepdf.open(tmp_path / "b.pdf") as bled:
        assert list(plain_file.pages[0].MediaBox) == [0, 0, 450, 666]
        page = bled.pages[0]
        assert list(page.TrimBox) == [9, 9, 459, 675]
        assert list(page.BleedBox) == list(page.MediaBox) == [0, 0, 468, 684]
    trimmed, whole = drawn(tmp_path / "a.pdf", 450)[:666], drawn(tmp_path / "b.pdf", 468)[:684]
    assert (np.abs(whole[9:-9, 9:-9] - trimmed).max(axis=2) > 60).mean() < 0.001
    wider = cppn.render(
        genome.but(view=replace(genome.view, zoom=genome.view.zoom * 450 / 468)), 468, 684, 2
    )
    assert (np.abs(whole - wider).max(axis=2) > 80).mean() < 0.01


@pytest.mark.parametrize(
    ("size", "millimetres"),
    [
        (Print(1875, 2775, dpi=300), (158.75, 234.95)),
        (Print(2480, 3508, dpi=300), (210, 297)),
        (Print(960, 480), (254, 127)),
        (Print(millimetres=(100.01, 33.3), dpi=20), (100.01, 33.3)),
    ],
)
def test_real_sizes_are_not_rounded(size, millimetres):
    assert size.trimmed(plain("inks")) == pytest.approx(millimetres, abs=1e-9)


@pytest.mark.parametrize("repeat", [None, 70.0])
def test_a_bitmap_bleeds_around_the_same_pixels(tmp_path, repeat):
    genome, size = picture(symmetry="p4" if repeat else "none"), replace(CARD, repeat=repeat)
    export_picture(genome, tmp_path / "a.png", size)
    export_picture(genome, tmp_path / "b.png", replace(size, press=Press(bleed=3)))
    trimmed, whole = pixels(tmp_path / "a.png"), pixels(tmp_path / "b.png")
    assert whole.shape == (230, 330, 3)
    assert (np.abs(whole[15:-15, 15:-15] - trimmed) > 8).mean() < 0.002
    if repeat:
        assert (np.abs(whole[:, :15] - whole[:, 70:85]) > 8).mean() < 0.01


@pytest.mark.parametrize("press", [Press(bleed=3, marks=True), Press(margin=5, marks=True)])
def test_every_format_has_the_same_page(tmp_path, press):
    genome, size = picture(), replace(CARD, press=press)
    export_picture(genome, tmp_path / "a.png", size)
    ours, page = pixels(tmp_path / "a.png"), size.page_in_pixels(genome)
    is_bare = (ours == 255).all(axis=2)
    left, top, width, height = map(int, page.picture)
    assert (width, height) == ((250, 150) if press.margin else (330, 230))
    assert not is_bare[top : top + height, left : left + width].any()
    assert is_bare[top - 5 : top, left : left + width].all()
    trim = int(page.trim.left)
    assert not is_bare[10, trim] and not is_bare[trim, 10] and is_bare[10, trim + 3]
    for path in (tmp_path / "a.svg", tmp_path / "a.pdf"):
        export_picture(genome, path, size)
        theirs = drawn(path, ours.shape[1])[: len(ours)]
        if path.suffix == ".svg":
            theirs = 255 + (theirs[..., :3] - 255) * theirs[..., 3:] / 255
        is_apart = np.abs(theirs[..., :3] - ours).max(axis=2) > 100
        assert not ndimage.binary_erosion(is_apart, np.ones((2, 2))).any()  # thin lines may snap
        assert theirs[10, trim - 1 : trim + 1].min() < 220


SPOT_PICTURES = {
    "flat": picture,
    "translucent": lambda: picture("overprint").with_parameters(mixing=1),
    "mixed marks": lambda: picture("mosaic").with_parameters(blend=1).but(view=View(zoom=4)),
    "parts": lambda: cppn.with_part(
        picture("brush").but(view=View(zoom=2)), picture("inks", 4, layout="figure"), "ring", seed=1
    ),
}


@pytest.mark.parametrize(
    ("name", "transparent"),
    [*((name, False) for name in SPOT_PICTURES), ("flat", True)],
)
def test_ghostscript_gives_one_plate_for_each_spot_ink(tmp_path, name, transparent):
    genome = SPOT_PICTURES[name]()
    size = replace(card(inks="spot", marks=True), transparent=transparent)
    export_picture(genome, tmp_path / "a.pdf", size)
    theirs = {name[-7:]: plate for name, plate in plates_of(tmp_path / "a.pdf", 127, 4).items()}
    ours = separations(tmp_path / "inks", genome, size, ".png")
    assert set(theirs) == set(ours) and len(ours) >= 2
    for color, plate in theirs.items():
        assert (np.abs(plate - ours[color]) > 0.4).mean() < 0.01
        assert plate[10, 44:46].any()  # a crop mark
    if not transparent:
        seen, wanted = (
            drawn(tmp_path / "a.pdf", 390)[45:245, 45:345],
            cppn.render(genome, 300, 200, 2),
        )
        assert np.median(np.abs(seen - wanted).max(axis=2)) < 12


def test_an_inks_name_is_its_plates_and_its_layers_and_stays_text(tmp_path):
    genome, odd = picture(), 'Rosé (<a> & "b") \\'
    size = card(inks="spot", names={"#C0392B": "PANTONE 186 C", 1: odd})
    export_picture(genome, tmp_path / "a.pdf", size)
    assert "PANTONE 186 C" in plates_of(tmp_path / "a.pdf", 30)
    with pikepdf.open(tmp_path / "a.pdf") as file:
        assert f"1 {odd} #1b2a49" in [str(each.Name) for each in file.Root.OCProperties.OCGs]
        assert f"/{odd}" in [str(each[1]) for each in file.pages[0].Resources.ColorSpace.values()]
    export_separations(genome, tmp_path / "inks", size, suffix=".svg")
    files = {ElementTree.parse(p).getroot()[0].get(LABEL): p for p in (tmp_path / "inks").iterdir()}
    assert f"1 {odd} #1b2a49" in files
    assert files["2 PANTONE 186 C #c0392b"].name == "ink-2-pantone-186-c-c0392b.svg"


def test_a_separation_prints_on_one_plate(tmp_path):
    genome = picture("pebbles").but(view=View(zoom=6))
    export_separations(genome, tmp_path, card(marks=True), suffix=".pdf")
    for path in tmp_path.iterdir():
        (name,) = plates_of(path, 40)
        assert name.endswith(path.stem[-6:])


@pytest.mark.parametrize(
    ("style", "suffixes"), [("inks", (".png", ".svg", ".pdf")), ("ribbons", (".png",))]
)
def test_a_trap_is_as_wide_in_every_format(tmp_path, style, suffixes):
    genome = picture(style).but(view=View(0.3, 0.2, 4))
    bare = separations(tmp_path / "bare", genome, CARD, ".png")
    assert (np.abs(sum(bare.values()) - 1) > 0.02).mean() < 0.001
    size = card(trap=0.5, inks="spot")
    found = {s: separations(tmp_path / s[1:], genome, size, s) for s in suffixes}
    export_picture(genome, tmp_path / "a.pdf", size)
    found["spot"] = {n[-7:]: p for n, p in plates_of(tmp_path / "a.pdf", 127, 4).items()}
    # The truth, by distances on a picture four times finer.
    fine = replace(CARD, dpi=4 * 127, content="indexed")
    export_picture(genome, tmp_path / "fine.png", fine)
    colors = np.asarray(Image.open(tmp_path / "fine.png").convert("RGB"))
    darker = np.zeros(colors.shape[:2], bool)
    for color in (each for each in PALETTE.colors if each in bare):
        own = (colors == list(bytes.fromhex(color[1:]))).all(axis=2)
        trapped = own | darker & (ndimage.distance_transform_edt(~own) <= 0.5 * 20)
        wanted = trapped.reshape(200, 4, 300, 4).mean(axis=(1, 3))
        added, darker = (trapped & ~own).mean(), darker | own
        for kind, plates in found.items():
            plate = plates[color][:200]
            if kind != "spot":  # whose every shape is a dot fatter
                assert abs(plate.mean() - wanted.mean()) < 0.1 * added + 0.004, (kind, color)
            assert (np.abs(plate - wanted)[3:-3, 3:-3] > 0.6).mean() < 0.002, (kind, color)
    assert added > 0.005


def as_cmyk(rgb):
    image = Image.fromarray(np.asarray(rgb, np.uint8))
    return np.asarray(
        ImageCms.profileToProfile(
            image,
            ImageCms.createProfile("sRGB"),
            str(press_profile()),
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            "CMYK",
            flags=ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOOPTIMIZE,
        )
    ).astype(int)


@pytest.mark.parametrize("style", ["overprint", "ribbons", "neon"])
def test_curves_and_pixels_are_the_same_cmyk_by_the_printers_profile(tmp_path, style):
    genome = picture(style).but(view=View(zoom=3))
    genome = genome.with_parameters(mixing=1) if style == "overprint" else genome
    size = card(inks="cmyk", profile=press_profile())
    for name in ("a.pdf", "a.tif", "a.jpg"):
        export_picture(genome, tmp_path / name, size)
    plates, wanted = (
        plates_of(tmp_path / "a.pdf", 127),
        as_cmyk(cppn.render(genome, 300, 200, None)),
    )
    assert set(plates) == set(PROCESS)
    printed = 255 * np.dstack([plates[name] for name in PROCESS])
    for found in (printed, tifffile.imread(tmp_path / "a.tif"), pixels(tmp_path / "a.jpg")):
        assert np.percentile(np.abs(found - wanted).max(axis=2), 70) <= 4
    profile = press_profile().read_bytes()
    for name in ("a.tif", "a.jpg"):
        with Image.open(tmp_path / name) as image:
            assert (image.mode, image.info["icc_profile"]) == ("CMYK", profile)
    with pikepdf.open(tmp_path / "a.pdf") as file:
        assert file.Root.OutputIntents[0].DestOutputProfile.read_bytes() == profile


def test_process_plates_leave_a_clear_ground_bare_and_take_a_trap(tmp_path):
    genome = picture(seed=4, layout="figure")
    size = replace(card(inks="cmyk", profile=press_profile(), trap=0.5), transparent=True)
    export_picture(genome, tmp_path / "a.tif", size)
    export_picture(genome, tmp_path / "a.pdf", size)
    export_picture(genome, tmp_path / "b.tif", replace(size, press=replace(size.press, trap=0)))
    export_separations(genome, tmp_path / "inks", size, suffix=".pdf")
    trapped, bare = pixels(tmp_path / "a.tif"), pixels(tmp_path / "b.tif")
    assert not trapped[0, 0].any() and (trapped >= bare).all()
    curves, is_trap = plates_of(tmp_path / "a.pdf", 127, 4), (trapped > bare + 15).any(axis=2)
    assert is_trap.sum() > 100
    for channel, name in enumerate(PROCESS):
        ((own, plate),) = plates_of(tmp_path / "inks" / f"{name.lower()}.pdf", 127).items()
        assert own == name and np.abs(255 * plate - trapped[..., channel]).mean() < 1
        assert np.median(np.abs(255 * curves[name] - trapped[..., channel])[is_trap]) < 8


@pytest.mark.parametrize(
    ("name", "press", "cause"),
    [
        ("a.pdf", Press(inks="cmyk"), "needs your printer's ICC profile"),
        ("a.png", Press(inks="spot"), "need PDF"),
        ("a.png", Press(trap=0.2), "no plates to trap"),
        ("a.pdf", Press(margin=20), "leaves no room"),
        ("a.pdf", Press(bleed=-1), "a bleed"),
        ("a.pdf", Press(bleed=float("nan")), "a bleed"),
        ("a.pdf", Press(names={1: "Red", 2: "Red"}), "two inks are named"),
        ("a.pdf", Press(names={1: "All"}), "cannot be named"),
        ("a.pdf", Press(names={"red": "Red"}), "neither"),
    ],
)
def test_what_a_press_cannot_take_is_refused(tmp_path, name, press, cause):
    with pytest.raises(cppn.OptionError, match=cause):
        export_picture(picture(), tmp_path / name, replace(CARD, press=press))
    assert not list(tmp_path.iterdir())


def test_a_wrong_profile_is_refused_by_name(tmp_path):
    screen = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    whole = press_profile().read_bytes()
    title = PrintersProfile.load(press_profile()).title.encode()
    cases = [(b"", "not an ICC"), (screen, "not for CMYK"), (whole[:600], "damaged")]
    if not ON_WINDOWS:  # where any bytes make a title
        cases.append((whole.replace(title, b"\xff" * len(title)), "damaged"))
    for data, cause in cases:
        (tmp_path / "p.icc").write_bytes(data)
        with pytest.raises(cppn.FormatError, match=rf"p\.icc.*{cause}"):
            export_picture(
                picture(), tmp_path / "a.tif", card(inks="cmyk", profile=tmp_path / "p.icc")
            )
    assert [each.name for each in tmp_path.iterdir()] == ["p.icc"]


def test_proofs_show_the_sheet_its_plates_and_the_printers_colours():
    genome, size = picture(), card(bleed=3, marks=True, names={2: "Red"})
    sheet, plates = proofs.proof(genome, size, 400), proofs.plates(genome, size, 400)
    assert sheet.shape == (300, 400, 4) and (sheet[0, 0] == 255).all()
    assert {each.ink for each in plates} <= set(proofs.inks_of(genome, size))
    assert "Red" in [each.ink.name for each in plates]
    assert sum(each.coverage for each in plates) == pytest.approx(1, abs=0.01)
    green = cppn.with_palette(genome, cppn.Palette.even(["#00ff00", "#00fe00"]))
    dulled = proofs.proof(green, card(inks="cmyk", profile=press_profile()), 60)
    assert 150 < dulled[20, 30, 1] < 210


def test_paper_as_curves_is_as_its_proof_shows(tmp_path):
    genome = picture("paper").but(material=0.8)
    export_picture(genome, tmp_path / "a.svg", CARD)
    shown = proofs.proof(genome, CARD, 300, as_curves=True)
    assert min(likeness(drawn(tmp_path / "a.svg", 300), shown[..., :3])) > 0.98
    assert len(np.unique(shown.reshape(-1, 4), axis=0)) < 1000


def test_paper_prints_as_tints_of_its_palette_on_the_same_plates_in_any_file(tmp_path):
    genome, size = picture("paper"), card(inks="spot", trap=0.2)
    export_picture(genome, tmp_path / "a.pdf", size)
    wanted = proofs.proof(genome, CARD, 300, as_curves=True)[..., :3]
    spots = {name[-7:]: own for name, own in plates_of(tmp_path / "a.pdf", 127, 3).items()}
    films = [separations(tmp_path / kind, genome, size, f".{kind}") for kind in ("png", "svg")]
    for plates in (spots, *films):
        assert set(plates) <= set(PALETTE.colors)
        inked = [1 - own[:200, :300, None] * (1 - hex_to_srgb([c])) for c, own in plates.items()]
        assert np.abs(255 * np.prod(inked, axis=0) - wanted).mean() < 8
        assert all(np.abs(own - films[0][c]).mean() < 0.01 for c, own in plates.items())
    assert {ink.color for ink in proofs.inks_of(genome, size)} == set(PALETTE.colors)


@pytest.mark.parametrize("transparent", [False, True])
def test_a_sheet_in_the_colour_of_an_ink_shares_its_layer(tmp_path, transparent):
    two = cppn.Palette.even(["#000000", "#ffffff"])
    genome = cppn.with_title(picture("paper").but(palette=two), bars(3), seed=1)
    colors = Inking(genome).colors
    assert len(set(colors)) < len(colors)
    size = replace(CARD, transparent=transparent)
    export_picture(genome, tmp_path / "a.svg", size)
    layers = ElementTree.parse(tmp_path / "a.svg").iter(f"{SVG}g")
    fills = [each.get("fill") for each in layers if each.get(LABEL)]
    assert len(fills) == len(set(fills)) > 3
    shown = proofs.proof(genome, size, 300, as_curves=True).astype(int)
    assert np.abs(drawn(tmp_path / "a.svg", 300)[..., 3] - shown[..., 3]).mean() < 1


@pytest.mark.parametrize("style", ["inks", "neon"])
def test_a_cancelled_print_leaves_nothing_and_progress_only_rises(tmp_path, style):
    cancel, shares = threading.Event(), []
    size = card(inks="cmyk", profile=press_profile(), trap=0.2 if style == "inks" else 0)
    job = Job(
        progress=lambda done: (shares.append(done), done > 0.7 and cancel.set()), cancel=cancel
    )
    with pytest.raises(cppn.Cancelled):
        export_picture(picture(style), tmp_path / "a.pdf", size, job=job)
    assert shares == sorted(shares) and not list(tmp_path.iterdir())


def test_two_sheets_of_paper_cannot_have_one_name(tmp_path):
    genome = plain("paper")
    sheets = [ink for ink in Inking(genome).inks if ink.role == "Sheet"]
    press = Press(inks="spot", names={ink.number: "Blue" for ink in sheets[:2]})
    with pytest.raises(cppn.OptionError, match="two inks are named"):
        export_picture(genome, tmp_path / "a.pdf", Print(64, press=press))


def test_a_colour_that_comes_twice_is_one_spot_ink():
    inks = [Ink(1, "#000000", "Ink", "Night"), Ink(7, "#000000", "Sheet", "Night")]
    paints = paints_for(PdfFile(io.BytesIO(), None), Spots(inks))
    first, second = (paints.solid(ink.label, ink.color) for ink in inks)
    assert first == second == paints.on_every_plate() == paints.of(np.array([[0, 1, 99]]))[0]
