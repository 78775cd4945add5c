"""Sliders' numbers, shown and typed."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from cppn import ARRANGEMENTS, STYLES
from cppn_app.pages.inspector.parameters import number_at, position_of, scale_of
from cppn_app.widgets.dial import Dial
from cppn_app.widgets.numbers import PERCENT, Scale, Slider, typed_number

PARAMETERS = {p for each in (*STYLES.values(), *ARRANGEMENTS.values()) for p in each.parameters}


@pytest.fixture
def slider(themed, qtbot):
    qtbot.addWidget(made := Slider(PERCENT))
    made.resize(300, 24)
    made.show()
    made.field.show_number(50)
    return made


def enter(field, text, key=Qt.Key.Key_Return):
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, key)


def test_a_shown_number_typed_into_another_picture_gives_the_same():
    for parameter in PARAMETERS:
        scale = scale_of(parameter)
        for bred in (0, 0.001, 0.317, 0.5, 0.862, 1):
            shown = scale.text(number_at(parameter, bred))
            position = position_of(parameter, scale.nearest(typed_number(shown)))
            assert scale.text(number_at(parameter, position)) == shown
            if parameter.degrees:
                apart = parameter.value(position) - parameter.value(bred)
                assert abs(apart * parameter.degrees) <= 0.0501
            else:
                assert parameter.value(position) == parameter.value(bred)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("12.5", "12.5%"), (" 12,5 % ", "12.5%"), ("900", "100%"), ("-3", "0%"), ("lots", "50%")],
)
def test_what_is_typed(slider, typed, shown):
    before = slider.field.geometry(), slider.sizeHint()
    enter(slider.field, typed)
    assert slider.field.text() == shown and slider.value() == round(typed_number(shown))
    assert (slider.field.geometry(), slider.sizeHint()) == before


def test_escape_drops_what_was_typed(slider):
    enter(slider.field, "7", Qt.Key.Key_Escape)
    assert slider.field.text() == "50%"


def test_keys_and_drags_give_round_numbers(slider):
    slider.field.show_number(41.7)
    QTest.keyClick(slider.field, Qt.Key.Key_Up)
    assert slider.field.number == 43
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=QPoint(110, 12))
    QTest.mouseMove(slider, QPoint(163, 12))
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton)
    assert slider.field.number > 55 and slider.field.number % 1 == 0


def test_a_number_beyond_the_groove_is_shown_and_typed_as_it_is(themed, qtbot):
    qtbot.addWidget(size := Slider(Scale(3, 800, "%", is_ratio=True, limits=(1, 5000))))
    enter(size.field, "1200")
    assert size.field.text() == "1200%" and size.value() == size.maximum()


def test_an_angle_comes_round(themed, qtbot):
    qtbot.addWidget(dial := Dial("Direction", "", 44))
    enter(dial.field, "270")
    assert dial.field.text() == "-90°"
