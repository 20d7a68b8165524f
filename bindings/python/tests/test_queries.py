"""Rays, casts, overlaps, predictions, and geometry with no world."""

import math

import numpy as np
import pytest
from pytest import approx
from scenes import crate, run

import stun2d

BALL = stun2d.circle(0.5)


@pytest.fixture
def walls(space):
    """Two walls across the x axis, from 4 to 6 and from 9 to 11."""
    return [
        space.add_body(type="static", position=(x, 0), tag=x, shapes=[stun2d.box(2, 4, category=bit, material_id=7)])
        for x, bit in ((5, 1), (10, 2))
    ]


def test_a_ray_meets_the_nearest_wall(space, walls):
    collider = stun2d.Collider(walls[0], walls[0].shapes[0], 5, 0)
    assert space.cast_ray((0, 1), (16, 1)) == stun2d.CastHit(collider, (4, 1), (-1, 0), 0.25, 4, 7)
    assert [hit.distance for hit in space.cast_ray_all((0, 0), (16, 0))] == [4, 9]
    assert (space.cast_ray((0, 3), (16, 3)), space.cast_ray_any((0, 0), (16, 0))) == (None, True)


def test_filters_choose_what_a_query_sees(space, walls):
    assert space.cast_ray((0, 0), (16, 0), mask=2).distance == 9
    assert space.cast_ray((0, 0), (16, 0), without=walls[0]).distance == 9
    assert space.cast_ray((0, 0), (16, 0), body_types={"dynamic"}) is None


def test_a_cast_shape_stops_at_its_own_surface(space, walls):
    assert space.cast_shape(BALL, (0, 0), (16, 0)).distance == approx(3.5)
    hits = space.cast_shape_all(stun2d.box(1, 1), (0, 0), (16, 0), angle=math.pi / 4)
    assert [hit.distance for hit in hits] == approx([4 - 0.5**0.5, 9 - 0.5**0.5], abs=0.01)


def test_overlaps_find_what_is_there(space, walls):
    assert [found.body for found in space.overlap_point((5, 1))] == walls[:1]
    assert [found.body for found in space.overlap_aabb(((5, 0), (10, 1)))] == walls
    assert [found.body for found in space.overlap_shape(BALL, (8.75, 0))] == walls[1:]
    [overlap] = space.overlap_depths(BALL, (3.75, 0))
    assert (overlap.depth, *overlap.normal) == approx((0.25, -1, 0))
    assert space.way_out(BALL, (3.75, 0)) == approx((-0.25, 0), abs=0.01)


def test_the_nearest_point_is_a_corner(space, walls):
    nearest = space.nearest_point((1, 6))
    assert (*nearest.point, nearest.distance) == approx((4, 2, 5))
    assert space.nearest_point((1, 6), within=4) is None


def test_many_rays_fill_an_array(space, walls):
    out = np.zeros(3, stun2d.HIT_DTYPE)
    hits = space.cast_rays((0, 0), [(16, 0), (0, 3), (16, 4)], out)
    assert hits is out
    assert hits["distance"] == approx([4, 3, math.hypot(4, 1)])
    assert hits[hits["is_hit"]]["point"] == approx(np.array([(4, 0), (4, 1)]))
    assert (hits["body_tag"].tolist(), hits["material_id"].tolist()) == ([5, 0, 5], [7, 0, 7])
    assert stun2d.Shape(space, hits["shape"][0]).body == stun2d.Body(space, hits["body"][0]) == walls[0]
    assert space.cast_rays([(0, 0)], [(16, 0)], without=walls[0])["distance"].tolist() == [9]
    assert len(space.cast_rays((0, 0), np.zeros((0, 2)))) == 0


def test_a_prediction_finds_when_a_fall_ends(world, ground):
    prediction = world.predict({"position": (0, 5.5), "shapes": [BALL]}, 70)
    assert prediction.poses[30].position.y == approx(5.5 - 1.25, abs=0.02)
    assert (prediction.hits[0].step, prediction.hits[0].speed) == (approx(60, abs=1), approx(10, abs=0.2))
    assert world.bodies == [prediction.hits[0].collider.body]


def test_contacts_carry_the_weight(world, ground):
    body = crate(world, (0, 0.5), density=6)
    run(world, 20)
    assert sum(contact.impulse for contact in body.contacts) == approx(60 * world.dt, rel=0.01)
    assert {contact.other.body for contact in body.contacts} == {ground}


def test_two_shapes_meet_with_no_world():
    here, square = ((0, 0), 0), stun2d.box(2, 2)
    assert stun2d.separation(BALL, here, BALL, ((3, 4), 0)).distance == approx(4)
    points = stun2d.manifold(square, here, square, ((1.75, 0), 0))
    assert [point.separation for point in points] == approx([-0.25, -0.25])
    assert stun2d.time_of_impact(BALL, here, ((8, 0), 0), BALL, ((5, 0), 0), ((5, 0), 0)).fraction == approx(
        0.5, abs=0.01
    )


def test_an_outline_measures_its_area():
    frame = stun2d.Outline([(0, 0), (4, 0), (4, 4), (2, 4.01), (0, 4)], holes=[[(1, 1), (3, 1), (3, 3), (1, 3)]])
    plain = frame.simplified(0.1)
    assert (plain.area, plain.centroid, plain.aabb) == (12, approx((2, 2)), ((0, 0), (4, 4)))
    assert (plain.contains((0.5, 2)), plain.contains((2, 2))) == (True, False)
    assert sum(stun2d.Outline(triangle).area for triangle in plain.triangles()) == approx(12)


def test_a_picture_is_traced_into_shapes(space):
    picture = np.zeros((60, 100), bool)
    picture[10:30, 10:50] = picture[40:50, 70:80] = True
    outlines = stun2d.Outline.trace(picture, pixel_size=(0.1, 0.1))
    body = space.add_body(shapes=[outline.to_shape() for outline in outlines])
    assert sorted(shape.area for shape in body.shapes) == approx([1, 8], rel=0.01)
