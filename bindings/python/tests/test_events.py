"""Events and contact hooks."""

import math

import pytest
from pytest import approx
from scenes import crate, only, run

import stun2d


def test_a_bounce_begins_hits_and_ends(world, ground):
    shape = stun2d.circle(0.5, events=True, restitution=0.5, tag=2, material_id=3)
    ball = world.add_body(position=(0, 1.75), tag=1, shapes=[shape])
    events = run(world, 45)
    assert {type(event) for event in events} == {stun2d.ContactBegin, stun2d.Hit, stun2d.ContactEnd}
    [hit] = only(stun2d.Hit, events)
    assert stun2d.Collider(ball, ball.shapes[0], 1, 2) in (hit.a, hit.b)
    assert (hit.speed, hit.impulse) == approx((5, 1.5 * 5 * ball.mass), rel=0.05)
    assert (hit.point, sorted(hit.material_ids)) == (approx((0, 0), abs=0.05), [0, 3])


def test_a_sensor_reports_a_visit(space):
    [gate] = space.add_body(type="static", shapes=[stun2d.box(1, 1, sensor=True)]).shapes
    body = crate(space, (-2, 0))
    body.velocity = (6, 0)
    [begin] = run(space, 20)
    assert (type(begin), begin.sensor.shape, begin.visitor.body) == (stun2d.SensorBegin, gate, body)
    assert (gate.visitors, body.shapes[0].visited_sensors) == ([begin.visitor], [begin.sensor])
    assert run(space, 20) == [stun2d.SensorEnd(begin.sensor, begin.visitor)]


def test_a_body_that_leaves_the_bounds_is_matched_though_it_is_gone(world):
    world.bounds = ((-1, -1), (1, 1))
    body = world.add_body(tag=4, shapes=[stun2d.circle(0.1)])
    match run(world, 40):
        case [stun2d.Removed(gone, "out_of_bounds", body_tag=4)]:
            assert (gone, gone.exists) == (body, False)
        case events:
            pytest.fail(f"the events are {events}")


def test_a_hook_lets_a_body_through(world, ground):
    ghost, solid = crate(world, (0, 0.5), hooks=True), crate(world, (3, 0.5), hooks=True)

    def hook(contact):
        if ghost in (contact.a.body, contact.b.body):
            contact.veto()

    run(world, 60, hook)
    assert (ghost.position.y, solid.position.y) == approx((0.5 - 5, 0.5), abs=0.05)


def test_a_hook_sets_friction_and_surface_speed(world, ground):
    body = crate(world, (0, 0.5), hooks=True)

    def hook(contact):
        contact.friction, contact.surface_speed = 0.2, 10

    run(world, 30, hook)
    assert body.velocity.x == approx(0.2 * 10 * 0.5, rel=0.05)


@pytest.mark.parametrize(
    ("hook", "error"),
    [
        (lambda _: 1 / 0, ZeroDivisionError),
        (lambda contact: contact.a.body.position, stun2d.BusyError),
        (lambda contact: contact.a.body.world.step(), stun2d.BusyError),
        (lambda contact: setattr(contact, "friction", "high"), stun2d.WrongTypeError),
        (lambda contact: setattr(contact, "friction", math.nan), stun2d.InvalidValueError),
    ],
)
def test_a_hooks_error_comes_out_of_a_whole_step(world, ground, hook, error):
    crate(world, (0, 0.5), hooks=True)
    undisturbed = world.copy()
    undisturbed.step()
    with pytest.raises(error):
        world.step(hook=hook)
    assert world.state_hash == undisturbed.state_hash
