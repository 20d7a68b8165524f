"""Joints, cords and tracks."""

import math

import pytest
from pytest import approx
from scenes import crate, only, run

import stun2d


def test_a_rope_holds_the_weight(world):
    weight = crate(world, (0, -2), density=3)
    rope = world.add_joint(type="rope", anchor_a=(0, 0), b=weight)
    run(world, 20)
    assert rope.force == approx((0, 30), abs=0.1)
    assert (rope.type, rope.a, rope.b, weight.joints) == ("rope", None, weight, [rope])
    assert (rope.travel, *rope.anchors[1]) == approx((2, 0, -2), abs=0.01)


def test_a_motor_turns_a_hinge_to_its_limit(space):
    hinge = space.add_joint(type="revolute", b=crate(space), motor={"speed": 2, "max": math.inf})
    hinge.limit = (-math.inf, 1.5)
    assert hinge.limit == (-math.inf, 1.5)
    run(space, 30)
    assert hinge.angle == approx(1, abs=0.02)
    hinge.motor = {"speed": 2, "max": 100}
    run(space, 30)
    assert (hinge.angle, hinge.limit[1]) == approx((1.5, 1.5), abs=0.01)
    assert hinge.limit[0] < -1e38


def test_a_gear_turns_a_wheel_by_its_ratio(space):
    first = space.add_joint(type="revolute", b=crate(space), motor={"speed": 2, "max": 100})
    second = space.add_joint(type="revolute", b=crate(space, (5, 0)))
    gear = space.add_joint(type="gear", joint_a=first, joint_b=second, ratio=2)
    run(space, 10)
    assert second.b.angular_velocity == approx(-1, abs=1e-3)
    assert (gear.geared, first.geared, gear.definition["joint_b"]) == ([first, second], None, second)


def test_a_definition_makes_another_like_it(space):
    a, b = crate(space), crate(space, (3, 0))
    twin = space.add_joint(**space.add_joint(type="distance", a=a, b=b, length=2).definition)
    assert (twin.a, twin.b, twin.length) == (a, b, 2)


@pytest.mark.parametrize(
    ("joint", "name", "value"),
    [
        ({"type": "weld"}, "tag", 3),
        ({"type": "weld"}, "enabled", False),
        ({"type": "weld"}, "collide_connected", True),
        ({"type": "weld"}, "break_force", 5),
        ({"type": "weld"}, "break_torque", 6),
        ({"type": "weld"}, "reference_angle", 0),
        ({"type": "weld"}, "spring", {"hertz": 2, "damping": 0.5}),
        ({"type": "prismatic", "axis": (1, 0)}, "local_axis", (0, 1)),
        ({"type": "rope", "anchor_a": (0, 5)}, "length", 7),
        ({"type": "rope", "anchor_a": (0, 5)}, "wrap", True),
        ({"type": "pulley", "anchor_a": (2, 0), "ground_a": (2, 5), "ground_b": (0, 5)}, "ratio", 2),
        ({"type": "target"}, "target", (1, 2)),
        ({"type": "motor"}, "target_angle", 0.5),
        ({"type": "motor"}, "correction", 0.5),
        ({"type": "friction"}, "max_force", 3),
        ({"type": "friction"}, "max_torque", 4),
    ],
)
def test_a_joint_keeps_what_is_set(space, joint, name, value):
    added = space.add_joint(b=space.add_body(angle=1), **joint)
    assert getattr(added, name) != value
    setattr(added, name, value)
    assert getattr(added, name) == (approx(value, abs=1e-6) if isinstance(value, float) else value)


def test_anchors_and_grounds_move(space):
    pulley = space.add_joint(type="pulley", a=crate(space, (2, 0)), b=crate(space), ground_a=(2, 5), ground_b=(0, 5))
    pulley.set_grounds((3, 6), (1, 6))
    pulley.set_local_anchors((0, 0.5), (0, 0.25))
    assert (pulley.grounds, pulley.local_anchors) == (((3, 6), (1, 6)), ((0, 0.5), (0, 0.25)))


def test_a_joint_breaks_under_too_much_weight(world):
    joint = world.add_joint(type="weld", b=crate(world), break_force=5, tag=8)
    assert run(world, 3) == [stun2d.JointBroken(joint, 8)]
    assert not joint.exists


def test_a_joint_goes_with_its_body(world):
    joint = world.add_joint(type="weld", b=crate(world))
    joint.b.remove()
    assert run(world, 1) == [stun2d.JointRemoved(joint, 0)]


def test_a_cord_holds_a_lamp_until_it_is_cut(world):
    lamp = crate(world, (0, -2.5))
    cord = world.add_cord(anchor_a=(0, 0), b=lamp, anchor_b=(0, -2), thickness=0.05, links=4)
    run(world, 10)
    assert cord.tension == approx(10 * (1 + sum(link.mass for link in cord.links)), rel=0.02)
    assert (cord.link_length, len(cord.hinges), cord.definition["b"]) == (0.5, 5, lamp)
    assert cord.ties == (cord.hinges[0], cord.hinges[-1])
    assert [point.y for point in cord.strands(0.5)[0]] == approx([0, -0.5, -1, -1.5, -2], abs=0.01)

    world.slice((-1, -1), (1, -1))
    [parted] = only(stun2d.CordParted, run(world, 30))
    assert (parted.cord, parted.point) == (cord, approx((0, -1), abs=0.01))
    assert (cord.is_whole, len(cord.strands()), lamp.velocity.y) == (False, 2, approx(-5, abs=0.1))


def test_a_track_goes_around_its_wheels(space):
    wheels = [space.add_body(position=(x, 0), shapes=[stun2d.circle(0.5)]) for x in (0, 3)]
    track = space.add_track(wheels=wheels, links=30, thickness=0.1)
    assert 30 * track.link_length == approx(6 + 2 * math.pi * 0.55, rel=0.03)
    assert (len(track.links), track.is_closed, track.definition["wheels"]) == (30, True, wheels)
    track.remove()
    assert space.bodies == wheels
