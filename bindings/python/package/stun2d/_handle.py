"""The base of all handles."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

from . import _checks
from ._calling import Callee, WorldCore
from .errors import StaleHandleError

if TYPE_CHECKING:
    from ._body import Body
    from ._joint import Joint
    from ._world import World

# For `definitions`, which the handles' own modules import, and which has a `Body` and a `Joint` of its own.
BodyHandle: TypeAlias = "Body"
JointHandle: TypeAlias = "Joint"


class Handle(Callee):
    """Names one thing in one world. It holds no state, so it keeps working after a rollback.

    Two handles are equal if they name the same thing in the same world. Once the thing is removed, its handle raises
    `StaleHandleError`, and never comes to name another.
    """

    __slots__ = ("_id", "_world")
    _id: int
    _world: World

    _FIND: ClassVar[str]
    """A call that fails only if the thing is gone. Each kind of thing has its own."""
    _REMOVE: ClassVar[str]

    def __init__(self, world: World, id: int) -> None:
        """The handle for an id, such as one in an array of hits, or that of the same thing in a copy of its world."""
        _checks.instance("world", world, WorldCore)
        self._world = world
        self._id = _checks.whole("id", id)

    @property
    def world(self) -> World:
        """The world that it belongs to."""
        return self._world

    @property
    def id(self) -> int:
        """Its id, which is the same in copies and snapshots of its world, and in every language."""
        return self._id

    @property
    def exists(self) -> bool:
        """Whether the thing is in the world now."""
        try:
            self._call(self._FIND)
        except StaleHandleError:
            return False
        return True

    def remove(self) -> None:
        """Removes the thing from its world, with all that is a part of it."""
        self._call(self._REMOVE)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Handle):
            return NotImplemented
        return self._id == other._id and self._world is other._world and self._FIND == other._FIND

    def __hash__(self) -> int:
        return hash((self._id, id(self._world)))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._id & 0xFFFF_FFFF}v{self._id >> 32}>"

    def __reduce__(self) -> tuple[type[Self], tuple[World, int]]:
        return type(self), (self._world, self._id)

    @property
    def _owner(self) -> World:
        return self._world

    def _call(self, name: str, *arguments: object) -> Any:
        """A call on the world, such as `world.remove_body`, gets the handle as its first argument."""
        if name.startswith("world."):
            arguments = (self, *arguments)
        return self._world._native.call(self._world, name, self._id, arguments)

    @classmethod
    def _decode(cls, data: Any, world: World) -> Self:
        match data:
            case {"id": tagged}:
                return cls._decode(tagged, world)
            case [index, generation]:
                return cls(world, generation << 32 | index)
            case Handle():
                return data if isinstance(data, cls) else cls(world, data._id)
        return cls(world, data)
