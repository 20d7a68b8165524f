"""Scene files, imported levels and prefabs."""

import copy
import json
import pickle
from pathlib import Path

import pytest
from pytest import approx
from scenes import crate, run

import stun2d

WHEEL = [stun2d.circle(0.5)]
SCENE = {
    "world": {"gravity": (0, 0), "dt": 0.125},
    "bodies": [
        {"name": "箱", "shapes": [stun2d.box(1, 1)], "properties": {"coins": 3}},
        {"name": "left", "position": (0, 9), "shapes": WHEEL},
        {"name": "right", "position": (2, 9), "shapes": WHEEL},
    ],
    "joints": [{"name": "axle", "type": "revolute", "b": "left"}],
    "tracks": [{"name": "tread", "wheels": ["left", "right"], "links": 16, "thickness": 0.1}],
    "cords": [{"name": "line", "anchor_a": (-9, 0), "anchor_b": (-7, 0), "thickness": 0.1}],
    "water": [{"name": "pool", "min": (20, 0), "max": (30, 5)}],
    "fields": [{"name": "pull", "type": "radial", "center": (50, 0), "radius": 1, "strength": 1}],
    "markers": [{"name": "start", "position": (1, 2)}],
}

# Two rows of four tiles of 16 pixels, of which the lower is solid.
MAP = """<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="tiles.tsx"/>
  <layer name="ground" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>
</map>"""
TILESET = b'<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>'


def test_a_scene_names_its_things():
    world = stun2d.World.from_scene(SCENE)
    assert (world.body("箱").name, world.body("箱").mass, world.dt) == ("箱", 1, 0.125)
    assert world.joint("axle").b == world.body("left")
    assert ([world.track("tread")], [world.cord("line")]) == (world.tracks, world.cords)
    assert ([world.water("pool")], [world.field("pull")]) == (world.waters, world.fields)
    assert world.markers == [stun2d.Marker("start", (1, 2), 0, [], {})]
    assert stun2d.Level(SCENE).to_dict()["bodies"][0]["properties"] == {"coins": 3}
    with pytest.raises(stun2d.UnknownNameError, match="no body is named 'axle'"):
        world.body("axle")


def test_steps_play_the_script_of_a_file(tmp_path):
    actions = [
        {"step": 1, "do": "impulse", "body": "box", "value": [2, 0]},
        {"step": 2, "do": "ray", "from": [-5, 0], "to": [5, 0]},
        {"step": 3, "do": "remove", "body": "box"},
        {"step": 4, "do": "torque", "body": "box", "value": 1},
    ]
    file = tmp_path / "niveau-é.json"
    file.write_text(json.dumps({"bodies": [{"name": "box", "shapes": [stun2d.box(1, 1)]}], "actions": actions}))
    world = stun2d.World.open(file)
    run(world, 3)
    assert (world.body("box").velocity.x, world.named_events[0]["body"]) == (2, "box")
    run(world, 2)
    assert ["box" in warning for warning in world.take_warnings()] == [True]


def test_a_tiled_map_opens_from_disk_and_from_memory(tmp_path):
    (tmp_path / "map.tmx").write_text(MAP)
    (tmp_path / "tiles.tsx").write_bytes(TILESET)
    on_disk = stun2d.World.open(tmp_path / "map.tmx", layers=["ground"])
    archive = {Path("maps/tiles.tsx"): TILESET}
    level = stun2d.Level(MAP, "maps/map.tmx", archive.__getitem__, layers=["ground"], pixels_per_meter=8)
    areas = [sum(body.area for body in world.bodies) for world in (on_disk, stun2d.World.from_scene(level))]
    assert areas == approx([4, 16])


def test_an_exception_from_the_file_reader_comes_out():
    with pytest.raises(KeyError):
        stun2d.Level(MAP, "map.tmx", {}.__getitem__)


def test_a_world_becomes_a_level_and_says_what_is_left_out(world):
    crate(world, (1, 2))
    world.paused = True
    level = stun2d.Level.from_world(world)
    assert ["paused" in warning for warning in level.warnings] == [True]
    assert stun2d.World.from_scene(pickle.loads(pickle.dumps(level))).body("body_0").position == (1, 2)


def test_the_harbour_is_built_in():
    assert "harbour" in stun2d.Level.examples()
    assert stun2d.World.example("harbour").waters


def test_a_prefab_from_a_scene_is_placed_with_its_names(space):
    prefab = pickle.loads(pickle.dumps(stun2d.Prefab({**SCENE, "world": {}})))
    spawned = space.spawn(prefab, position=(100, 0), scale=2, mirrored=True)
    instance = spawned.instance
    assert (spawned.bodies["right"].position, spawned.bodies["箱"].mass) == ((96, 18), 4)
    assert (spawned.markers[0].position, spawned.bodies["箱"].instance, prefab.warnings) == ((98, 4), instance, [])
    assert (instance.tracks, instance.cords) == ([spawned.tracks["tread"]], [spawned.cords["line"]])
    assert (instance.waters, instance.fields) == ([spawned.waters["pool"]], [spawned.fields["pull"]])
    assert spawned.joints["axle"] in instance.joints
    instance.remove()
    assert (space.bodies, space.instances) == ([], [])


def test_a_prefab_from_bodies_maps_each_to_its_copy(world, space):
    a, b, _ = (crate(world, (x, 0)) for x in (1, 3, 5))
    rod = world.add_joint(type="distance", a=a, b=b)
    spawned = space.spawn(stun2d.Prefab.from_bodies(world, [a, b], origin=(1, 0)), position=(0, 7))
    assert (spawned.bodies[b].position, spawned.joints[rod].a) == ((2, 7), spawned.bodies[a])
    prefab, twin = copy.deepcopy((stun2d.Prefab.from_world(world), a))
    assert space.spawn(prefab).bodies[twin].position == (1, 0)


def test_a_button_of_a_scene_drives_its_car():
    world = stun2d.World.example("car")
    assert world.buttons == ["left", "right"]
    world.set_button("left", True)
    for _ in range(30):
        world.step()
    assert world.body("car").velocity.x < -1
    with pytest.raises(stun2d.SceneError, match="left"):
        world.set_button("lift", True)
