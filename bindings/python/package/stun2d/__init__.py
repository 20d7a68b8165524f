"""A 2D rigid-body physics engine for games, with conveyors, water, cutting and exact rollback.

Start with `World`. `stun2d.definitions` has the keywords that things are made from, and `stun2d.pygame` and
`stun2d.matplotlib` draw a world.
"""

from . import _native, definitions
from ._arrays import Selection
from ._body import Body, Character
from ._deformable import Liquid, LiquidHit, SoftBody, SoftMesh
from ._drawing import Drawing, Figure
from ._events import (
    Contact,
    ContactBegin,
    ContactEnd,
    CordParted,
    Event,
    Hit,
    JointBroken,
    JointRemoved,
    LiquidJoined,
    Removed,
    SensorBegin,
    SensorEnd,
    Split,
    WaterEnter,
    WaterExit,
)
from ._geometry import Outline, manifold, separation, time_of_impact
from ._handle import Handle
from ._joint import Joint
from ._levels import ImportOptions, Level, Prefab, Spawned
from ._parts import Cord, Field, Instance, Track, Water
from ._queries import HIT_DTYPE, QueryFilter
from ._results import (
    Blast,
    Carving,
    CastHit,
    Collider,
    ContactPoint,
    Counts,
    Filling,
    ManifoldPoint,
    Marker,
    NearestPoint,
    Overlap,
    Piece,
    PredictedHit,
    Prediction,
    Separation,
    Sliced,
    Slide,
    Surface,
    SweptHit,
)
from ._shape import Shape
from ._shapes import box, capsule, chain, circle, ellipse, polygon, segment
from ._stepping import Hook, step_all
from ._vectors import Aabb, Point, Points, Pose, Vec2
from ._world import World
from .errors import (
    BusyError,
    Error,
    InvalidValueError,
    SceneError,
    SnapshotError,
    StaleHandleError,
    UnknownNameError,
    WrongTypeError,
)

__version__ = _native.VERSION

__all__ = [
    "HIT_DTYPE",
    "Aabb",
    "Blast",
    "Body",
    "BusyError",
    "Carving",
    "CastHit",
    "Character",
    "Collider",
    "Contact",
    "ContactBegin",
    "ContactEnd",
    "ContactPoint",
    "Cord",
    "CordParted",
    "Counts",
    "Drawing",
    "Error",
    "Event",
    "Field",
    "Figure",
    "Filling",
    "Handle",
    "Hit",
    "Hook",
    "ImportOptions",
    "Instance",
    "InvalidValueError",
    "Joint",
    "JointBroken",
    "JointRemoved",
    "Level",
    "Liquid",
    "LiquidHit",
    "LiquidJoined",
    "ManifoldPoint",
    "Marker",
    "NearestPoint",
    "Outline",
    "Overlap",
    "Piece",
    "Point",
    "Points",
    "Pose",
    "PredictedHit",
    "Prediction",
    "Prefab",
    "QueryFilter",
    "Removed",
    "SceneError",
    "Selection",
    "SensorBegin",
    "SensorEnd",
    "Separation",
    "Shape",
    "Sliced",
    "Slide",
    "SnapshotError",
    "SoftBody",
    "SoftMesh",
    "Spawned",
    "Split",
    "StaleHandleError",
    "Surface",
    "SweptHit",
    "Track",
    "UnknownNameError",
    "Vec2",
    "Water",
    "WaterEnter",
    "WaterExit",
    "World",
    "WrongTypeError",
    "box",
    "capsule",
    "chain",
    "circle",
    "definitions",
    "ellipse",
    "manifold",
    "polygon",
    "segment",
    "separation",
    "step_all",
    "time_of_impact",
]
