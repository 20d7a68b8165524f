"""Draws a world on matplotlib's axes. It needs `matplotlib`."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path

from ._drawing import Drawing, Figure
from ._world import World

__all__ = ["draw"]

# Widths, in points. A dot is a thick line with round ends, which is too short to have a direction that shows.
_LINE_WIDTH = 0.8
_DOT_WIDTH = 3.0
_DOT_LENGTH = 1e-3


def draw(axes: Axes, picture: World | Drawing) -> PathCollection:
    """Draws a world, or what `World.draw` gave, with equal scales and on the background that suits its colours.

    The axes fit the picture, unless their limits have been set. To animate, `remove` the result and draw again.
    """
    figures = list(picture.draw() if isinstance(picture, World) else picture)
    collection = PathCollection(
        [_path(figure) for figure in figures],
        facecolors=np.divide([figure.fill for figure in figures], 255),
        edgecolors=np.divide([figure.stroke for figure in figures], 255),
        linewidths=[_DOT_WIDTH if figure.kind == "dot" else _LINE_WIDTH for figure in figures],
        joinstyle="round",
        capstyle="round",
        snap=False,
    )
    axes.add_collection(collection)
    axes.set(aspect="equal", facecolor=np.divide(Drawing.BACKGROUND, 255))
    axes.autoscale_view()
    return collection


def _path(figure: Figure) -> Path:
    match figure.kind:
        case "polygon":
            rings = (figure.points, *figure.holes)
            return Path.make_compound_path(*(Path(np.vstack([ring, ring[:1]]), closed=True) for ring in rings))
        case "circle":
            return Path.circle(figure.points[0].tolist(), figure.radius)
        case "dot":
            return Path(np.add(figure.points, [(0, 0), (_DOT_LENGTH, 0)]))
        case "line":
            return Path(figure.points)
