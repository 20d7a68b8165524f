"""The part of `World` that copies, saves, rolls back and records."""

from __future__ import annotations

from copy import deepcopy
from typing import Any, Self

from . import _checks, _native
from ._calling import Getter, Property, WorldCore
from ._levels import Level


class Saving(WorldCore):
    """A copy, a pickle and a snapshot all go on with the same bits as the world that they were made from."""

    __slots__ = ()

    state_hash = Getter[int]("world.state_hash", "A fingerprint of all its state, the same on every platform.")
    local_tags = Property[bool](
        "world.has_local_tags", "world.set_local_tags", "Whether tags may differ between peers, and are not hashed."
    )

    def copy(self) -> Self:
        """Another world in the same state. `Body(copy, body.id)` is the copy of a body."""
        twin = self._around(self._native.copy())
        _attributes(twin).update(_attributes(self))
        return twin

    def copy_from(self, source: Saving) -> None:
        """Rolls back: takes on the state of another world. This world's handles keep working."""
        self._native.copy_from(_checks.instance("source", source, WorldCore)._native)

    def save(self) -> bytes:
        """A snapshot, which every later release opens in every language. It has a scene's names, but not its script."""
        return self._native.save()

    @classmethod
    def load(cls, snapshot: bytes | bytearray | memoryview) -> Self:
        """The world in a snapshot."""
        return cls._around(_native.World.load(snapshot))

    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Rolls back to a snapshot. Handles keep working, and a scene's script goes on from there."""
        self._native.restore(snapshot)

    def diff(self, other: Saving) -> list[str]:
        """A line for each value in which two worlds differ."""
        return self._native.diff(_checks.instance("other", other, WorldCore)._native)

    def validate(self) -> None:
        """Checks the engine's own structures, which is slow. An error means a fault in the engine."""
        self._call("world.validate")

    def start_recording(self) -> None:
        """Begins to record the world, and every call that changes it, for `stun2d replay`."""
        self._call("world.start_recording")

    def take_recording(self) -> bytes:
        """The bytes that have been recorded since the last call, to append to a file."""
        return self._one(bytes, "world.take_recording")

    def stop_recording(self) -> bytes:
        """Ends the recording, and gives its last bytes."""
        return self._one(bytes, "world.stop_recording")

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self._around(self._native.copy())
        _attributes(twin).update(deepcopy(_attributes(self), memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {
            "scene": self._native.source(),
            "snapshot": self.save(),
            "max_steps": self._call("world.max_steps"),
            "attributes": _attributes(self),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["scene"] is None:
            self._native = _native.World.load(state["snapshot"])
        else:
            self._native = Level(state["scene"])._native.build()
            self.restore(state["snapshot"])
        self._call("world.set_max_steps", state["max_steps"])
        _attributes(self).update(state["attributes"])


def _attributes(world: WorldCore) -> dict[str, Any]:
    """What a subclass keeps on a world."""
    return getattr(world, "__dict__", {})
