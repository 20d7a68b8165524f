"""The clock, threads, and many worlds at once."""

import multiprocessing
import sys
import threading

import pytest
from pytest import approx
from scenes import crate, heap, run

import stun2d

PATIENCE = 60  # seconds, after which a test that hangs fails


def hash_after(steps):
    world = heap()
    run(world, steps)
    return world.state_hash


def test_steps_are_due_as_real_time_passes(world):
    world.dt, world.max_steps = 0.125, 4
    assert (world.steps_due(0.3125), world.blend) == (2, approx(0.5))
    assert (world.steps_due(0.9375), world.dropped_time) == (4, approx(0.5))


def test_a_paused_world_stands_still(world):
    body = crate(world)
    world.paused = True
    world.step()
    assert (body.position, world.time) == ((0, 0), 0)


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_many_worlds_step_as_each_would_alone(threads):
    worlds = [heap() for _ in range(4)]
    worlds[0].step()
    stun2d.step_all(worlds, steps=20, threads=threads)
    assert [world.state_hash for world in worlds] == [hash_after(21), *[hash_after(20)] * 3]


def test_a_long_run_takes_every_step(world):
    stun2d.step_all([world], steps=1000)
    assert world.step_count == 1000


def test_the_world_whose_script_fails_is_named(world):
    kick = {"step": 1, "do": "impulse", "body": "mote", "value": (1e9, 0)}
    failing = stun2d.World.from_scene({"bodies": [{"name": "mote", "mass": 1e-6}], "actions": [kick]})
    with pytest.raises(stun2d.SceneError, match=r"worlds\[1\]"):
        stun2d.step_all([world, failing], steps=3)
    assert world.step_count == 3


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_work_on_both_sides_of_a_fork():
    worlds = [heap(), heap()]
    worlds[0].threads = 2
    stun2d.step_all(worlds, steps=5, threads=2)

    def go_on():
        stun2d.step_all(worlds, steps=5, threads=2)
        assert (worlds[0].threads, worlds[0].state_hash) == (2, hash_after(10))
        worlds[0].threads = 1

    child = multiprocessing.get_context("fork").Process(target=go_on, daemon=True)
    child.start()
    child.join(PATIENCE)
    go_on()
    assert child.exitcode == 0


def test_another_thread_runs_during_a_step_and_finds_the_world_busy():
    world, seen = heap(), threading.Event()

    def watch():
        while not seen.is_set():
            try:
                world.validate()
            except stun2d.BusyError:
                seen.set()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    while not seen.is_set() and world.step_count < 2000:
        world.step()
    was_seen = seen.is_set()
    seen.set()
    watcher.join(PATIENCE)
    assert (was_seen, world.state_hash) == (True, hash_after(world.step_count))
