"""Pictures: the figures, and what pygame and matplotlib make of them."""

import numpy as np
import pygame
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from pytest import approx

import stun2d
import stun2d.matplotlib
import stun2d.pygame

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


@pytest.fixture
def drawing(space):
    """A frame with a hole at the origin, a ball above it, and water to its right."""
    space.add_body(type="static", tag=4, shapes=[stun2d.polygon(2 * SQUARE, holes=[SQUARE])])
    space.add_body(position=(0, 3.5), shapes=[stun2d.circle(1)])
    space.add_water(min=(3, -2), max=(5, 2))
    return space.draw()


def find(drawing, role, kind):
    return next(figure for figure in drawing if (figure.role, figure.kind) == (role, kind))


def with_pygame(drawing):
    surface, camera = pygame.Surface((200, 200)), stun2d.pygame.Camera(scale=20)
    stun2d.pygame.draw(surface, drawing, camera)
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def with_matplotlib(drawing):
    figure = Figure(figsize=(2, 2), dpi=100)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-5, 5), ylim=(-5, 5))
    stun2d.matplotlib.draw(axes, drawing)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3]


def test_figures_have_the_forms_of_the_shapes(drawing):
    frame, ball = find(drawing, "static", "polygon"), find(drawing, "dynamic", "circle")
    assert (stun2d.Outline(frame.points, frame.holes).area, frame.tag) == (12, 4)
    assert (ball.points.tolist(), ball.radius, ball.is_asleep) == ([[0, 3.5]], 1, False)


@pytest.mark.parametrize("render", [with_pygame, with_matplotlib])
def test_pixels_show_fills_holes_and_clear_water(drawing, render):
    pixels = render(drawing)
    background, water = np.array(drawing.BACKGROUND[:3]), find(drawing, "water", "polygon").fill
    expected = {
        (0, 0): background,
        (0, -3.5): background,
        (1.5, 0): find(drawing, "static", "polygon").fill[:3],
        (-0.4, 3.9): find(drawing, "dynamic", "circle").fill[:3],
        (4, 0): background + (water[:3] - background) * water[3] / 255,
    }
    for (x, y), color in expected.items():
        assert pixels[round(100 - 20 * y), round(100 + 20 * x)].tolist() == approx(list(color), abs=2)


@pytest.mark.parametrize("render", [with_pygame, with_matplotlib])
def test_pixels_show_liquid_and_jelly(space, render):
    space.add_liquid(spacing=0.25).pour(stun2d.box(2, 2, offset=(-2, 0)))
    space.add_soft_body(shape=stun2d.box(2, 2), position=(2, 0), cell_size=1)
    drawing = space.draw()
    pixels, background = render(drawing), np.array(drawing.BACKGROUND[:3])
    for column, role in ((60, "liquid"), (140, "dynamic")):
        *color, opacity = find(drawing, role, "polygon").fill
        assert pixels[100, column] == approx(background + (color - background) * opacity / 255, abs=2)
    assert (pixels[100, 100] == background).all()


@pytest.mark.parametrize("render", [with_pygame, with_matplotlib])
def test_an_empty_world_is_all_background(world, render):
    assert (render(world)[5:-5, 5:-5] == stun2d.Drawing.BACKGROUND[:3]).all()


@pytest.mark.parametrize("render", [with_pygame, with_matplotlib])
def test_a_hinge_shows_as_a_dot(space, render):
    space.add_joint(type="revolute", b=space.add_body())
    drawing = space.draw()
    assert "dot" in [figure.kind for figure in drawing]
    assert (render(drawing)[99:101, 99:101] > 150).all()


def test_matplotlib_fits_the_picture(drawing):
    axes = Figure().add_subplot(xmargin=0, ymargin=0)
    stun2d.matplotlib.draw(axes, drawing)
    assert (*axes.get_xlim(), *axes.get_ylim()) == approx((-2, 5, -2, 4.5), abs=0.01)


def test_the_camera_maps_pixels_both_ways():
    surface, camera = pygame.Surface((200, 100)), stun2d.pygame.Camera(center=(1, 2), scale=10)
    assert (camera.to_screen(surface, (2, 3)), camera.to_world(surface, (110, 40))) == ((110, 40), (2, 3))
