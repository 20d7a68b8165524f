"""The world: its settings, and what is in it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self, TypeVar, Unpack

from . import _checks, _native, definitions
from ._arrays import BodyArrays, Selection
from ._body import Body, Character
from ._calling import Getter, LooseProperty, Property, box_keys
from ._deformable import Liquid, SoftBody
from ._drawing import Drawing
from ._handle import Handle
from ._joint import Joint
from ._levels import FilePath, ImportOptions, Level, Prefab, Scene, Spawned
from ._parts import Cord, Field, Instance, Track, Water
from ._queries import Cuts, Queries
from ._results import Counts, Marker
from ._saving import Saving
from ._shape import Shape
from ._stepping import Stepping
from ._vectors import Aabb, Box, Point, Vec2
from .errors import UnknownNameError

H = TypeVar("H", bound=Handle)


class World(Stepping, Queries, Cuts, Saving, BodyArrays):
    """A simulation. Units are metres, kilograms, seconds and radians, and y is up.

    A call that refuses an argument leaves the world as it was.
    """

    __slots__ = ()

    def __init__(self, **settings: Unpack[definitions.Settings]) -> None:
        """An empty world. By default, gravity is 9.81 m/s² toward -y."""
        self._native = _native.World(_native.to_json("settings", settings, None))

    @classmethod
    def from_scene(cls, scene: Scene) -> Self:
        """The world of a scene, with its names. Steps play its script."""
        return cls._around(Level(scene)._native.build())

    @classmethod
    def open(cls, path: FilePath, **options: Unpack[ImportOptions]) -> Self:
        """The world of a scene file, a Tiled map, an LDtk project or a R.U.B.E. export."""
        return cls.from_scene(Level.open(path, **options))

    @classmethod
    def example(cls, name: str) -> Self:
        """The world of a scene that is built in, such as `harbour`. `Level.examples` lists them."""
        return cls.from_scene(Level.example(name))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"

    # Settings.
    settings = Getter[definitions.Settings]("world.settings", "The keywords that make an empty world like it.")
    gravity = LooseProperty[Vec2, Point]("world.gravity", "world.set_gravity", "Setting it wakes every body.")
    air = Property[definitions.Air | None]("world.air", "world.set_air", "What fills the space outside the water.")
    units_per_meter = Getter[float]("world.units_per_meter", "How many of the game's units of length make a metre.")
    substeps = Getter[int]("world.substeps", "The solver's sub-steps in each step.")
    allows_sleep = Getter[bool]("world.allows_sleep", "Whether bodies at rest fall asleep.")
    hit_speed = Getter[float]("world.hit_speed", "The least speed of approach that is reported as a `Hit`.")
    max_speed = Getter[float]("world.max_speed", "The fastest that a dynamic body may go.")

    @property
    def bounds(self) -> Aabb | None:
        """The level's box, if it has one. A body that ends a step wholly outside is removed, with an event."""
        return self._optional(Aabb, "world.bounds")

    @bounds.setter
    def bounds(self, bounds: Box | None) -> None:
        self._call("world.set_bounds", None if bounds is None else box_keys("bounds", bounds))

    def configure(self, **changes: Unpack[definitions.Settings]) -> None:
        """Changes some settings, and keeps the others. The units cannot change."""
        self._call("world.set_settings", self.settings | changes)

    # What is in it. Each list is new, and has the same order on every machine.
    counts = Getter[Counts]("world.counts", "How much it holds.")
    bodies = Getter[list[Body]]("world.bodies", "Every body, in the order of the rows of `poses`.")
    awake_bodies = Getter[list[Body]]("world.awake_bodies", "The bodies that are awake.")
    moved_bodies = Getter[list[Body]]("world.moved_bodies", "The bodies that the last step or a rollback moved.")
    characters = Getter[list[Character]]("world.characters", "Every character.")
    shapes = Getter[list[Shape]]("world.shapes", "Every shape.")
    joints = Getter[list[Joint]]("world.joints", "Every joint.")
    cords = Getter[list[Cord]]("world.cords", "Every cord.")
    tracks = Getter[list[Track]]("world.tracks", "Every track.")
    waters = Getter[list[Water]]("world.waters", "Every region of water.")
    liquids = Getter[list[Liquid]]("world.liquids", "Every liquid.")
    soft_bodies = Getter[list[SoftBody]]("world.soft_bodies", "Every soft body.")
    fields = Getter[list[Field]]("world.fields", "Every force field.")
    instances = Getter[list[Instance]]("world.instances", "Every instance of a prefab.")
    ignored_pairs = Getter[list[tuple[Body, Body]]]("world.ignored_pairs", "The bodies that ignore each other.")

    def add_body(self, **body: Unpack[definitions.Body]) -> Body:
        """Adds a body with its `shapes`. It is dynamic, unless its `type` is `static` or `kinematic`."""
        return self._one(Body, "world.add_body", body)

    def add_character(self, **body: Unpack[definitions.Body]) -> Character:
        """Adds a kinematic body that walks. The keyword `character` changes how it gets about."""
        settings = body.get("character")
        keys = {"type": "kinematic", **body, "character": {} if settings is None else settings}
        return self._one(Character, "world.add_body", keys)

    def add_joint(self, **joint: Unpack[definitions.Joint]) -> Joint:
        """Adds a joint of a `type`, such as `revolute`, between `a` and `b`. By default, `a` is the world."""
        return self._one(Joint, "world.add_joint", joint)

    def add_cord(self, **cord: Unpack[definitions.Cord]) -> Cord:
        """Adds a rope of hinged links, which a cut parts."""
        return self._one(Cord, "world.add_cord", cord)

    def add_track(self, **track: Unpack[definitions.Track]) -> Track:
        """Wraps a loop of links around `wheels`."""
        return self._one(Track, "world.add_track", track)

    def balloon(self, radius: float) -> definitions.Body:
        """The keywords of a round body that lifts five times its own mass in the world's `air`."""
        return self._one(definitions.Body, "world.balloon", radius)

    def add_water(self, **water: Unpack[definitions.Water]) -> Water:
        """Adds water in the box from `min` to `max`, or inside `points`. Where regions overlap, the last applies."""
        return self._one(Water, "world.add_water", water)

    def add_liquid(self, **liquid: Unpack[definitions.Liquid]) -> Liquid:
        """Adds a kind of liquid that flows, with no particles yet: `pour` it, or give it `emitters`."""
        return self._one(Liquid, "world.add_liquid", liquid)

    def add_soft_body(self, **soft_body: Unpack[definitions.SoftBody]) -> SoftBody:
        """Adds a jelly in the form of `shape` or, with a `pressure`, a skin full of gas."""
        return self._one(SoftBody, "world.add_soft_body", soft_body)

    def add_field(self, **field: Unpack[definitions.Field]) -> Field:
        """Adds a force field whose `type` is `uniform`, `radial` or `floor`. Where fields overlap, they add up."""
        return self._one(Field, "world.add_field", field)

    def spawn(self, prefab: Prefab, **placement: Unpack[definitions.Placement]) -> Spawned:
        """Adds a copy of a prefab, as a new instance."""
        return _checks.instance("prefab", prefab, Prefab)._spawn(self, placement)

    def select(self, bodies: Iterable[Body]) -> Selection:
        """Chooses bodies, to read and write them as arrays in each frame."""
        return Selection(self, bodies)

    def clear_forces(self) -> None:
        """Takes back the forces and torques that were applied to any body since the last step."""
        self._call("world.clear_forces")

    def shift_origin(self, by: Point) -> None:
        """Subtracts `by` from every position, so that the action stays where 32-bit floats are precise."""
        self._call("world.shift_origin", by)

    def draw(self, blend: float = 1, *, contacts: bool = False) -> Drawing:
        """A picture of the world, a share `blend` of the way through the last step, with or without its contacts."""
        return Drawing._from_bytes(*self._native.draw(_checks.share("blend", blend), bool(contacts)))

    # What a scene adds.
    markers = Getter[list[Marker]]("world.markers", "The markers of its scene, and of that scene's instances.")
    named_events = Getter[list[dict[str, Any]]](
        "world.named_events", "If it came from a scene, the last step's events as `stun2d run --json` prints them."
    )

    def body(self, name: str) -> Body:
        """The body that the scene gave this name."""
        return self._named(Body, "world.body_id", name)

    def joint(self, name: str) -> Joint:
        """The joint that the scene gave this name."""
        return self._named(Joint, "world.joint_id", name)

    def cord(self, name: str) -> Cord:
        """The cord that the scene gave this name."""
        return self._named(Cord, "world.cord_id", name)

    def track(self, name: str) -> Track:
        """The track that the scene gave this name."""
        return self._named(Track, "world.track_id", name)

    def water(self, name: str) -> Water:
        """The water that the scene gave this name."""
        return self._named(Water, "world.water_id", name)

    def liquid(self, name: str) -> Liquid:
        """The liquid that the scene gave this name."""
        return self._named(Liquid, "world.liquid_id", name)

    def soft_body(self, name: str) -> SoftBody:
        """The soft body that the scene gave this name."""
        return self._named(SoftBody, "world.soft_body_id", name)

    def field(self, name: str) -> Field:
        """The field that the scene gave this name."""
        return self._named(Field, "world.field_id", name)

    def instance(self, name: str) -> Instance:
        """The instance that the scene gave this name."""
        return self._named(Instance, "world.instance_id", name)

    @property
    def buttons(self) -> list[str]:
        """The names of the buttons in the scene's `controls`."""
        return self._list(str, "world.buttons")

    def set_button(self, name: str, is_held: bool) -> None:
        """Presses one of the scene's `buttons`, or lets it go."""
        self._call("world.set_button", name, is_held)

    def take_warnings(self) -> list[str]:
        """Lines for the user since the last call: what an import left out, actions that were skipped, and the like."""
        return self._list(str, "world.take_warnings")

    def _named(self, kind: type[H], call: str, name: str) -> H:
        found = self._optional(kind, call, name)
        if found is None:
            noun = call.removeprefix("world.").removesuffix("_id").replace("_", " ")
            raise UnknownNameError(f"no {noun} is named {name!r}; give a name from the world's scene")
        return found
