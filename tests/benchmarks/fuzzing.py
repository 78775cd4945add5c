"""Damages every kind of file that can be read. Each must be refused clearly, or be usable.

Arguments: the processor's seconds for each kind, a seed, and any kinds to run alone. A file that
crashes or hangs is kept, and its path is printed.
"""

import io
import json
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from pathlib import Path

from PIL import Image

import cppn
import photographs
from cppn import export, palettes
from cppn.export.sheets import export_sheets
from cppn.formats import genome_json, swatches
from cppn.formats.profiles import PrintersProfile, srgb_profile
from cppn.motion import Frame
from cppn.sketching import read_sketch
from library.formats.fuzzer import FIXTURES, damage
from library.test_palette_files import FILES, FIVE, zipped
from prepress import press_profile

PATIENCE = 60  # seconds of the processor, for one file: a logo of marks can take 30
MOST_BYTES = 4 * 2**30
EXTREMES = (0, 1, -1, 0.5, 2, 7, 1e-9, 1e-3, 100, 1e4, -1e6, 1e30, 1e308)
DRAWING = b"""<svg xmlns="http://www.w3.org/2000/svg" width="30mm" height="2cm" viewBox="0 0 90 60">
<linearGradient id="g"><stop offset="0" stop-color="red"/><stop offset="1"/></linearGradient>
<pattern id="p" width="9" height="9" patternUnits="userSpaceOnUse"><circle r="4"/></pattern>
<clipPath id="c"><rect width="80" height="50" rx="9"/></clipPath>
<g transform="rotate(5) scale(1.1)" clip-path="url(#c)" opacity="0.9">
<path id="a" d="M9 9C30 0 40 30 20 40A9 7 0 1 1 9 9z" stroke="#246" stroke-width="2"
stroke-dasharray="9 1"/><use href="#a" x="30" fill="url(#g)"/>
<rect x="60" y="9" width="9" height="30" fill="url(#p)"/></g></svg>"""


def stored_genomes():
    """As JSON: every version, and pictures with parts, marks and outlines."""
    texts = [each.read_bytes() for each in sorted(FIXTURES.glob("version-*/*.cppn"))]
    texts.append((FIXTURES / "version-1.cppn").read_bytes())
    for name in ("marks", "outlines", "parts"):
        with cppn.Sketchbook(FIXTURES / "version-3" / f"{name}.cppnbook", read_only=True) as book:
            texts += map(genome_json.encode_readably, book.current().genomes)
    return texts


def numbers_in(tree):
    """Where each one is, but for those of the network, which would be most of them."""
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        if isinstance(value, dict | list) and key != "links":
            yield from numbers_in(value)
        elif isinstance(value, int | float) and key != "version":
            yield tree, key


def with_extremes(text, rng):
    """It is often still valid, so that what is drawn from it is tried too."""
    tree = json.loads(text)
    for holder, key in rng.choices(list(numbers_in(tree)), k=rng.choice((1, 2, 3))):
        holder[key] = rng.choice(EXTREMES)
    return json.dumps(tree).encode()


def damaged_within(data, rng):
    """A zip's checksums would stop most damage at the door."""
    if not data.startswith(swatches.ZIP_SIGNATURE) or rng.random() < 0.3:
        return damage(data, rng)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return zipped({name: damage(archive.read(name), rng) for name in archive.namelist()})


def damaged_early(data, rng):
    """Headers and tables come first."""
    cut = rng.choice((200, 1000, len(data)))
    return damage(data[:cut], rng) + data[cut:]


def exported(genome, suffix):
    with tempfile.TemporaryDirectory() as folder:
        export.export_picture(genome, path := Path(folder, f"a{suffix}"), export.Print(16, 16))
        return path.read_bytes()


def carriers():
    garden = cppn.load(FIXTURES / "version-3" / "garden.cppn")
    stored = ("version-1.png", "version-2/rosette.svg", "release-0.1/exported.png")
    return [exported(garden, ".png"), *((FIXTURES / name).read_bytes() for name in stored)]


def picbreeder_files():
    xml = (FIXTURES / "picbreeder.xml").read_bytes()
    return [xml, zipped({"a": xml})]


def palette_files():
    return [*FILES.values(), *(write(FIVE, "Five") for write in swatches.WRITERS.values())]


def photos():
    image = Image.open(io.BytesIO(photographs.artwork(1).data)).convert("RGB").resize((96, 72))
    turned = Image.Exif()
    turned[0x0112] = 6
    tags = {"exif": turned, "icc_profile": srgb_profile()}
    modes = {
        "PNG": ("RGBA", "P", "LA", "1"),
        "JPEG": ("RGB", "CMYK", "L"),
        "TIFF": ("RGB", "CMYK", "F", "I"),
        "WEBP": ("RGB",),
        "AVIF": ("RGB",),
        "GIF": ("P",),
        "BMP": ("RGB",),
    }
    files = [
        photographs.saved(image.convert(mode), kind, **tags)
        for kind, own in modes.items()
        for mode in own
    ]
    return files + 3 * [(FIXTURES / "five.heic").read_bytes()]


def load_genome(path, _):
    Frame(cppn.load(path), 0.3).draw(12, 12, None)


def use_genome(path, rng):
    genome, out = cppn.load(path), path.with_name("out")

    def still(suffix, **settings):
        size = export.Print(millimetres=(40, 30), dpi=100, **settings)
        export.export_picture(genome, out.with_suffix(suffix), size, overwrite=True)

    uses = [
        lambda: still(".png"),
        lambda: still(".svg"),
        lambda: still(".pdf", press=export.Press(inks="spot", trap=0.2, bleed=2)),
        lambda: still(".svg", content="logo"),
        lambda: still(".svg", content="strokes"),
        lambda: still(".stl"),
        lambda: export_sheets(genome, tempfile.mkdtemp(dir=path.parent), export.Print(900, 900)),
        lambda: export.export_shader(genome, out.with_suffix(".fs"), overwrite=True),
        lambda: cppn.breed([genome], 3, seed=1),
    ]
    rng.choice(uses)()


def use_drawing(path, rng):
    if rng.random() < 0.5:
        palettes.load(path)
    else:
        cppn.from_sketch(read_sketch(path, rng.choice([None, "figure", "scene"])), 1, seed=1)


def use_profile(path, _):
    genome = cppn.Genome((), ("x",), "gray")
    size = export.Print(8, 8, press=export.Press(inks="cmyk", profile=path))
    export.export_picture(genome, path.with_name("a.pdf"), size, overwrite=True)
    assert PrintersProfile.load(path).title is not None


KINDS = {
    "genomes": (stored_genomes, damage, load_genome),
    "extremes": (stored_genomes, with_extremes, load_genome),
    "extremes-in-use": (stored_genomes, with_extremes, use_genome),
    "carriers": (carriers, damaged_early, load_genome),
    "picbreeder": (picbreeder_files, damaged_within, load_genome),
    "palettes": (palette_files, damaged_within, lambda path, _: palettes.load(path)),
    "photos": (photos, damaged_early, use_drawing),
    "svg-drawings": (lambda: [DRAWING], damage, use_drawing),
    "profiles": (lambda: [press_profile().read_bytes()], damaged_early, use_profile),
}


def hang(*_):
    raise RuntimeError(f"it took over {PATIENCE} s")


def outcome(use, path, rng):
    signal.setitimer(signal.ITIMER_PROF, PATIENCE)
    try:
        use(path, rng)
    except cppn.CppnError:
        return "refused"
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        ours = [each for each in traceback.extract_tb(error.__traceback__) if "/cppn/" in each[0]]
        return f"FAULT {error!r:.100} in {Path(ours[-1].filename).name}:{ours[-1].lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "used"


def fuzz(kind, seconds, seed):
    make, spoil, use = KINDS[kind]
    samples, rng, counts = make(), random.Random(f"{kind} {seed}"), Counter()
    folder, end = Path(tempfile.mkdtemp(prefix="cppn-fuzzing-")), time.process_time() + seconds
    while time.process_time() < end:
        (path := folder / "sample").write_bytes(spoil(rng.choice(samples), rng))
        counts[found := outcome(use, path, rng)] += 1
        if found.startswith("FAULT") and counts[found] == 1:
            print(found, path.rename(folder / f"fault-{len(counts)}"), flush=True)
    print(f"{kind}: {counts.total():,} files,", dict(counts), flush=True)
    is_sound = counts.keys() <= {"used", "refused"}
    if is_sound:
        shutil.rmtree(folder)
    return is_sound


def main(seconds=30, seed=1, *kinds):
    signal.signal(signal.SIGPROF, hang)
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    sound = [fuzz(kind, float(seconds), seed) for kind in kinds or KINDS]
    sys.exit(not all(sound))


if __name__ == "__main__":
    main(*sys.argv[1:])
