"""Bodies, shapes and their handles."""

import math

import numpy as np
import pytest
from pytest import approx
from scenes import crate, run

import stun2d


def test_a_body_falls_as_a_projectile(world):
    ball = world.add_body(position=(0, 10), velocity=(3, 0), shapes=[stun2d.circle(0.5)])
    run(world, 60)
    assert ball.velocity == approx((3, -10), abs=1e-3)
    assert ball.position == approx((3, 5), abs=0.03)
    assert (world.time, world.step_count) == (approx(1), 60)
    assert ball.previous_velocity.y == approx(-10 * 59 / 60, abs=1e-3)
    assert ball.pose_at(0.5).position == approx((ball.previous_pose.position + ball.position) / 2)


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        (stun2d.circle(2), 4 * math.pi),
        (stun2d.box(2, 3), 6),
        (stun2d.box(2, 3, radius=1), 6 + 10 + math.pi),
        (stun2d.ellipse(4, 2), 2 * math.pi),
        (stun2d.capsule((0, 0), (3, 0), 1), 6 + math.pi),
        (stun2d.polygon([(0, 0), (4, 0), (4, 4), (0, 4)], holes=[[(1, 1), (2, 1), (2, 2), (1, 2)]]), 15),
        (stun2d.segment((0, 0), (1, 0)), 0),
        (stun2d.chain([(0, 0), (1, 0), (1, 1)], loop=True), 0),
    ],
)
def test_each_kind_of_shape_has_its_area(world, shape, area):
    added = world.add_body().add_shape({**shape, "density": 2})
    assert (added.area, added.mass) == approx((area, 2 * area), rel=0.01)


def test_forces_and_impulses_obey_newton(space):
    body = crate(space, density=6)  # 6 kg, and 1 kg m² about its centre
    body.apply_impulse((6, 0), at=(0, -0.5))
    assert (*body.velocity, body.angular_velocity) == approx((1, 0, 3))
    assert body.velocity_at((0, -1)) == approx((4, 0))
    body.apply_angular_impulse(-3)
    body.apply_impulse((-6, 0))
    body.apply_force((0, 6), at=(1, 0))
    assert (body.force, body.torque) == ((0, 6), 6)
    body.clear_forces()
    body.apply_force((12, 0))
    body.apply_torque(4)
    space.step(0.1)
    assert (*body.velocity, body.angular_velocity) == approx((0.2, 0, 0.4), abs=1e-6)
    assert body.inertia_about((2, 0)) == approx(1 + 6 * 2**2)


def test_points_go_between_frames(space):
    body = crate(space)
    body.teleport((1, 2), math.pi / 2)
    assert body.world_point((1, 0)) == approx((1, 3))
    assert body.local_point((0, 2)) == approx((0, 1), abs=1e-6)
    assert body.world_vector((1, 0)) == approx((0, 1), abs=1e-6)
    assert body.local_vector((1, 0)) == approx((0, -1), abs=1e-6)
    body.scale((4, 2))
    assert (*body.aabb.min, *body.aabb.max) == approx((0, 0, 2, 4), abs=1e-5)


def test_a_kinematic_body_reaches_its_pose_in_one_step(space):
    lift = space.add_body(type="kinematic", shapes=[stun2d.box(1, 1)])
    lift.move_to((0, 0.25), 0.1)
    space.step()
    assert (*lift.pose.position, lift.pose.angle) == approx((0, 0.25, 0.1), abs=1e-4)


BODY_VALUES = {
    "tag": 2**64 - 1,
    "type": "kinematic",
    "enabled": False,
    "position": (1, 2),
    "angle": 0.5,
    "velocity": (3, 4),
    "angular_velocity": 2,
    "mass": 5,
    "inertia": 7,
    "local_center": (0.25, 0),
    "linear_damping": 0.5,
    "angular_damping": 0.25,
    "gravity_scale": 2,
    "acceleration": (0, 1),
    "max_speed": 9,
    "lock_rotation": True,
    "lock_x": True,
    "lock_y": True,
    "awake": False,
    "can_sleep": False,
    "sleep_speed": 0.5,
    "cuttable": False,
    "fragile": {"speed": 4, "pieces": 3},
    "floor": {"deceleration": 2},
}

SHAPE_VALUES = {
    "tag": 7,
    "enabled": False,
    "geometry": {"type": "circle", "radius": 2},
    "density": 3,
    "friction": 0.25,
    "static_friction": 0.75,
    "friction_combine": "min",
    "restitution": 0.5,
    "restitution_combine": "average",
    "rolling_resistance": 0.125,
    "material_id": 9,
    "belts": [{"speed": 2, "face": [0, 1]}],
    "filter": {"category": 2**63, "group": -1},
    "one_way": (0, 1),
    "events": True,
    "hooks": True,
    "sensor": True,
    "sees_sensors": True,
}


@pytest.mark.parametrize(("name", "value"), BODY_VALUES.items())
def test_a_body_keeps_what_is_set(space, name, value):
    body = crate(space)
    assert getattr(body, name) != value
    setattr(body, name, value)
    assert getattr(body, name) == (approx(value) if isinstance(value, float) else value)


@pytest.mark.parametrize(("name", "value"), SHAPE_VALUES.items())
def test_a_shape_keeps_what_is_set(space, name, value):
    [shape] = crate(space).shapes
    assert getattr(shape, name) != value
    setattr(shape, name, value)
    assert getattr(shape, name) == value


def test_none_leaves_the_mass_to_density_again(space):
    body = space.add_body(mass=9, shapes=[stun2d.box(2, 2)])
    assert body.mass_override == 9
    body.mass = None
    assert (body.mass, body.mass_override) == (4, None)


def test_a_definition_makes_another_like_it(space):
    body = space.add_body(position=(1, 2), tag=3, shapes=[stun2d.circle(1, density=2)])
    twin = space.add_body(**body.definition)
    assert (twin.position, twin.tag, twin.mass) == ((1, 2), 3, approx(2 * math.pi))


def test_handles_compare_by_world_kind_and_id(space):
    body = crate(space)
    [shape] = body.shapes
    assert {body: "sprite"}[shape.body] == "sprite"
    assert body != stun2d.Shape(space, body.id)
    assert body != stun2d.Body(space.copy(), body.id)


def test_removing_a_body_removes_its_shapes(space):
    body = space.add_body()
    first, second = body.add_shapes([stun2d.circle(1), stun2d.box(1, 1)])
    first.remove()
    assert (body.shapes, body.mass) == ([second], 1)
    body.remove()
    assert (body.exists, second.exists, space.counts.shapes) == (False, False, 0)


def test_bodies_that_ignore_each_other_pass_through(world, ground):
    ghost = crate(world, (0, 0.5))
    ghost.ignore(ground)
    run(world, 60)
    assert ghost.position.y == approx(0.5 - 5, abs=0.05)
    assert (ground.ignores(ghost), ground.ignored_bodies, world.ignored_pairs) == (True, [ghost], [(ground, ghost)])


def test_numpy_serves_for_numbers_and_points(space):
    corners = np.array([[0, 0], [2, 0], [0, 2]], np.int16)
    shape = stun2d.polygon(corners, density=np.float16(2), events=np.True_, friction=np.longdouble(0.5))
    body = space.add_body(position=np.ones(2), tag=np.uint64(2**64 - 1), shapes=[shape])
    body.velocity = np.array([1, 2], np.float32)
    body.angular_velocity = np.int8(3)
    body.lock_x = np.False_
    body.shapes[0].material_id = np.int64(4)
    assert (body.mass, body.tag, body.velocity, body.angular_velocity) == (4, 2**64 - 1, (1, 2), 3)
    assert (body.shapes[0].material_id, body.shapes[0].friction) == (4, 0.5)


def test_vectors_do_arithmetic():
    vector = stun2d.Vec2(3, 4)
    assert [vector + (1, 1), (1, 1) + vector, vector - [1, 1], (0, 0) - vector] == [(4, 5), (4, 5), (2, 3), (-3, -4)]  # noqa: RUF005
    assert [2 * vector, vector / 2, vector.length] == [(6, 8), (1.5, 2), 5]


def test_settings_change_one_by_one(world):
    world.configure(substeps=8, sleep=False)
    assert (world.substeps, world.allows_sleep, world.gravity) == (8, False, (0, -10))
    assert stun2d.World(units_per_meter=100).gravity == approx((0, -981))


def test_shifting_the_origin_moves_bodies_and_bounds(space):
    body = crate(space, (5, 5))
    space.bounds = ((0, 0), (10, 10))
    space.shift_origin((5, 0))
    assert (body.position, space.bounds) == ((0, 5), ((-5, 0), (5, 10)))
