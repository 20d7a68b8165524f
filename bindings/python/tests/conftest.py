"""The worlds that many tests start from."""

import pytest

import stun2d


@pytest.fixture
def world():
    """An empty world with a gravity of 10 m/s²."""
    return stun2d.World(gravity=(0, -10))


@pytest.fixture
def space():
    """An empty world with no gravity."""
    return stun2d.World(gravity=(0, 0))


@pytest.fixture
def ground(world):
    """A floor in `world`, whose top is at y = 0."""
    return world.add_body(type="static", position=(0, -0.5), shapes=[stun2d.box(40, 1)])
