"""Bad input gives an error that names the value, and leaves the world as it was."""

import gc
import math
import pickle

import numpy as np
import pytest
from scenes import crate

import stun2d
from stun2d import InvalidValueError, SceneError, SnapshotError, StaleHandleError, WrongTypeError


def stranger():
    return crate(stun2d.World())


def holding_itself():
    items = []
    items.append(items)
    return items


def read_only(array):
    array.flags.writeable = False
    return array


WRONG_TYPES = [
    (lambda _, body: setattr(body, "velocity", (1, 2, 3)), r"velocity is \(1, 2, 3\); give two numbers"),
    (lambda _, body: setattr(body, "velocity", "é" * 99), r"velocity is 'é+\.\.\.; give"),
    (lambda _, body: setattr(body, "angle", "1"), "angle is '1'; give a number"),
    (lambda _, body: setattr(body, "tag", 1.5), "tag is 1.5; give a whole number"),
    (lambda _, body: setattr(body, "enabled", "no"), "enabled is 'no'; give True or False"),
    (lambda _, body: body.ignore(body.shapes[0]), "give a stun2d.Body"),
    (lambda world, body: world.add_joint(type="weld", b=body.shapes[0]), "joint.b is <Shape"),
    (lambda world, body: world.add_joint(type="gear", joint_a=body, joint_b=body), "give a stun2d.Joint"),
    (lambda world, _: world.add_body(shapes=[object()]), r"body.shapes\[0\] is <object"),
    (lambda world, _: world.add_body(shapes=[{1: 2}]), "a key of body.shapes"),
    (lambda world, _: world.step("fast"), "dt is 'fast'"),
    (lambda world, _: world.step(hook=3), "hook is 3"),
    (lambda world, _: world.restore("text"), "snapshot is 'text'; give bytes"),
    (lambda world, _: world.copy_from(None), "source is None; give a stun2d.World$"),
    (lambda world, _: world.spawn({}), "give a stun2d.Prefab"),
    (lambda world, _: world.select([3]), r"bodies\[0\] is 3"),
    (lambda world, _: world.overlap_aabb(3), "box is 3"),
    (lambda world, _: world.poses(np.zeros((1, 3))), "give an array of float32"),
    (lambda world, _: world.apply_forces([("a", "b", "c")]), "forces is"),
    (lambda world, _: stun2d.step_all(world), "worlds is"),
    (lambda world, _: stun2d.Body(world, "3"), "id is '3'"),
    (lambda world, _: pickle.dumps(stun2d.Prefab.from_world(world)), "cannot be pickled"),
    (lambda *_: stun2d.World.from_scene(3), "is 3"),
    (lambda *_: stun2d.World.open(3), "path is 3"),
    (lambda *_: stun2d.Outline.trace([0.5]), "alpha is"),
]

INVALID_VALUES = [
    (lambda _, body: setattr(body, "velocity", (math.nan, 0)), "velocity"),
    (lambda _, body: setattr(body, "position", (1e300, 0)), "position"),
    (lambda _, body: setattr(body, "position", None), "position is missing"),
    (lambda _, body: setattr(body, "tag", -1), "tag is -1"),
    (lambda _, body: setattr(body, "type", "floating"), "floating"),
    (lambda _, body: setattr(body.shapes[0], "material_id", 70_000), "material_id is 70000"),
    (lambda _, body: body.pose_at(2), "blend is 2"),
    (lambda _, body: body.shatter(2**40), "pieces"),
    (lambda _, body: body.ignore(stranger()), "not of another"),
    (lambda _, body: stun2d.Character(body.world, body.id).jump(1), "character"),
    (lambda world, _: world.add_body(postion=(0, 1)), "did you mean `position`"),
    (lambda world, _: world.add_body(größe=1), "größe"),
    (lambda world, _: world.add_body(tag=2**64), "tag"),
    (lambda world, _: world.add_body(type="\ud800"), "UTF-8"),
    (lambda world, _: world.add_body(shapes=[stun2d.circle(math.nan)]), r"body.shapes\[0\].radius is nan"),
    (lambda world, _: world.add_body(shapes=[stun2d.circle(1), stun2d.circle(-1)]), "radius"),
    (lambda world, _: world.add_body(position=(math.inf, 0)), "position"),
    (lambda world, _: world.add_body(shapes=holding_itself()), "nested"),
    (lambda world, _: world.add_joint(type="weld", b=stranger()), "joint.b is <Body .*not of another"),
    (lambda world, body: world.add_joint(type="weld", b=body, ratio=2), "ratio"),
    (lambda world, body: world.add_cord(a=body, length=1, thickness=0.1, links=10**9), "links"),
    (lambda world, _: world.cast_ray((0, 0), (1, 0), without=stranger()), "not of another"),
    (lambda world, _: world.cast_ray((0, 0), (1, 0), masc=1), "masc"),
    (lambda world, _: world.cast_rays(np.zeros((2, 2)), np.zeros((3, 2))), r"\(2, 2\) and \(3, 2\)"),
    (lambda world, _: world.cast_rays((0, 0), [(1, 0), (math.nan, 0)]), "row 1"),
    (lambda world, _: world.predict({}, 2**32 - 1), "steps"),
    (lambda world, _: world.select([stranger()]), "not of another"),
    (lambda world, _: world.poses(np.zeros((2, 3), np.float32)), r"give \(1, 3\)"),
    (lambda world, _: world.poses(read_only(world.poses())), "read-only"),
    (lambda world, _: world.set_poses([(0, 1)]), r"poses has the shape \(1, 2\)"),
    (lambda world, _: world.apply_forces([(1e300, 0, 0)]), "row 0"),
    (lambda world, _: world.draw(math.nan), "blend is nan"),
    (lambda world, _: world.step(-1), "dt"),
    (lambda world, _: setattr(world, "threads", 10**6), "threads is 1000000"),
    (lambda world, _: stun2d.step_all([world, world]), "twice"),
    (lambda world, _: stun2d.step_all([world], steps=-1), "steps is -1"),
    (lambda *_: stun2d.World(substeps=0), "substeps"),
]

BAD_FILES = [
    (SnapshotError, lambda world, _: world.restore(world.save()[:-9]), "snapshot"),
    (SceneError, lambda *_: stun2d.World.from_scene('{"bodies": [{"mas": 1}]}'), r"bodies\[0\]"),
    (SceneError, lambda *_: stun2d.World.open("no such file.json"), "no such file.json"),
    (SceneError, lambda *_: stun2d.World.example("harbor"), "harbour"),
]


@pytest.mark.parametrize(
    ("error", "mistake", "message"),
    [
        *((WrongTypeError, *case) for case in WRONG_TYPES),
        *((InvalidValueError, *case) for case in INVALID_VALUES),
        *BAD_FILES,
    ],
)
def test_a_mistake_is_named_and_changes_nothing(world, error, mistake, message):
    body = crate(world)
    before = world.state_hash
    with pytest.raises(error, match=message) as raised:
        mistake(world, body)
    assert isinstance(raised.value, stun2d.Error)
    assert isinstance(raised.value, TypeError if error is WrongTypeError else ValueError)
    assert world.state_hash == before


def test_a_stale_handle_never_names_the_next_body(world):
    gone = crate(world)
    gone.remove()
    new = crate(world)
    for use in (lambda: gone.position, gone.remove, lambda: world.add_joint(type="weld", a=new, b=gone)):
        with pytest.raises(StaleHandleError):
            use()


def test_a_misspelt_or_read_only_property_cannot_be_set(world):
    for thing, name in ((crate(world), "velocty"), (crate(world), "area"), (world, "gravty"), (world, "time")):
        with pytest.raises(AttributeError, match=name):
            setattr(thing, name, 1)


def test_a_handle_keeps_its_world_alive():
    body = stranger()
    gc.collect()
    assert body.mass == 1
