"""Many bodies as arrays."""

import numpy as np
import pytest
from pytest import approx
from scenes import crate

import stun2d


@pytest.fixture
def bodies(space):
    """Boxes of 6 kg and 1 kg m², at x = 0, 2 and 4."""
    return [crate(space, (x, 0), density=6) for x in (0, 2, 4)]


def test_rows_follow_the_bodies(space, bodies):
    assert space.poses().tolist() == [[0, 0, 0], [2, 0, 0], [4, 0, 0]]
    assert space.body_ids.tolist() == [body.id for body in space.bodies]
    selection = space.select(bodies[::-2])
    assert (selection.poses()[:, 0].tolist(), list(selection), len(selection)) == ([4, 0], bodies[::-2], 2)


def test_rows_are_written(space, bodies):
    space.set_poses([(0, 1, 0.5), (5, 2, 0), (9, 3, 0)])
    space.set_velocities(np.asfortranarray([(1.0, 0, 0), (2, 0, 0), (3, 0, 0)]))
    space.apply_impulses((0, 6, 2))
    space.select(bodies[:1]).apply_forces([(60, 0, 10)])
    assert (*bodies[0].position, bodies[0].angle) == approx((0, 1, 0.5))
    space.step(0.1)
    assert space.velocities() == approx(np.array([(2, 1, 3), (2, 1, 2), (3, 1, 2)]))
    assert space.poses(blend=0.5)[2] == approx([9.15, 3.05, 0.1], abs=1e-3)


def test_out_may_be_a_part_of_a_larger_array(space, bodies):
    observation = np.full((3, 6), -1, np.float32)
    part = observation[:, :3]
    assert space.poses(part) is part
    assert observation[1].tolist() == [2, 0, 0, -1, -1, -1]


def test_no_bodies_give_no_rows(space):
    space.apply_forces((1, 0, 0))
    assert space.poses().shape == space.select([]).velocities().shape == (0, 3)


def test_a_stale_body_names_its_row_and_changes_nothing(space, bodies):
    selection = space.select(bodies)
    bodies[2].remove()
    with pytest.raises(stun2d.StaleHandleError, match="row 2"):
        selection.set_velocities((1, 1, 1))
    assert not space.velocities().any()
