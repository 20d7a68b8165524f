"""Draws a world on a pygame surface. It needs `pygame-ce` or `pygame`."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray

from ._drawing import Drawing, Figure
from ._vectors import Point, Vec2
from ._world import World

__all__ = ["Camera", "draw"]

_OPAQUE = 255
_CLEAR = (0, 0, 0, 0)
_DOT_PIXELS = 2


@dataclass(slots=True)
class Camera:
    """What a surface shows: the point of the world at its middle, and the pixels in a unit of length. y is up."""

    center: Point = (0, 0)
    scale: float = 40

    def to_screen(self, surface: pygame.Surface, point: Point) -> Vec2:
        """The pixel that shows a point of the world."""
        return Vec2(*self._pixels(surface, np.asarray(point)).tolist())

    def to_world(self, surface: pygame.Surface, pixel: Point) -> Vec2:
        """The point of the world that a pixel shows, such as the one under the mouse."""
        right, down = Vec2(*pixel) - Vec2(*surface.get_size()) / 2
        return Vec2(right, -down) / self.scale + self.center

    def _pixels(self, surface: pygame.Surface, points: NDArray[np.float32]) -> NDArray[np.float64]:
        from_middle = np.subtract(points, self.center, dtype=np.float64) * (self.scale, -self.scale)
        return from_middle + np.divide(surface.get_size(), 2)


def draw(
    surface: pygame.Surface, picture: World | Drawing, camera: Camera | None = None, *, clear: bool = True
) -> None:
    """Draws a world, or what `World.draw` gave. With `clear`, it first fills the surface with the background."""
    camera = camera or Camera()
    drawing = picture.draw() if isinstance(picture, World) else picture
    if clear:
        surface.fill(Drawing.BACKGROUND)
    for figure in drawing:
        rings = [camera._pixels(surface, ring) for ring in (figure.points, *figure.holes)]
        radius = _DOT_PIXELS if figure.kind == "dot" else figure.radius * camera.scale
        area = _visible_area(surface, rings[0], radius)
        if not area:
            continue
        if figure.holes or {figure.fill[3], figure.stroke[3]} - {0, _OPAQUE}:
            # pygame's figures replace pixels, so only a layer of their own can be blended or have holes.
            layer = pygame.Surface(area.size, pygame.SRCALPHA)
            _paint(layer, figure, [ring - area.topleft for ring in rings], radius)
            surface.blit(layer, area)
        else:
            _paint(surface, figure, rings, radius)


def _visible_area(surface: pygame.Surface, pixels: NDArray[np.float64], radius: float) -> pygame.Rect:
    corners = [pixels.min(axis=0) - radius - 1, pixels.max(axis=0) + radius + 2]
    (left, top), (right, bottom) = np.clip(corners, 0, surface.get_size()).astype(int).tolist()
    return pygame.Rect(left, top, right - left, bottom - top)


def _paint(surface: pygame.Surface, figure: Figure, rings: list[NDArray[np.float64]], radius: float) -> None:
    points, *holes = (ring.round().tolist() for ring in rings)
    is_filled = figure.fill[3] > 0
    match figure.kind:
        case "polygon":
            if is_filled:
                pygame.draw.polygon(surface, figure.fill, points)
            for hole in holes:
                pygame.draw.polygon(surface, _CLEAR, hole)
            for ring in (points, *holes):
                pygame.draw.lines(surface, figure.stroke, True, ring)
        case "circle":
            if is_filled:
                pygame.draw.circle(surface, figure.fill, points[0], radius)
            pygame.draw.circle(surface, figure.stroke, points[0], radius, width=1)
        case "line":
            pygame.draw.lines(surface, figure.stroke, False, points)
        case "dot":
            pygame.draw.circle(surface, figure.stroke, points[0], radius)
