"""The package reaches the whole engine, explains itself, and does what its manual says."""

import inspect
import re
from pathlib import Path

import pytest
from scenes import crate

import stun2d
from stun2d import _native
from stun2d._calling import Getter
from stun2d._events import EVENT_CLASSES

CHECKOUT = Path(__file__).parents[3]

CALLS_LEFT_OUT = {"character.body": "a Character is a Body"}


def code_blocks(page):
    blocks = re.findall(r"^```python\n(.*?)^```", (CHECKOUT / page).read_text(encoding="utf-8"), re.M | re.S)
    return [pytest.param(block, id=f"{page}-{number}") for number, block in enumerate(blocks, 1)]


def test_every_call_of_the_facade_is_used_or_left_out_for_a_reason():
    source = "".join(file.read_text(encoding="utf-8") for file in Path(stun2d.__file__).parent.glob("*.py"))
    callees = "|".join({call.partition(".")[0] for call in _native.CALLS})
    used = set(re.findall(rf'"((?:{callees})\.\w+)"', source))
    assert used == set(_native.CALLS) - set(CALLS_LEFT_OUT)


def test_every_kind_of_event_has_a_class():
    assert list(EVENT_CLASSES) == _native.EVENT_KINDS


def test_every_property_can_be_read():
    world = stun2d.World.example("harbour")
    world.bounds = ((-100, -100), (100, 100))
    wheels = [world.add_body(position=(x, 90), shapes=[stun2d.circle(0.5)]) for x in (0, 2)]
    things = [
        world,
        wheels[0],
        wheels[0].shapes[0],
        world.add_character(shapes=[stun2d.circle(0.5)]),
        world.add_joint(type="revolute", b=crate(world)),
        world.add_cord(anchor_a=(0, 80), length=1, thickness=0.1),
        world.add_track(wheels=wheels, links=16, thickness=0.1),
        world.add_liquid(),
        world.add_soft_body(shape=stun2d.circle(0.5), position=(10, 90), pressure=10),
        world.spawn(stun2d.Prefab({"bodies": [{}]})).instance,
    ]
    world.step()
    for thing in things:
        for name, _ in inspect.getmembers(type(thing), lambda member: isinstance(member, Getter | property)):
            assert "'id':" not in repr(getattr(thing, name)), f"{name} has an id in place of a handle"


def test_all_that_is_public_has_a_docstring():
    public = {name: getattr(stun2d, name) for name in stun2d.__all__}
    for name, kind in list(public.items()):
        if inspect.isclass(kind):
            public |= {f"{name}.{key}": value for key, value in inspect.getmembers(kind) if not key.startswith("_")}
    described = (
        name for name, value in public.items() if inspect.isfunction(value) or isinstance(value, Getter | property)
    )
    assert [name for name in described if not public[name].__doc__] == []


@pytest.mark.parametrize("code", [*code_blocks("README.md"), *code_blocks("docs/python.md")])
def test_the_manuals_code_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("MPLBACKEND", "agg")
    exec(code, {"__name__": "__main__"})
