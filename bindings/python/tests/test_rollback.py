"""Copies, pickles, snapshots and recordings."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx
from scenes import crate, heap, run

import stun2d

SCRIPTED = {
    "world": {"gravity": (0, 0), "dt": 0.125},
    "bodies": [{"name": "box", "shapes": [stun2d.box(1, 1)]}],
    "actions": [{"step": step, "do": "impulse", "body": "box", "value": (1, 0)} for step in (1, 4)],
}


class Game(stun2d.World):
    def __init__(self):
        super().__init__()
        self.scores = {crate(self): 3}


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickled])
def test_a_duplicate_replays_exactly(duplicate):
    world = heap()
    world.dt, world.max_steps = 0.02, 3
    run(world, 30)
    world.bodies[1].apply_force((50, 0))
    twin = duplicate(world)
    run(world, 30)
    assert twin.state_hash != world.state_hash
    run(twin, 30)
    assert (twin.state_hash, twin.diff(world), twin.time, twin.max_steps) == (world.state_hash, [], approx(1.2), 3)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickled])
def test_a_duplicate_goes_on_with_the_script(duplicate):
    world = stun2d.World.from_scene(SCRIPTED)
    run(world, 3)
    twin = duplicate(duplicate(world))
    run(twin, 3)
    assert (twin.body("box").velocity, twin.time, twin.take_warnings()) == ((2, 0), 0.75, [])


@pytest.mark.parametrize("duplicate", [copy.deepcopy, pickled])
def test_handles_go_with_their_world(duplicate):
    world = heap()
    body = world.bodies[1]
    sprites, selection, twin = duplicate(({body: "sprite"}, world.select([body]), world))
    selection.set_velocities((7, 0, 0))
    assert (sprites, twin.bodies[1].velocity, body.velocity) == ({twin.bodies[1]: "sprite"}, (7, 0), (0, 0))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, pickled])
def test_a_subclass_keeps_its_attributes(duplicate):
    [body] = Game().scores
    twin = duplicate(body)
    assert (type(twin.world), twin.world.scores, twin.world is body.world) == (Game, {twin: 3}, False)


@pytest.mark.parametrize(("save", "roll_back"), [("copy", "copy_from"), ("save", "restore")])
def test_handles_keep_working_after_a_rollback(world, save, roll_back):
    old = crate(world, (0, 9))
    saved = getattr(world, save)()
    run(world, 10)
    new = crate(world)
    old.remove()
    getattr(world, roll_back)(saved)
    assert (old.position, new.exists, world.step_count) == ((0, 9), False, 0)


def test_a_world_is_its_own_copy(world):
    body = crate(world)
    world.copy_from(world)
    assert (world.bodies, world.diff(world)) == ([body], [])


def test_a_diff_names_what_differs(world):
    body = crate(world)
    twin = stun2d.World.load(memoryview(world.save()))
    body.gravity_scale = 2
    assert any("gravity_scale" in line for line in world.diff(twin))


def test_local_tags_are_not_hashed(world):
    world.local_tags = True
    body = crate(world)
    before = world.state_hash
    body.tag = 5
    assert world.state_hash == before


def test_a_recording_grows_with_the_steps(world):
    world.start_recording()
    assert world.take_recording()
    assert world.take_recording() == b""
    world.step()
    assert world.stop_recording()
    with pytest.raises(stun2d.InvalidValueError, match="no recording"):
        world.take_recording()


def test_another_process_goes_on_from_a_snapshot(tmp_path):
    world, before, after = heap(), tmp_path / "before", tmp_path / "after"
    before.write_bytes(world.save())
    printed = subprocess.check_output([sys.executable, Path(__file__).with_name("exchange.py"), before, "20", after])
    run(world, 20)
    assert int(printed, 16) == world.state_hash == stun2d.World.load(after.read_bytes()).state_hash
