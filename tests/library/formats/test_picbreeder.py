import io
import math
import zipfile

import numpy as np
import pytest
from PIL import Image

import cppn
from support import FIXTURES, SHARED, agreement, needs_shared, wasted

XML = (FIXTURES / "picbreeder.xml").read_text()


def zipped(method=zipfile.ZIP_DEFLATED, **members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return stream.getvalue()


@pytest.fixture
def load(tmp_path):
    def load_data(data):
        (tmp_path / "import").write_bytes(data.encode() if isinstance(data, str) else data)
        return cppn.load(tmp_path / "import")

    return load_data


@needs_shared
def test_real_files_match_their_pictures_and_breed():
    paths = [*SHARED.glob("picbreeder/*.xml"), *SHARED.glob("picbreeder/*.zip")]
    genomes = [cppn.load(path) for path in sorted(paths)]
    for path, genome in zip(sorted(paths), genomes, strict=True):
        expected = np.asarray(Image.open(path.with_suffix(".png")).convert("RGB"))
        assert agreement(cppn.render(genome, 256, 256), expected) >= 0.99
    assert wasted(cppn.breed(genomes, 20, seed=1), genomes) == 0


FUNCTIONS = {
    "identity": lambda t: t,
    "sin": np.sin,
    "cos": np.cos,
    "tanh": np.tanh,
    "sigmoid": lambda t: 2 / (1 + np.exp(-t)) - 1,
    "gaussian": lambda t: 2 * np.exp(-t * t) - 1,
    "ugaussian": lambda t: np.exp(-t * t),
    "usigmoid": lambda t: 1 / (1 + np.exp(-t)),
    "step": lambda t: 1.0 * (t > 0),
    "ublin": lambda t: np.clip(t, 0, 1),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_function_converts_exactly(load, name):
    x = (2 * np.arange(30) - 29) / 30
    hidden = FUNCTIONS[name](1.5 * x - 0.8 * math.sqrt(2) * np.hypot(x, x[:, None]) + 0.5)
    expected = np.rint(255 * np.abs(np.sin(1.2 * hidden + 0.3 * x[:, None])))[..., None]
    genome = load(XML.replace("gaussian(x)", f"{name}(x)"))
    assert agreement(cppn.render(genome, 30, 30), expected) == 1


def test_every_container_gives_the_same_genome(load):
    explorer = XML.replace("<data", '<cppn-data version="1.2"/>\n<data').replace(
        "</weight>", "</weight><original-weight>9</original-weight>"
    )
    windows = explorer.replace("\n", "\r\n")
    forms = [explorer, zipped(a=XML), zipped(**{"a": XML, "__MACOSX/._a": ""})]
    forms += [windows.encode("utf-8-sig"), XML.replace("UTF-8", "UTF-16").encode("utf-16")]
    assert {load(form) for form in forms} == {load(XML)}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: XML[:400], "damaged"),
        (lambda: zipped(a=XML)[:-30], "damaged"),
        (lambda: zipped(a=XML, b=XML), "holds 2"),
        (lambda: zipped(a=" " * 40_000_000), "too large"),
        (lambda: zipped(zipfile.ZIP_BZIP2, a=XML), "compression method"),
        (lambda: XML.replace("<data", '<!DOCTYPE d [<!ENTITY e "x">]><data'), "entities"),
        (lambda: XML.replace("gaussian(x)", "cube(x)"), "cube"),
        (lambda: XML.replace('source branch="1" id="0"', 'source branch="1" id="4"'), "cycle"),
        (lambda: XML.replace(">1.5<", ">NaN<"), "finite"),
        (lambda: "<html/>", "no Picbreeder genome"),
    ],
)
def test_refusals(load, make, cause):
    with pytest.raises(cppn.FormatError, match=f"import: .*{cause}"):
        load(make())
