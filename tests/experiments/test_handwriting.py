import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.drawings import BOXES, HELD_OUT, drawings, drawn
from tutor.experiments import fit_data
from tutor.experiments.handwriting import digit_image

THREE = "00 80 88 08 | 24 84"


@pytest.mark.parametrize("box", BOXES)
def test_an_ordinary_three_is_read_as_a_three(box):
    assert fit_data("digits").fitted.min_error.decide([digit_image(drawn(THREE, box))]) == [3]


@pytest.mark.parametrize("box", BOXES)
def test_a_four_with_an_open_top_is_not_read_as_a_seven(box):
    image = digit_image(drawn("00 04 84 | 80 88", box))
    assert fit_data("digits").fitted.min_error.decide([image]) == [4]


def test_most_drawings_of_every_digit_are_read_rightly():
    digits, cells = zip(*drawings(HELD_OUT), strict=True)
    right = fit_data("digits").fitted.min_error.decide([*map(digit_image, cells)]) == digits
    assert right.mean() > 0.85
    assert right.reshape(10, -1).mean(axis=1).min() > 0.6


def test_it_does_not_matter_where_a_drawing_stands():
    here, there = (digit_image(drawn(THREE, (top, top, 7, 5))) for top in (0, 6))
    assert np.array_equal(here, there)


def test_a_small_stroke_fills_the_height_in_the_middle():
    image = digit_image({(1, 0), (2, 0), (3, 0)}).reshape(8, 8)
    assert image[:, 3:5].min() > 8
    assert np.array_equal(image, image[:, ::-1])
    assert not image[:, :2].any()


@given(st.frozensets(st.tuples(st.integers(0, 15), st.integers(0, 11)), min_size=1))
def test_any_scribble_gives_counts_with_as_much_ink_as_the_data(cells):
    image, inks = digit_image(cells), fit_data("digits").train.x.sum(axis=1)
    assert set(image) <= set(range(17))
    assert inks.min() <= image.sum() <= inks.max()
