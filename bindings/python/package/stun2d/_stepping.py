"""The part of `World` that lets time pass, and the stepping of many worlds."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from . import _checks, _native
from ._calling import Getter, Property, WorldCore
from ._decoding import decode
from ._events import EVENT_CLASSES, Contact, Event
from .errors import BusyError, InvalidValueError

Hook: TypeAlias = Callable[[Contact], object]
"""Is called for each touching contact of a shape that has `hooks` on, and may change it."""

# `step_all` comes back to Python after so many steps, so that Ctrl-C can end a long run.
_STEPS_IN_A_ROUND = 256

_THREAD_COUNTS: WeakKeyDictionary[WorldCore, int] = WeakKeyDictionary()


class Stepping(WorldCore):
    """A step has a fixed length, `dt`."""

    __slots__ = ()

    dt = Property[float]("world.dt", "world.set_dt", "The seconds in a step: 1/60, unless a scene says otherwise.")
    time = Getter[float]("world.time", "The seconds simulated so far.")
    step_count = Getter[int]("world.step_count", "The steps taken so far.")
    paused = Property[bool]("world.is_paused", "world.set_paused", "Whether steps do nothing. Edits still work.")
    blend = Getter[float]("world.blend", "After `steps_due`, how far the frame is through the last step, from 0 to 1.")
    max_steps = Property[int]("world.max_steps", "world.set_max_steps", "The most that `steps_due` gives; 8 at first.")
    dropped_time = Getter[float]("world.dropped_time", "The seconds that `max_steps` has dropped so far.")

    def step(self, dt: float | None = None, *, hook: Hook | None = None) -> None:
        """Takes one step, of this `dt` or else of the world's. Other Python threads run meanwhile.

        `hook` must not use the world or read through its handles, which raises `BusyError`. If it raises an exception,
        the step is finished without it, and then raises that exception.
        """
        self._native.step(dt, None if hook is None else self._relay(hook))

    @property
    def events(self) -> list[Event]:
        """What the last step reported, in order. The list is new, so the world may be edited while it is read."""
        return [decode(EVENT_CLASSES[event["kind"]], event, self) for event in self._native.events()]

    def steps_due(self, frame_time: float) -> int:
        """The number of steps that are due after so many more seconds of real time. It counts them as taken."""
        return self._one(int, "world.take_steps", frame_time)

    @property
    def threads(self) -> int:
        """How many threads take part in a step. Results do not depend on it. A copy starts with 1."""
        return self._one(int, "world.threads")

    @threads.setter
    def threads(self, count: int) -> None:
        self._call("world.set_threads", count)
        _THREAD_COUNTS[self] = count

    def _relay(self, hook: Hook) -> Callable[[dict[str, Any]], Contact]:
        if not callable(hook):
            raise _checks.wrong_type("hook", hook, "a function that takes a stun2d.Contact")

        def relay(fields: dict[str, Any]) -> Contact:
            contact = decode(Contact, fields, self)
            hook(contact)
            return contact

        return relay


def step_all(worlds: Iterable[Stepping], steps: int = 1, *, threads: int | None = None) -> None:
    """Gives each world so many steps of its own `dt`, on all cores or on so many `threads`.

    It gives the results of calling `step` on each. So a force lasts for the first of the steps, and `events` has those
    of the last. If a world's script fails, the error names that world, and the other worlds may be further on.
    """
    natives = [world._native for world in _checks.instances("worlds", worlds, WorldCore)]
    if len(set(natives)) < len(natives):
        raise InvalidValueError("worlds has the same world twice; give each once")
    threads = None if threads is None else _checks.whole("threads", threads, least=1)
    for left in range(_checks.whole("steps", steps), 0, -_STEPS_IN_A_ROUND):
        _native.step_all(natives, min(left, _STEPS_IN_A_ROUND), threads)


def _run_threads(*, running: bool) -> None:
    """Threads do not survive `fork`, so those of each world are stopped before it and started again on both sides."""
    for world, count in list(_THREAD_COUNTS.items()):
        with suppress(BusyError):
            world._call("world.set_threads", count if running else 1)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _run_threads(running=False),
        after_in_parent=lambda: _run_threads(running=True),
        after_in_child=lambda: _run_threads(running=True),
    )
