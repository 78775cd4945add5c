import colorsys
import io
import json
import random
import struct
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageCms

import cppn
from cppn import palettes
from cppn.formats import swatches
from cppn.model.color import hex_to_srgb, srgb_to_lab
from cppn.workspace.opening import open_files
from support import SHARED, needs_shared

FIVE = ["#1b2a49", "#c0392b", "#2e8b57", "#f2b134", "#f7f0e0"]
SIXTEEN = [
    *FIVE, "#7b4fa0", "#3aa6d8", "#e88aa8", "#6b4423", "#9aa0a6", "#0f5c5c", "#ff7a1a", "#a8d848",
    "#50203a", "#2850c8", "#80e8d0",
]  # fmt: skip
# Percentages of ink, and what a SWOP press's profile makes of them.
PRESS = {
    (100, 0, 90, 0): "#00a65d",
    (84, 0, 16, 0): "#00b5d4",
    (0, 0, 0, 0): "#ffffff",
    (100, 0, 0, 0): "#00aeef",
    (0, 100, 0, 0): "#ec008c",
    (0, 0, 100, 0): "#fff200",
    (0, 0, 0, 100): "#231f20",
    (0, 0, 0, 50): "#949698",
    (0, 0, 0, 10): "#e6e7e8",
    (0, 100, 100, 0): "#ed1c24",
    (100, 100, 0, 0): "#2e3092",
    (0, 50, 100, 0): "#f7941d",
    (50, 0, 100, 0): "#8dc73f",
    (85, 10, 100, 10): "#009344",
    (70, 15, 0, 0): "#28aae2",
    (100, 95, 5, 0): "#2a3990",
    (35, 100, 35, 10): "#9e1e63",
    (25, 25, 40, 0): "#c2b59b",
    (40, 65, 90, 35): "#754c29",
    (15, 100, 90, 10): "#be1e2d",
    (0, 20, 25, 0): "#fdd2b8",
    (60, 40, 40, 100): "#000000",
}


def levels(color):
    return bytes.fromhex(color[1:])


def zipped(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def procreate(colors, wrap=lambda palette: [palette]):
    keys = ("hue", "saturation", "brightness")
    listed = [dict(zip(keys, colorsys.rgb_to_hsv(*c), strict=True)) for c in hex_to_srgb(colors)]
    return zipped({"Swatches.json": json.dumps(wrap({"swatches": [None, *listed, None]}))})


def krita(tags, more=()):
    """Listed backwards, since it is their positions that count."""
    entries = [
        f'<ColorSetEntry>{tag}<Position row="{i // 2}" column="{i % 2}"/></ColorSetEntry>'
        for i, tag in enumerate(tags)
    ]
    text = f"<ColorSet><Group>{entries[-1]}</Group>{''.join(entries[-2::-1])}</ColorSet>"
    return zipped({"mimetype": "krita/x-colorset", "colorset.xml": text, **dict(more)})


def act(colors, filler=b"\0"):
    return b"".join(map(levels, colors)).ljust(768, filler)


def rows(colors):
    return "".join("{} {} {}\r\n".format(*levels(color)) for color in colors)


def paint_net(colors):
    codes = "".join(f"FF{color[1:].upper()}\r\n" for color in colors)
    return f";paint.net Palette File\r\n;Description: 1bad5, #abc\r\n{codes}"


def riff(colors):
    entries = b"".join(levels(color) + b"\0" for color in colors)
    sizes = len(entries) + 16, b"PAL data", len(entries) + 4, 0x300, len(colors)
    return b"RIFF" + struct.pack("<I8sIHH", *sizes) + entries


FILES = {
    "swatches": procreate(FIVE),
    "newer swatches": procreate(FIVE, wrap=dict),
    "kpl": krita(['<sRGB r="{}" g="{}" b="{}"/>'.format(*c) for c in hex_to_srgb(FIVE)]),
    "act": act(FIVE),
    "act, filled with white": act(FIVE, b"\xff"),
    "act, counted": act(SIXTEEN) + struct.pack(">Hh", 5, -1),
    "act, with a clear entry": act(["#ff00ff", *FIVE]) + struct.pack(">Hh", 6, 0),
    "paint.net": paint_net(FIVE).encode("utf-8-sig"),
    "paint.net, filled": paint_net(FIVE + 91 * ["#ffffff"]).encode("utf-16"),
    "alpha last": "\n".join(f"{color[1:]}ff" for color in FIVE).encode(),
    "jasc of 16": f"JASC-PAL\r\n0100\r\n16\r\n{rows(FIVE + 11 * ['#000000'])}".encode(),
    "map of 256": rows(FIVE + 251 * ["#000000"]).encode(),
    "riff": riff(FIVE + 251 * FIVE[-1:]),
    "text as long as a table": rows(FIVE).encode().ljust(768),
}


@pytest.fixture
def loaded(tmp_path):
    def load(data):
        (tmp_path / "a").write_bytes(data)
        return palettes.load(tmp_path / "a").colors

    return load


@pytest.mark.parametrize("kind", FILES)
def test_each_kind_opens_by_what_it_holds(tmp_path, loaded, kind):
    assert loaded(FILES[kind]) == FIVE
    assert [each.colors for each in open_files([tmp_path / "a"]).palettes] == [FIVE]


@pytest.mark.parametrize("first", ["#3c2010", "#000102", "#000200", "#7b2020", "#fffe00"])
def test_a_table_may_begin_like_another_kind_of_file(tmp_path, loaded, first):
    assert loaded(act([first, *FIVE])) == [first, *FIVE]
    assert open_files([tmp_path / "a"]).palettes


def test_a_black_that_was_meant_stays(loaded):
    colors = [*FIVE, "#000000", "#000000"]
    assert loaded(act(colors) + struct.pack(">Hh", 7, -1)) == colors
    assert loaded(rows(colors).encode()) == colors
    assert loaded(f"JASC-PAL\n0100\n6\n{rows(colors[:6])}".encode()) == colors[:6]
    assert loaded(act(["#ffffff"])) == ["#ffffff", "#000000"]


def test_kritas_colour_models_and_profiles(loaded):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    listing = '<Profiles><Profile name="Exchanged" filename="X.icc"/></Profiles>'
    wanted = {
        '<RGB space="Exchanged" r="1" g="0" b="0"/>': "#0000ff",
        '<RGB space="sRGB-elle-V2-g10.icc" r="0,2159" g="0.001" b="4"/>': "#8003ff",
        '<Lab L="54.29" a="80.81" b="69.89"/>': "#ff0000",
        '<Lab L="1" a="0.50196" b="0.50196"/>': "#ffffff",
        '<XYZ x="0.20817" y="0.2159" z="0.17816"/>': "#808080",
        '<Gray g="0.2"/>': "#333333",
    }
    assert loaded(krita(wanted, {"profiles.xml": listing, "X.icc": profile})) == [*wanted.values()]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FILES["kpl"][:200], "zip is damaged"),
        (zipped({"Swatches.json": '{"swatches": [{"hue": 1}]}'}), "swatch file is damaged"),
        (zipped({"colorset.xml": " " * 2**25}), "over 16 MB"),
        (krita(['<YCbCr Y="1"/>']), "not RGB"),
        (zipped({"a.txt": "#112233 #445566", "b.txt": ""}), "Picbreeder"),
        (FILES["riff"][:100], "cut short"),
        (FILES["act"][:500] + b"\1", "nor one of these palettes"),
    ],
    ids=range(7),
)
def test_a_refusal_gives_the_true_cause(tmp_path, data, cause):
    (tmp_path / "a").write_bytes(data)
    assert cause in open_files([tmp_path / "a"]).report


@pytest.mark.parametrize("kind", ["kpl", "swatches", "riff"])
def test_a_palette_given_as_a_picture_is_called_a_palette(tmp_path, kind):
    (tmp_path / "a").write_bytes(FILES[kind])
    with pytest.raises(cppn.FormatError, match="it is a palette"):
        cppn.load(tmp_path / "a")


@pytest.mark.parametrize("kind", ["kpl", "swatches"])
def test_damaged_archives_are_read_or_refused(loaded, kind):
    rng, refused = random.Random(kind), 0
    with zipfile.ZipFile(io.BytesIO(FILES[kind])) as archive:
        name = archive.namelist()[-1]
        inside = archive.read(name)
    for trial in range(300):
        data = bytearray(inside if trial % 2 else FILES[kind])
        data[rng.randrange(len(data))] = rng.randrange(128)
        try:
            loaded(zipped({name: data}) if trial % 2 else data)
        except cppn.FormatError:
            refused += 1
    assert 0 < refused < 300


def cmyk_file(kind, inks):
    if kind == "ase":
        blocks = (struct.pack(">HIH4s4fH", 1, 24, 0, b"CMYK", *each, 2) for each in inks)
        return b"ASEF" + struct.pack(">HHI", 1, 0, len(inks)) + b"".join(blocks)
    if kind == "aco":
        entries = (struct.pack(">5H", 2, *(round(65535 * (1 - x)) for x in each)) for each in inks)
        return struct.pack(">HH", 1, len(inks)) + b"".join(entries)
    if kind == "kpl":
        return krita(['<CMYK c="{}" m="{}" y="{}" k="{}"/>'.format(*each) for each in inks])
    strip = Image.frombytes("CMYK", (len(inks), 1), np.rint(255 * inks).astype("u1").tobytes())
    strip.save(stream := io.BytesIO(), "TIFF")
    return stream.getvalue()


@pytest.mark.parametrize("kind", ["ase", "aco", "kpl", "tif"])
def test_cmyk_looks_as_it_would_print(loaded, kind):
    found, wanted = loaded(cmyk_file(kind, np.array(list(PRESS)) / 100)), list(PRESS.values())
    misses = srgb_to_lab(hex_to_srgb(found)) - srgb_to_lab(hex_to_srgb(wanted))
    distances = np.linalg.norm(misses, axis=1)
    assert distances.max() < 0.02 and distances.mean() < 0.008  # 0.02 is just noticeable
    assert round(255 * np.abs(hex_to_srgb(found[:2]) - hex_to_srgb(wanted[:2])).max()) <= 3


def png(cells, scale):
    pixels = np.uint8([[list(levels(color)) for color in row] for row in cells])
    Image.fromarray(pixels.repeat(scale, 0).repeat(scale, 1)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


@pytest.mark.parametrize("scale", [1, 8, 33])
@pytest.mark.parametrize("columns", [16, 8, 6, 1])
def test_a_strip_or_a_grid_of_swatches_keeps_its_order(loaded, columns, scale):
    filled = SIXTEEN + -16 % columns * ["#000000"]
    assert loaded(png(np.reshape(filled, (-1, columns)), scale)) == SIXTEEN


def test_a_card_with_gaps_gives_every_swatch(loaded):
    cells = np.full((9, 9), "#ffffff")
    cells[1::2, 1::2] = np.reshape(SIXTEEN, (4, 4))
    assert sorted(loaded(png(cells, 10))) == sorted([*SIXTEEN, "#ffffff"])


def test_stripes_give_each_colour_once(loaded):
    assert loaded(png([FIVE[::-1] * 3], 4)) == FIVE[::-1]


def test_a_missing_file_is_not_taken_for_a_colour():
    for ending in swatches.ENDINGS:
        with pytest.raises(cppn.OptionError, match="no file"):
            palettes.find(f"facade{ending}")


@needs_shared
def test_the_shared_files():
    for path in SHARED.glob("faults/five*"):
        assert palettes.load(path).colors == FIVE
    assert palettes.load(SHARED / "faults/sixteen-strip.png").colors == SIXTEEN


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("B,G,R", "{2},{1},{0}"),
        ("No.;Red;Green;Blue", "1;{0};{1};{2}"),
        ('Our colours\n\n"name","r","g","b"', '"Sky, pale","{0}","{1}","{2}"'),
        ("r\tg\tb", "{0}.0\t{1}.0\t{2}.0"),
    ],
)
def test_a_spreadsheet_is_read_by_its_heading(loaded, heading, row):
    lines = [heading, *(row.format(*levels(color)) for color in FIVE), ""]
    assert loaded("\r\n".join(lines).encode()) == FIVE


def test_a_spreadsheets_bad_cell_is_named_and_not_skipped(loaded):
    with pytest.raises(cppn.FormatError, match="on line 3, 'n/a' is not a whole number"):
        loaded(b"r,g,b\n1,2,3\n4,N/A,6\n7,8,9\n")
