"""Typing titles on a picture, and the curves that fonts give."""

import numpy as np
import pytest
from PySide6.QtGui import QFont, QImage, QPainter
from PySide6.QtTest import QTest

import cppn
from cppn import GenomeError
from cppn.model.outline import Lettering
from cppn.rendering.scene import picking
from cppn_app.system.lettering import outline_of
from drawings import overlap
from studio import Studio
from support import plain

FONT = "DejaVu Sans"
PICTURE = plain("ribbons")


@pytest.fixture
def studio(launch, tmp_path):
    return Studio(launch, tmp_path, PICTURE)


def title_in(studio):
    return studio.page.selection.whole.genome.parts[-1]


def type_in(studio, text):
    QTest.keyClicks(studio.app.window.focusWidget(), text)
    studio.app.settle()
    studio.page.selection.commit()


def test_a_title_is_typed_at_once_and_letters_are_not_shortcuts(studio):
    studio.app.key("Ctrl+T")
    type_in(studio, "the sea, at length and in a good many more than twelve letters")
    title = title_in(studio)
    assert title.genome.outline.lettering.text.startswith("the sea, at length and")
    assert len(title.genome.outline.loops) > 50 and title.clearing and title.genome.is_plain
    assert studio.app.stage.inspecting and studio.page.parts.items[0,].text(0).startswith(
        "“the sea"
    )


def test_a_stored_title_is_retyped_and_undo_brings_the_words_back(launch, tmp_path):
    titled = cppn.with_title(PICTURE, outline_of(Lettering("Waves", "A font that is gone")), seed=1)
    studio = Studio(launch, tmp_path, titled)
    studio.page.selection.select((0,))
    studio.page.tabs.setCurrentWidget(studio.page.text)
    assert studio.page.text.box.lettering.text == "Waves" and title_in(studio) == titled.parts[0]
    studio.page.text.start_typing()
    type_in(studio, "Tides")
    assert title_in(studio).genome.outline.lettering.text == "Tides"
    studio.page.canvas.setFocus()
    studio.app.key("Ctrl+Z")
    assert title_in(studio) == titled.parts[0] and studio.page.text.box.lettering.text == "Waves"


def test_a_title_is_dragged_from_between_its_letters(studio):
    studio.app.key("Ctrl+T")
    titled = studio.genome
    copy = picking.copy_near(titled, studio.path, 0j)
    middle = (copy.centre - titled.frame.centre) / titled.frame.axis
    along = (middle + step / 200 for step in range(40))
    gap = next(uv for uv in along if picking.copy_under(titled, uv) is None)
    studio.drag(gap, gap + 0.2j)
    assert studio.genome.view == titled.view and title_in(studio).y > titled.parts[0].y


def test_a_title_takes_an_ink_and_a_pattern_and_is_made_plain_again(studio):
    studio.app.key("Ctrl+T")
    controls, plain_title = studio.page.text.ink, title_in(studio)
    studio.app.click(controls.inks.buttons[2])
    studio.app.click(controls.fills.buttons["bred"])
    assert title_in(studio).genome.ink == 2 and not title_in(studio).genome.is_plain
    studio.app.click(controls.fills.buttons["plain"])
    assert title_in(studio).genome.is_plain
    assert title_in(studio).genome.outline == plain_title.genome.outline
    studio.app.click(studio.tab(studio.page.styling).picker.buttons["inks"])
    assert title_in(studio).genome.mode == "inks" and not title_in(studio).genome.is_plain
    controls.clearing.setValue(0)
    assert title_in(studio).clearing == 0


@pytest.mark.parametrize("text", ["Harbour & Øy", "مرحبا بالعالم", "שלום", "Ρόδος"])
def test_its_curves_are_what_the_font_paints(qapp, text):
    """Arabic letters join and overlap, and leave no edge where they do."""
    outline, em = outline_of(Lettering(text, FONT, "Bold")), 200
    font = QFont(FONT, weight=QFont.Weight.Bold)
    font.setPixelSize(em)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    (image := QImage(2400, 400, QImage.Format.Format_Grayscale8)).fill(255)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.drawText(20, 260, text)
    painted = np.frombuffer(image.constBits(), np.uint8).reshape(400, -1) < 128
    rows, columns = np.nonzero(painted)
    painted = painted[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    y, x = ((np.arange(side) + (1 - side) / 2) / em for side in painted.shape)
    distance = outline.distance_at(x + outline.centre.real, y[:, None] + outline.centre.imag)
    assert overlap(distance > 0, painted) > 0.95
    edge = np.concatenate(outline.polygons(2))
    beside = [
        outline.distance_at((edge + step).real, (edge + step).imag)
        for step in 0.002 * np.exp(1j * np.arange(6))
    ]
    assert (np.min(beside, axis=0) < 0).mean() > 0.99


@pytest.mark.parametrize(
    ("text", "reason"),
    [(" \n", "type some"), ("g" * 3000, "too many curves"), ("\U000f0123", "no font")],
)
def test_what_cannot_be_set_is_refused_with_the_reason(qapp, text, reason):
    with pytest.raises(GenomeError, match=reason):
        outline_of(Lettering(text, FONT))
