"""Levels, which worlds are built from, and prefabs, which are spawned into worlds."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, TypeVar, Unpack

from . import _checks
from ._arrays import ids_of
from ._body import Body
from ._calling import WorldCore
from ._decoding import decode
from ._deformable import SoftBody
from ._handle import Handle
from ._joint import Joint
from ._native import Level as NativeLevel
from ._native import Prefab as NativePrefab
from ._native import to_json
from ._parts import Cord, Field, Instance, Track, Water
from ._results import Marker
from ._vectors import Point
from .errors import WrongTypeError

if TYPE_CHECKING:
    from ._world import World

H = TypeVar("H", bound=Handle)

FilePath: TypeAlias = str | os.PathLike[str]
Scene: TypeAlias = "str | bytes | Mapping[str, Any] | Level"
"""What is taken for a scene: the contents of a scene file, the dict that `json.load` makes of one, or a `Level`."""


class ImportOptions(TypedDict, total=False):
    """The keywords for reading a Tiled map or an LDtk project."""

    pixels_per_meter: float
    """How many of the map's pixels make a metre. The default is the width of a tile."""
    layers: Sequence[str]
    """The names of the layers on which everything is solid."""
    known_files: Sequence[str]
    """Files that exist, such as those of an archive. A Tiled project, or a world's maps, are looked for among them."""


class Level:
    """A scene that is not at play: a scene file, a Tiled map, an LDtk project, a R.U.B.E. export or a saved world.

    It never changes. Give it to `World.from_scene` or to `Prefab`, any number of times.
    """

    __slots__ = ("_native",)
    _native: NativeLevel

    def __init__(
        self,
        scene: Scene,
        path: FilePath = "scene.json",
        read_file: Callable[[Path], bytes] = Path.read_bytes,
        **options: Unpack[ImportOptions],
    ) -> None:
        """Reads a level from memory.

        `path` is where its file would be. `read_file` gives each file that the level refers to, such as a tileset, and
        raises `OSError` for one that is not there.
        """
        if isinstance(scene, Level):
            self._native = scene._native
            return
        data = to_json("scene", scene, None) if isinstance(scene, Mapping) else scene
        data = data.encode(errors="surrogatepass") if isinstance(data, str) else data
        if not isinstance(data, bytes):
            raise _checks.wrong_type("scene", scene, "a file's contents, a dict or a Level, or use `open` for a path")
        self._native = NativeLevel.parse(data, _path(path), to_json("options", options, None), read_file)

    @staticmethod
    def open(path: FilePath, **options: Unpack[ImportOptions]) -> Level:
        """Reads a file, and those that it refers to."""
        return Level._around(NativeLevel.open(_path(path), to_json("options", options, None)))

    @staticmethod
    def example(name: str) -> Level:
        """One of the scenes that are built in, such as `harbour`."""
        return Level._around(NativeLevel.example(name))

    @staticmethod
    def examples() -> dict[str, str]:
        """The name and the summary of each scene that is built in."""
        return dict(NativeLevel.examples())

    @staticmethod
    def from_world(world: World) -> Level:
        """A world as it is now. The level runs almost as the world would; for the same bits, use `World.save`."""
        return Level._around(NativeLevel.from_world(_checks.instance("world", world, WorldCore)._native))

    @property
    def warnings(self) -> list[str]:
        """What the import or the export could not carry over."""
        return self._native.warnings()

    def to_json(self) -> str:
        """The text of a scene file."""
        return self._native.to_json()

    def to_dict(self) -> dict[str, Any]:
        """The scene file as a new dict, to edit it or to read its custom `properties`."""
        return dict(json.loads(self.to_json()))

    def __reduce__(self) -> tuple[type[Level], tuple[str]]:
        return Level, (self.to_json(),)

    @staticmethod
    def _around(native: NativeLevel) -> Level:
        level = Level.__new__(Level)
        level._native = native
        return level


@dataclass(frozen=True, slots=True)
class Spawned:
    """A new instance. Each dict takes a member's name in the scene, or the handle that was copied, to its copy."""

    instance: Instance
    bodies: dict[str | Body, Body]
    joints: dict[str | Joint, Joint]
    tracks: dict[str | Track, Track]
    cords: dict[str | Cord, Cord]
    soft_bodies: dict[str | SoftBody, SoftBody]
    waters: dict[str | Water, Water]
    fields: dict[str | Field, Field]
    markers: list[Marker]
    """Those of the prefab's scene, at their new places."""


class Prefab:
    """Bodies, with what joins them, that `World.spawn` adds to any world. It never changes."""

    __slots__ = ("_native", "_source")
    _native: NativePrefab
    _source: Level | World

    def __init__(self, scene: Scene) -> None:
        """Builds a scene, with its names and its markers."""
        self._source = Level(scene)
        self._native = NativePrefab.from_scene(self._source.to_json())

    @staticmethod
    def from_world(world: World) -> Prefab:
        """Copies all that is in a world."""
        return Prefab._around(NativePrefab.from_world(_checks.instance("world", world, WorldCore)._native), world)

    @staticmethod
    def from_bodies(world: World, bodies: Iterable[Body], origin: Point = (0, 0)) -> Prefab:
        """Copies some bodies and what joins them. `origin` is the point that `World.spawn` puts at its `position`."""
        native = _checks.instance("world", world, WorldCore)._native
        return Prefab._around(NativePrefab.from_bodies(native, ids_of(world, bodies), origin), world)

    @property
    def warnings(self) -> list[str]:
        """What its scene has that a prefab cannot hold."""
        return self._native.warnings()

    def __copy__(self) -> Prefab:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Prefab:
        return self if isinstance(self._source, Level) else Prefab._around(self._native, deepcopy(self._source, memo))

    def __reduce__(self) -> tuple[type[Prefab], tuple[Level]]:
        if not isinstance(self._source, Level):
            raise WrongTypeError("a prefab that was copied from a world cannot be pickled; pickle that world")
        return Prefab, (self._source,)

    @staticmethod
    def _around(native: NativePrefab, source: World) -> Prefab:
        prefab = Prefab.__new__(Prefab)
        prefab._native, prefab._source = native, source
        return prefab

    def _spawn(self, world: World, placement: object) -> Spawned:
        new = world._native.spawn(world, self._native, to_json("placement", placement, world))

        def copies(kind: type[H], key: str) -> dict[str | H, H]:
            return {
                original if isinstance(original, str) else decode(kind, original, self._source): decode(
                    kind, copy, world
                )
                for original, copy in new[key]
            }

        return Spawned(
            instance=decode(Instance, new["instance"], world),
            bodies=copies(Body, "bodies"),
            joints=copies(Joint, "joints"),
            tracks=copies(Track, "tracks"),
            cords=copies(Cord, "cords"),
            soft_bodies=copies(SoftBody, "soft_bodies"),
            waters=copies(Water, "waters"),
            fields=copies(Field, "fields"),
            markers=decode(list[Marker], new["markers"], world),
        )


def _path(path: FilePath) -> FilePath:
    if not isinstance(path, str | os.PathLike):
        raise _checks.wrong_type("path", path, "a string or a pathlib.Path")
    return path
