"""Liquids, soft bodies and the elastic joint."""

import math

import numpy as np
import pytest
from pytest import approx
from scenes import crate, only, run

import stun2d


def test_poured_liquid_is_measured_drained_and_rolled_back(world):
    liquid, half = world.add_liquid(), stun2d.box(2, 2, offset=(1, 0))
    assert (liquid.points().shape, liquid.cast_ray((0, 2), (0, 0))) == ((0, 2), None)
    poured = liquid.pour(stun2d.box(1, 1), velocity=(2, 0))
    [outline], hit, points = liquid.outlines(), liquid.cast_ray((0, 2), (0, 0)), liquid.points()
    assert (poured, outline.area) == approx((1, 1), abs=0.15)
    assert (liquid.area_in(half), hit.point.y) == approx((0.5, 0.5), abs=0.06)
    assert (hit.velocity, len(points) * liquid.spacing**2) == ((2, 0), approx(poured))

    saved = world.copy()
    assert liquid.drain(half) + liquid.area == approx(poured)
    assert (liquid.points()[:, 0] <= 0).all()
    liquid.remove()
    assert not liquid.exists
    world.copy_from(saved)
    assert np.array_equal(liquid.points(), points)


def test_drops_fly_on_a_parabola_and_join_water(world):
    pool, liquid = world.add_water(min=(-9, -9), max=(9, 0), tag=4), world.add_liquid(tag=7)
    liquid.add_particles([(-1, 1), (1, 1)], (3, 0))
    run(world, 12)
    assert liquid.velocities() == approx(np.array([(3, -2)] * 2), abs=0.01)
    assert liquid.points().mean(axis=0) == approx((0.6, 1 - 5 * 0.2**2), abs=0.01)
    assert liquid.points(blend=0)[:, 0].mean() == approx(0.55, abs=1e-3)
    [joined] = only(stun2d.LiquidJoined, run(world, 20))
    assert (joined.liquid, joined.water, joined.liquid_tag, joined.water_tag) == (liquid, pool, 7, 4)
    assert (joined.area, joined.point.x) == (approx(0.02), approx(3 * math.sqrt(0.2), abs=0.1))


@pytest.mark.parametrize("arguments", [[(1, 2)], [[(1, 2, 3)]], [[(0, 0)], [(1, 1)] * 2], [[(0, 0), (math.nan, 0)]]])
def test_bad_particles_add_nothing(world, arguments):
    liquid = world.add_liquid()
    with pytest.raises(stun2d.InvalidValueError, match=r"points|velocities"):
        liquid.add_particles(*arguments)
    liquid.add_particles([])
    assert liquid.area == 0


def test_an_emitter_pours_its_width_times_its_speed(world):
    liquid = world.add_liquid(density=2)
    liquid.update(emitters=[{"position": (0, 0), "velocity": (0, -3), "width": 0.2}])
    run(world, 20)
    assert (liquid.area, liquid.definition["density"]) == (approx(0.2 * 3 / 3, abs=0.025), 2)


def test_a_jellys_mesh_covers_its_outline(world):
    jelly = world.add_soft_body(shape=stun2d.box(2, 1), position=(5, 0), density=3, cell_size=0.5)
    positions, rest_positions, triangles = jelly.mesh()
    corners = positions[triangles]
    area = np.linalg.det(corners[:, 1:] - corners[:, :1]).sum() / 2
    assert (area, jelly.outlines()[0].area, jelly.mass) == approx((2, 2, 6), rel=0.01)
    assert positions == approx(np.add(rest_positions, (5, 0)), abs=1e-4)
    assert (set(jelly.cells), set(jelly.bonds)) == (set(world.bodies), set(world.joints))
    run(world, 6)
    assert jelly.velocity == approx((0, -1), abs=0.01)
    jelly.remove()
    assert world.bodies == []


def test_a_scenes_things_are_found_by_name():
    ball = {"name": "ball", "shape": {"type": "circle", "radius": 1}, "pressure": 20}
    world = stun2d.World.from_scene({"liquids": [{"name": "oil"}], "soft_bodies": [ball]})
    skin = world.soft_body("ball")
    assert ([world.liquid("oil")], [skin]) == (world.liquids, world.soft_bodies)
    skin.set_pressure(50)
    assert (skin.pressure, skin.cell_at((0, 5)).center.y) == approx((50, 1), abs=0.15)
    with pytest.raises(stun2d.UnknownNameError, match="no soft body is named 'oil'"):
        world.soft_body("oil")


def test_an_elastic_joint_sags_by_hookes_law(world):
    weight = crate(world)
    world.add_joint(type="elastic", b=weight, anchor=(0, 0), spring={"stiffness": 200, "damping": 1})
    run(world, 45)
    assert weight.position.y == approx(-10 / 200, abs=0.002)


def test_a_spawn_names_its_soft_bodies(world):
    prefab = stun2d.Prefab({"soft_bodies": [{"name": "pudding", "shape": stun2d.box(1, 1), "cell_size": 0.5}]})
    spawned = world.spawn(prefab, position=(5, 0))
    assert spawned.soft_bodies["pudding"].center == approx((5, 0), abs=1e-3)
