"""One slider over one inline Matplotlib figure."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
from ipywidgets import SelectionSlider, interact
from matplotlib.axes import Axes

FIGURE_WIDTH_INCHES = 8.8  # an explorer's 880 pixels, at 100 dots per inch


def show_figure(
    values: Sequence[float], mosaic: str, height_inches: float, draw: Callable[..., None]
) -> None:
    """Display a slider, and redraw a figure whenever it moves.

    Args:
        values: The slider's options. It starts at the middle one.
        mosaic: The layout of the axes, as for `subplot_mosaic`.
        height_inches: The explorer's height, at 100 dots per inch.
        draw: Called with the slider's value, then each axes in the order of `mosaic`.
    """

    def redraw(x: float) -> None:
        _, axes_by_name = plt.subplot_mosaic(mosaic, figsize=(FIGURE_WIDTH_INCHES, height_inches))
        draw(x, *axes_by_name.values())
        for axes in axes_by_name.values():
            axes.set_title("A title, as each of the explorer's views has", loc="left")
        plt.show()

    interact(redraw, x=SelectionSlider(options=values, value=values[len(values) // 2]))


def show_minimal_figure(panel_count: int) -> None:
    """Display the cheapest figure with `panel_count` panels: one short line in each."""

    def draw(x: float, *all_axes: Axes) -> None:
        for axes in all_axes:
            axes.plot([0, x, 9])

    show_figure(range(9), "abc"[:panel_count], 2.5, draw)
