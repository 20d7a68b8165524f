"""Small things that many tests build and do."""

import stun2d


def crate(world, position=(0, 0), **options):
    """A dynamic box of 1 m, which is of 1 kg unless the options of its shape say otherwise."""
    return world.add_body(position=position, shapes=[stun2d.box(1, 1, **options)])


def run(world, steps, hook=None):
    """Takes steps, and gives all their events."""
    events = []
    for _ in range(steps):
        world.step(hook=hook)
        events += world.events
    return events


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def heap():
    """A world in which boxes tumble over each other for some seconds."""
    world = stun2d.World()
    world.add_body(type="static", shapes=[stun2d.box(20, 1)])
    for index in range(5):
        crate(world, (0.4 * index, 1.2 + 1.1 * index))
    return world
