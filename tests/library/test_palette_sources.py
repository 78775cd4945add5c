import io
import random
import struct
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageDraw

import cppn
import drawings
from cppn import palettes
from cppn.formats import swatches
from cppn.model.color import MAX_STOPS, gradient, hex_to_srgb
from support import FIXTURES, SHARED, needs_shared

FIVE = ["#1b2a49", "#c0392b", "#2e8b57", "#f2b134", "#f7f0e0"]
hex_colors = st.integers(0, 2**24 - 1).map("#{:06x}".format)


def levels_off(found, wanted):
    assert len(found) == len(wanted), found
    return np.abs(hex_to_srgb(found) - hex_to_srgb(wanted)).max() * 255


def patches(colors, ground="#ffffff"):
    image = Image.new("RGB", (401, 300), ground)
    for index, color in enumerate(colors):
        ImageDraw.Draw(image).ellipse((10 + 90 * index, 40, 80 + 90 * index, 130), color)
    return image


@pytest.mark.parametrize("blurred", [False, True])
@pytest.mark.parametrize("suffix", [".png", ".jpg"])
def test_each_distinct_colour_comes_once(tmp_path, suffix, blurred):
    image = patches(FIVE[:4])
    (image.reduce(3) if blurred else image).save(path := tmp_path / f"a{suffix}", quality=95)
    off = levels_off(palettes.from_photo(path).colors, [*FIVE[:4], "#ffffff"])
    assert off <= (0 if suffix == ".png" else 6)


@pytest.mark.parametrize("size", [(100, 60), (1024, 777)])
def test_turning_a_photo_changes_nothing(tmp_path, picture, size):
    image, found = Image.fromarray(cppn.render(picture, *size)), set()
    for turn in Image.Transpose:
        image.transpose(turn).save(tmp_path / "a.bmp")
        found.add(palettes.from_photo(tmp_path / "a.bmp"))
    assert len(found) == 1


def test_a_colour_profile_is_honoured(tmp_path):
    """The profile is sRGB's with red and blue exchanged, and so are the pixels."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    exchanged = Image.fromarray(np.asarray(patches(FIVE[:4], FIVE[4]))[..., ::-1])
    for name, image in {"a.tif": exchanged, "a.png": exchanged.quantize().convert("P")}.items():
        image.save(tmp_path / name, icc_profile=profile)
        assert levels_off(palettes.from_photo(tmp_path / name).colors, FIVE) <= 1


@pytest.mark.parametrize(("kind", "white"), [("f4", 1), ("f4", 255), ("u2", 65535), ("i4", 65535)])
def test_a_deep_grey_ramp_is_a_grey_ramp(tmp_path, kind, white):
    Image.fromarray(np.tile(np.linspace(0, white, 300).astype(kind), (9, 1))).save(
        tmp_path / "a.tif"
    )
    srgb = palettes.from_photo(tmp_path / "a.tif").srgb
    assert len(srgb) >= 4 and srgb.min() < 0.15 and srgb.max() > 0.8
    assert np.ptp(srgb, axis=1).max() < 0.01


def test_two_hundred_megapixels_open_quietly_and_far_more_are_refused(tmp_path):
    image = Image.new("1", (16320, 12240))
    image.paste(1, (0, 0, 8000, 9000))
    image.save(tmp_path / "a.tif", compression="group4")
    with warnings.catch_warnings(action="error"):
        assert palettes.from_photo(tmp_path / "a.tif").colors == ["#000000", "#ffffff"]
    Image.new("RGB", (1, 1)).save(stream := io.BytesIO(), "BMP")
    data = stream.getvalue()
    (tmp_path / "b.bmp").write_bytes(data[:18] + struct.pack("<ii", 40_000, 40_000) + data[26:])
    with pytest.raises(cppn.FormatError, match="260 megapixels"):
        palettes.from_photo(tmp_path / "b.bmp")


def test_heic():
    assert levels_off(palettes.load(FIXTURES / "five.heic").colors, FIVE) <= 4


@pytest.mark.parametrize(
    "text",
    [
        "https://coolors.co/1b2a49-c0392b-2e8b57-f2b134-f7f0e0",
        "https://coolors.co/palette/1b2a49-c0392b-2e8b57-f2b134-f7f0e0?ref=1",
        "1b2a49,c0392b,2e8b57,f2b134,f7f0e0",
        " #1B2A49 #C0392B\t#2E8B57; #F2B134, #F7F0E0\r\n",
        '["1b2a49", "c0392b", "2e8b57", "f2b134", "f7f0e0"]',
        "#1b2a49, c0392b, 0x2e8b57, rgb(242, 177, 52), #f7f0e0ff",
        "".join(f"--facade: {color}ff;\n" for color in FIVE),
        "JASC-PAL\n0100\n5\n27 42 73\n192 57 43\n46 139 87\n242 177 52\n247 240 224\n",
    ],
)
def test_pasted_text(text):
    assert palettes.find(text).colors == FIVE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#123456", "two colours"),
        ("1 2 3\n4 5 256", "0 to 255"),
        ("#111 #222 #333\n#444 #555 #666", "2 palettes"),
        ("plaid" * 999, "Ember"),
        ("#0b1d3a,#e8dcc4,#d1495", "#d1495 is no colour"),
        ("#0b1d3a #edae4g #e8dcc4", "#edae4g is no colour"),
        ("0b1d3a\ne8dcc4\nd1495bb", "d1495bb is no colour"),
        ("facade.gpl", "no file"),
    ],
)
def test_text_that_is_no_palette_says_why(text, cause):
    with pytest.raises(cppn.CppnError, match=cause):
        palettes.find(text)


@given(
    st.lists(hex_colors, min_size=2, max_size=MAX_STOPS), st.sampled_from(list(swatches.WRITERS))
)
def test_an_exported_palette_comes_back_in_order(colors, suffix):
    assert swatches.read(io.BytesIO(swatches.WRITERS[suffix](colors, "1 2 3\n4 5 6"))) == colors


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("suffix", [".gpl", ".hex", ".map"])
def test_files_as_windows_saves_them(tmp_path, suffix, encoding):
    text = swatches.WRITERS[suffix](FIVE, "Été").decode().replace("\n", "\r\n").upper()
    (path := tmp_path / f"A{suffix.upper()}").write_bytes(text.encode(encoding))
    assert palettes.find(str(path)).colors == FIVE


def test_adobes_other_colour_models():
    entries = [(1, 0, 65535, 65535, 0), (2, 0, 65535, 65535, 65535), (7, 5429, 8081, 6989, 0)]
    named = (
        struct.pack(">5HI4s", *entry, 2, b"\0a\0\0") for entry in [*entries, (8, 10000, 0, 0, 0)]
    )
    found = swatches.read(io.BytesIO(struct.pack(">HH", 2, 4) + b"".join(named)))
    assert levels_off(found, ["#ff0000", "#00aeef", "#ff0000", "#000000"]) <= 1


def test_a_long_map_keeps_its_gradient():
    colors = gradient(palettes.built_in()["Koi"], 256)
    found = palettes.from_text("\n".join(colors))
    assert len(found.stops) <= MAX_STOPS and levels_off(gradient(found, 256), colors) < 16


@pytest.mark.parametrize("suffix", swatches.WRITERS)
def test_damaged_files_are_read_or_refused(tmp_path, suffix):
    rng, refused = random.Random(suffix), 0
    for _ in range(150):
        data = bytearray(swatches.WRITERS[suffix](FIVE, "Five"))
        data[rng.randrange(len(data))] = rng.randrange(256)
        (tmp_path / "a").write_bytes(data[: rng.choice((len(data), rng.randrange(len(data))))])
        try:
            palettes.load(tmp_path / "a")
        except cppn.FormatError:
            refused += 1
    assert 0 < refused < 150


@pytest.mark.filterwarnings("ignore::UserWarning")  # Pillow's, about damaged tags
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP"])
def test_damaged_photos_are_read_or_refused(kind):
    rng, refused, stream = random.Random(kind), 0, io.BytesIO()
    drawings.seascape().convert("RGB").resize((24, 16)).save(stream, kind)
    for _ in range(60):
        data = bytearray(stream.getvalue())
        data[rng.randrange(min(len(data), 200))] = rng.randrange(256)
        try:
            palettes.from_photo(bytes(data))
        except cppn.FormatError:
            refused += 1
    assert 0 < refused < 60


def test_own_palettes_are_kept_found_and_forgotten():
    palette = cppn.Palette.even(FIVE)
    palettes.keep("सूर्यास्त / Client", palette)
    assert palettes.find("सूर्यास्त / CLIENT") == palette
    for name in ("सूर्यास्त / client", "ember"):
        with pytest.raises(cppn.OptionError, match="already"):
            palettes.keep(name, palette.reversed())
    palettes.forget("सूर्यास्त / client")
    assert palettes.own() == {}


def test_an_unreadable_list_of_own_palettes_is_never_overwritten(data_folder):
    (data_folder / "palettes.json").write_text('{"Mine": ')
    with pytest.raises(cppn.FormatError, match=r"palettes\.json"):
        palettes.keep("New", cppn.Palette.even(FIVE))
    assert (data_folder / "palettes.json").read_text() == '{"Mine": '


@needs_shared
def test_the_shared_inputs():
    for path in SHARED.glob("inputs/five*"):
        # CMYK cannot hold this yellow exactly: its profile gives a blue that is 4 levels off.
        assert round(levels_off(palettes.load(path).colors, FIVE)) <= 3 + ("cmyk" in path.name)
    for line in (SHARED / "inputs/pasted-palettes.txt").read_text("utf-8").splitlines():
        assert palettes.find(line).colors == FIVE
    assert palettes.load(SHARED / "inputs/four-on-white.png").colors == [*FIVE[:4], "#ffffff"]
