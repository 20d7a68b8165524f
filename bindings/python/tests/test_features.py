"""Characters, belts, water, fields and cutting."""

import math

from pytest import approx
from scenes import crate, only, run

import stun2d

FIGURE = stun2d.capsule((0, 0.3), (0, 1.5), 0.3)


def test_a_character_walks_to_a_wall_and_jumps(world, ground):
    wall = world.add_body(type="static", position=(2.5, 3), shapes=[stun2d.box(1, 6)])
    hero = world.add_character(shapes=[FIGURE], character={"step_height": 0.25})
    hero.walk(3)
    run(world, 60)
    assert hero.position == approx((2 - 0.3, 0), abs=0.01)
    assert (hero.ground.collider.body, hero.wall.collider.body, hero.ceiling) == (ground, wall, None)
    assert (hero.walk_speed, hero.settings["step_height"], hero.is_crushed) == (3, 0.25, False)
    hero.walk(0)
    hero.jump(5)
    run(world, 30)
    assert (hero.position.y, hero.is_grounded) == (approx(5**2 / 20, abs=0.02), False)


def test_a_character_is_its_body(world):
    body = world.add_body(type="kinematic", shapes=[FIGURE])
    assert body.character is None
    body.set_character({})
    [hero] = world.characters
    assert (type(hero), hero, body.character) == (stun2d.Character, body, hero)
    assert hero.mass == approx(1.2 * 0.6 + math.pi * 0.3**2)


def test_bodies_and_characters_drop_through_platforms(world):
    world.add_body(type="static", position=(0, -0.1), shapes=[stun2d.box(10, 0.2, one_way=(0, 1))])
    standing = [world.add_character(shapes=[FIGURE]), crate(world, (3, 0.5))]
    run(world, 5)
    for body in standing:
        body.drop_through()
    run(world, 30)
    assert [body.velocity.y for body in standing] == approx([-5, -5], abs=0.2)


def test_a_move_slides_along_the_ground(world, ground):
    body = world.add_body(type="kinematic", position=(0, 1), shapes=[FIGURE])
    for slide in (body.move_and_slide((2, -2)), body.move_and_walk((2, -2), max_slope=0.5)):
        assert (slide.travel, slide.ground.normal) == (approx((2, -1), abs=0.01), approx((0, 1)))


def test_a_belt_carries_a_parcel_at_its_speed(world, ground):
    [belt] = ground.shapes
    belt.belts = [{"speed": 1, "face": (0, 1)}]
    belt.set_belt_speed(2)
    parcel = crate(world, (0, 0.5))
    run(world, 60)
    assert (parcel.velocity.x, belt.belt_distance(), belt.belt_distance(1)) == (approx(2, abs=1e-3), approx(2), None)


def test_a_tyre_drives_with_its_grip(space):
    cart = space.add_body(floor={"tyres": [{"grip": 3}]}, shapes=[stun2d.box(1, 1)])
    cart.set_tyre(0, 0, {"speed": 50, "max": 100})
    run(space, 30)
    assert cart.velocity.length == approx(1.5, rel=0.02)


def test_a_raft_floats_as_archimedes_says(world):
    pool = world.add_water(min=(-5, -5), max=(5, 0), viscosity=20, tag=6)
    raft = world.add_body(position=(0, 0.6), shapes=[stun2d.box(3, 1, density=0.25)])
    [splash] = run(world, 200)
    assert (type(splash), splash.water, splash.body, splash.water_tag) == (stun2d.WaterEnter, pool, raft, 6)
    assert (raft.is_wet, raft.wet_share, raft.wet_center.y) == (True, approx(0.25, abs=0.01), approx(-0.125, abs=0.01))
    assert (world.water_at((0, -1)), world.water_at((0, 1))) == (pool, None)
    pool.remove()
    assert [type(event) for event in run(world, 1)] == [stun2d.WaterExit]


def test_water_rises_and_changes_its_form(world):
    pool = world.add_water(min=(-5, -5), max=(5, 0), density=2)
    pool.update(max=(5, 1))
    assert world.water_surface((0, -1)) == approx((0, 1))
    pool.update(points=[(0, -3), (3, 2), (-3, 2)])
    assert (world.water_surface((0, -1)), pool.definition["density"]) == (approx((0, 2)), 2)


def test_air_lifts_what_is_lighter_than_it(world):
    world.air = {"density": 2, "drag": 0, "added_mass": 0}
    balloon = crate(world)
    run(world, 30)
    assert (balloon.velocity.y, world.air["density"]) == (approx(5, rel=0.01), 2)


def test_a_balloon_weighs_a_sixth_of_its_air_and_has_a_round_outline(space):
    space.air = {"density": 3}
    balloon = space.add_body(**space.balloon(2))
    assert (balloon.mass, balloon.shapes[0].outline(0.01).area) == (approx(6.283, rel=1e-3), approx(12.566, rel=1e-3))


def test_a_field_accelerates_bodies(space):
    wind = space.add_field(type="uniform", min=(-9, -9), max=(9, 9), acceleration=(1, 0))
    wind.update(acceleration=(4, 0))
    body = crate(space)
    run(space, 30)
    assert (body.velocity, space.fields) == (approx((2, 0), abs=1e-3), [wind])


def test_a_slice_divides_the_mass(space):
    plank = space.add_body(tag=5, shapes=[stun2d.box(4, 1)])
    [sliced] = space.slice((1, -1), (1, 1))
    assert (sliced.body, sliced.body_tag, plank.exists) == (plank, 5, False)
    assert sorted(piece.body.mass for piece in sliced.pieces) == approx([1, 3])
    assert sorted(piece.outlines[0].area for piece in sliced.pieces) == approx([1, 3])
    assert [split.piece for split in only(stun2d.Split, run(space, 1))] == [piece.body for piece in sliced.pieces]


def test_a_bent_path_cuts_off_a_corner(space):
    space.add_body(shapes=[stun2d.box(2, 2)])
    [sliced] = space.slice_path([(0, 2), (0, 0), (2, 0)])
    corner, rest = sorted((piece.body for piece in sliced.pieces), key=lambda body: body.mass)
    assert (corner.mass, rest.mass) == approx((1, 3))
    assert [piece.body.mass for piece in corner.slice((0.5, -1), (0.5, 2))] == approx([0.5, 0.5])


def test_shards_keep_the_mass(space):
    pieces = crate(space, density=3).shatter(5, seed=1)
    assert (len(pieces), sum(piece.body.mass for piece in pieces)) == (5, approx(3, rel=1e-3))


def test_terrain_is_carved_and_filled(space):
    hill = space.add_body(type="static", cuttable=True, anchors=[(-1.5, -1.5)], shapes=[stun2d.box(4, 4)])
    middle = ((-1, -1), (1, 1))
    before = hill.outline_hash(middle)
    [carving] = space.carve(stun2d.box(1, 1))
    assert (carving.area, hill.area, hill.anchors) == (approx(1), approx(15), [(-1.5, -1.5)])
    assert (len(hill.outlines()[0].holes), hill.outlines(middle)[0].area) == (1, approx(3))
    assert hill.outline_hash(middle) != before
    assert hill.fill(stun2d.box(2, 2)).area == approx(1)
    assert hill.fill(stun2d.box(2, 2)) == stun2d.Filling(0, [], None)


def test_an_explosion_pushes_by_width_and_distance(space):
    body = crate(space, (10.5, 0))
    [blast] = space.explode((0, 0), radius=20, impulse=8)
    assert (blast.body, blast.impulse, body.velocity) == (body, approx((4, 0), abs=0.05), approx((4, 0), abs=0.05))
