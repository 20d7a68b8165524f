"""Reads and writes many bodies at once, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks
from ._body import Body
from ._calling import WorldCore
from .errors import InvalidValueError

if TYPE_CHECKING:
    from ._world import World

_FLOAT = np.dtype(np.float32)


class BodyArrays:
    """An array has a row for each of `bodies`: x, y, and the same quantity about the axis.

    What is read is `float32`, in a new array or in `out`. What is written may be any numbers, and one row serves for
    all bodies. A stale body or a number out of range is an error that changes nothing. A force or an impulse that
    would make its body's speed overflow stops the call at its row.
    """

    __slots__ = ()

    @property
    def _owner(self) -> WorldCore:
        raise NotImplementedError

    @property
    def body_ids(self) -> NDArray[np.uint64]:
        """The id of the body in each row."""
        return np.frombuffer(self._owner._native.body_ids(), np.uint64)

    def poses(self, out: NDArray[np.float32] | None = None, *, blend: float | None = None) -> NDArray[np.float32]:
        """Each body's position and angle, now or a share `blend` of the way through the last step."""
        ids = self.body_ids
        rows = output(out, (len(ids), 3), _FLOAT)
        self._owner._native.read_poses(ids, rows, None if blend is None else _checks.share("blend", blend))
        return rows

    def velocities(self, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """Each body's velocity and angular velocity."""
        ids = self.body_ids
        rows = output(out, (len(ids), 3), _FLOAT)
        self._owner._native.read_velocities(ids, rows)
        return rows

    def set_poses(self, poses: ArrayLike) -> None:
        """Teleports each body to a position and an angle."""
        self._write("poses", poses)

    def set_velocities(self, velocities: ArrayLike) -> None:
        """Sets each body's velocity and angular velocity."""
        self._write("velocities", velocities)

    def apply_forces(self, forces: ArrayLike) -> None:
        """Applies a force and a torque to each body, during the next step."""
        self._write("forces", forces)

    def apply_impulses(self, impulses: ArrayLike) -> None:
        """Applies an impulse and an angular impulse to each body."""
        self._write("impulses", impulses)

    def _write(self, name: Literal["poses", "velocities", "forces", "impulses"], values: ArrayLike) -> None:
        ids, rows = self.body_ids, _checks.floats(name, values)
        shape = (len(ids), 3)
        if rows.shape not in (shape, (3,)):
            raise InvalidValueError(f"{name} has the shape {rows.shape}; give {shape}, or (3,) for all bodies")
        self._owner._native.write(name, ids, np.array(np.broadcast_to(rows, shape), order="C"))


class Selection(BodyArrays):
    """Some bodies of one world in a fixed order, from `World.select`. Make it once, and use it in each frame."""

    __slots__ = ("_ids", "_world")

    def __init__(self, world: World, bodies: Iterable[Body]) -> None:
        """Selects bodies, which must all belong to the world."""
        self._world = world
        self._ids = np.array(ids_of(world, bodies), np.uint64).tobytes()

    @property
    def bodies(self) -> list[Body]:
        """The body in each row."""
        return [Body(self._world, id) for id in self.body_ids.tolist()]

    @property
    def body_ids(self) -> NDArray[np.uint64]:
        """The id of the body in each row."""
        return np.frombuffer(self._ids, np.uint64)

    def __len__(self) -> int:
        return len(self.body_ids)

    def __iter__(self) -> Iterator[Body]:
        return iter(self.bodies)

    @property
    def _owner(self) -> World:
        return self._world


def ids_of(world: World, bodies: Iterable[Body]) -> list[int]:
    """The ids of bodies, which must all belong to the world."""
    checked = _checks.instances("bodies", bodies, Body)
    for index, body in enumerate(checked):
        if body.world is not world:
            raise InvalidValueError(f"bodies[{index}] is {body}; give a handle of this world, not of another")
    return [body.id for body in checked]


def output(out: NDArray[Any] | None, shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    """The array to fill: the caller's, if it fits, or a new one."""
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype != dtype:
        raise _checks.wrong_type("out", out, f"an array of {'stun2d.HIT_DTYPE' if dtype.names else dtype}")
    if out.shape != shape:
        raise InvalidValueError(f"out has the shape {out.shape}; give {shape}")
    if not (out.flags.writeable and out.flags.aligned):
        raise InvalidValueError("out is read-only or not aligned; give an array such as numpy.empty makes")
    return out
