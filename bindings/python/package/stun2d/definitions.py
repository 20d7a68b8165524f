"""The keywords and the dicts that things are made from. They are the keys of a scene file.

`generate.py` writes this file from the engine's JSON Schema. Do not edit it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, Required, TypeAlias, TypedDict

from stun2d._handle import BodyHandle, JointHandle
from stun2d._vectors import Point

BodyType: TypeAlias = Literal["static", "kinematic", "dynamic"]
"""What moves a body."""


class Character(TypedDict, total=False):
    """How a character gets about. Give it to a kinematic `Body`, and steer it with `World::character_mut`."""

    air_control: float | None
    """The share of `push_force` with which a physical character steers in the air; 0.25 by default."""
    crush_force: float | None
    """The load in newtons from which it counts as crushed; by default its mass times 200 m/s²."""
    max_slope: float
    """The steepest slope that it stands on and walks up, in radians up to 89°; π/4 by default."""
    physical: bool
    """Whether forces move it as they move a dynamic body: joints, water, fields and what runs into it."""
    push_force: float | None
    """The most force with which it pushes dynamic bodies; by default its mass times 20 m/s²."""
    step_height: float | None
    """The highest step that it walks up, or down without leaving the ground; 0.3 m by default."""


Combine: TypeAlias = Literal["geometric_mean", "average", "min", "multiply", "max"]
"""How two shapes' frictions or restitutions make the pair's."""


class EntryDamping(TypedDict, total=False):
    """The arcade splash: factors from 0 to 1 on the velocity of a dry body, applied once as it moves into `Water`."""

    spin: float
    """The factor on spin."""
    x: float
    """The factor across gravity."""
    y: float
    """The factor along gravity."""


Falloff: TypeAlias = Literal["none", "linear", "inverse_square"]
"""How the pull of a radial `Field` depends on the distance r."""


class Filter(TypedDict, total=False):
    """Two shapes collide if each one's mask has a bit of the other's category, unless their group says otherwise."""

    category: int
    """What the shape is, as bits; 1 by default."""
    group: int
    """Shapes of one positive group always collide, and those of one negative group never do. 0 is no group."""
    mask: int
    """The categories that it collides with; all by default."""
    scope: int
    """Groups with one number are the same group only if they have the same scope; 0 by default."""


class Fragile(TypedDict, total=False):
    """Makes a body shatter around the point of a hard hit, as `World::shatter` would."""

    pieces: Required[int]
    """How many pieces it breaks into, from 2 to 4,096."""
    speed: Required[float]
    """The speed of approach above which a hit breaks it."""


JointKind: TypeAlias = Literal[
    "revolute",
    "prismatic",
    "wheel",
    "distance",
    "rope",
    "weld",
    "pulley",
    "gear",
    "friction",
    "motor",
    "target",
    "elastic",
]
"""The kinds of joint. Each is described at its constructor on `Joint`."""


class Motor(TypedDict, total=False):
    """Drives a joint at a speed."""

    max: Required[float]
    """The greatest torque or force."""
    speed: float
    """Radians or lengths a second."""


class Spring(TypedDict, total=False):
    """Pulls a joint toward a position. Give it a frequency, so that it feels the same whatever the masses, or a stiffness, so that a heavier load stretches it further."""

    damping: float
    """The damping ratio: 0 swings for ever, and 1 settles without overshoot."""
    hertz: float | None
    """Swings a second, without damping. The spring then feels the same whatever the masses."""
    stiffness: float | None
    """The stiffness in N/m, or in N·m for each radian, in place of `hertz`."""
    target: float | None
    """The angle, travel or length at rest. The default is 0, or the length of a distance joint or a rope."""


class Track(TypedDict, total=False):
    """The description of a closed loop of hinged links around wheels, which drive it by friction."""

    break_force: float | None
    """The force that breaks a hinge; none by default."""
    category: int
    """What the shape is, as bits; 1 by default."""
    density: float
    """The links' mass per area; 1 by default."""
    friction: float
    """The links' coefficient of friction; 0.6 by default."""
    group: int
    """Shapes of one positive group always collide, and those of one negative group never do. 0 is no group."""
    links: Required[int]
    """How many links it has."""
    mask: int
    """The categories that it collides with; all by default."""
    scope: int
    """Groups with one number are the same group only if they have the same scope; 0 by default."""
    slack: float
    """Extra length, as a share of the taut loop's; 0 by default."""
    tag: int
    """A number of the game's own, which every link, its shape and its hinge carry."""
    thickness: Required[float]
    """The thickness of a link, which is a capsule."""
    wheels: Sequence[BodyHandle]
    """The bodies around whose solid circles it is wrapped, in any order."""


class Wave(TypedDict, total=False):
    """A sine wave that travels on the surface of `Water`."""

    amplitude: Required[float]
    """The height of a crest above the calm surface, in metres."""
    speed: float | None
    """The speed of the crests in m/s, toward +x if gravity is toward −y. `None` is that of deep water, √(gλ/2π)."""
    wavelength: Required[float]
    """The distance between crests, in metres."""


ShapeType: TypeAlias = Literal["circle", "capsule", "segment", "polygon", "chain", "box", "ellipse"]


FieldType: TypeAlias = Literal["uniform", "radial", "floor"]


class FieldOptions(TypedDict, total=False):
    """The keys that any field takes."""

    mask: int
    """It acts on a body that has a solid shape in one of these categories; all by default. A body with no solid shape counts as category 1."""


class FieldKeys(FieldOptions, total=False):
    """Each type takes only some of these."""

    acceleration: Point
    """In m/s²."""
    max: Point
    """The corner with the greatest x and y."""
    min: Point
    """The corner with the least x and y."""
    center: Point
    """The point."""
    falloff: Falloff
    """How it weakens with distance."""
    radius: float | None
    """How far it reaches, in metres, if it has a limit."""
    strength: float
    """The pull in m/s², before falloff. A negative one pushes."""
    friction: float
    """A factor on the bodies' friction and grip; 1 by default. Ice has about 0.1."""
    velocity: Point
    """The velocity of the floor, in m/s."""


class Field(FieldKeys, total=False):
    """A region in which dynamic bodies accelerate, whatever their mass: a fan, a lift, a planet or a magnet."""

    type: Required[FieldType]


class Aabb(TypedDict, total=False):
    """An axis-aligned box. Its edges belong to it."""

    max: Required[Point]
    """The corner with the greatest x and y."""
    min: Required[Point]
    """The corner with the least x and y."""


class Air(TypedDict, total=False):
    """A fluid that fills all that is not water."""

    added_mass: float
    """The share of the displaced air that adds to a body's mass and inertia, but not to its weight; 1 by default."""
    density: float
    """In kg/m²; 0.0012 by default. A body that is less dense rises."""
    drag: float
    """The drag coefficient of faces that move into it; 1 by default."""
    viscosity: float
    """Drag in proportion to speed and to the displaced mass, in 1/s; 0 by default."""
    wind: Point
    """Its velocity, in m/s."""


class Belt(TypedDict, total=False):
    """A region of a shape whose surface moves and drags along, by friction, whatever touches it."""

    arc: Sequence[float] | None
    """The region runs counter-clockwise from the first angle to the second, in radians about the body's origin."""
    face: Point | None
    """A direction in the body's frame. The region is where the outward normal is within 45° of it."""
    speed: Required[float]
    """The surface's speed in m/s. Positive is clockwise, so that a top face moves toward +x."""
    speed_end: float | None
    """The speed at the end of an arc. It varies linearly from `speed` at the arc's start."""


class Cord(TypedDict, total=False):
    """The description of a rope of hinged links, which hangs, collides and carries loads, and which any cut parts."""

    a: BodyHandle | None
    """The body that its first end is tied to. By default the world."""
    anchor_a: Point | None
    """Where its first end starts, in the world, in metres. By default the centre of mass of `a`. With neither, the end hangs loose."""
    anchor_b: Point | None
    """Where its second end starts, in the world, in metres. By default the centre of mass of `b`. With neither, the end hangs loose."""
    b: BodyHandle | None
    """The body that its second end is tied to. By default the world."""
    break_force: float | None
    """The tension in newtons that parts it; none by default."""
    category: int
    """What the shape is, as bits; 1 by default."""
    cuttable: bool
    """Whether slices and carves part it; true by default."""
    damping: float
    """The links' linear and angular damping, in 1/s; 0 by default."""
    density: float
    """The links' mass per area; 1 by default."""
    friction: float
    """The links' coefficient of friction; 0.6 by default."""
    group: int
    """Shapes of one positive group always collide, and those of one negative group never do. 0 is no group."""
    length: float | None
    """Its length in metres. By default the distance between its ends."""
    links: int | None
    """How many links it has. By default they are about 0.2 m long, and number from 8 to 100."""
    loose_a: bool
    """Whether its first end is tied to nothing."""
    loose_b: bool
    """Whether its second end is tied to nothing."""
    mask: int
    """The categories that it collides with; all by default."""
    scope: int
    """Groups with one number are the same group only if they have the same scope; 0 by default."""
    tag: int
    """A number of the game's own, which its events, links, shapes and joints carry."""
    thickness: Required[float]
    """The thickness of a link, which is a capsule, in metres."""


class Emitter(TypedDict, total=False):
    """A jet of `Liquid`. It pours an area of `width` × its speed in each second. Under a surface it has no room to add any, and pumps the liquid that is there."""

    mouth_velocity: Point
    """How fast the mouth moves, in m/s, if the game carries it on a body. The jet has this velocity besides its own."""
    position: Required[Point]
    """The middle of its mouth, in the world, in metres."""
    velocity: Required[Point]
    """The velocity of the jet in m/s. With none, the emitter is off."""
    width: Required[float]
    """The width of the jet in metres, at most 1,000 spacings."""


class Explosion(TypedDict, total=False):
    """A blast that pushes what it can see, for `World::explode`, which has an example."""

    center: Required[Point]
    """Where it goes off."""
    impulse: Required[float]
    """The impulse at the centre in N·s, for each metre of width that faces the blast."""
    radius: Required[float]
    """The distance in metres at which it has fallen, linearly, to nothing."""


class Joint(TypedDict, total=False):
    """The description of a joint between a body `a`, or the world if that is `None`, and a body `b`."""

    a: BodyHandle | None
    """The first body. The default is the world."""
    anchor: Point | None
    """Where it holds both bodies, in the world."""
    anchor_a: Point | None
    """Where it holds `a`, in the world."""
    anchor_b: Point | None
    """Where it holds `b`, in the world."""
    angle: float | None
    """The angle of `b` minus that of `a` that a motor joint drives to. The default is the present difference."""
    axis: Point | None
    """The direction of travel, in the world."""
    b: BodyHandle | None
    """The second body. Only a gear has none."""
    break_force: float | None
    """The force in newtons above which it breaks."""
    break_torque: float | None
    """The torque in N·m above which it breaks."""
    collide_connected: bool
    """Whether the two bodies still collide with each other."""
    correction: float | None
    """The share of its error that it corrects in a step, from 0 to 1; 0.3 by default."""
    enabled: bool
    """Whether it acts; true by default. A disabled joint holds nothing, and lets its bodies collide."""
    ground_a: Point | None
    """The fixed point of a pulley from which `a` hangs, in the world."""
    ground_b: Point | None
    """The fixed point of a pulley from which `b` hangs, in the world."""
    joint_a: JointHandle | None
    """The first joint of a gear: a revolute or a prismatic joint."""
    joint_b: JointHandle | None
    """The second joint of a gear."""
    length: float | None
    """Its length in metres. The default is the present length."""
    limit: Sequence[float] | None
    """The least and the greatest angle in radians, or travel or length in metres."""
    local_anchor_a: Point | None
    """Where it holds `a`, in the frame of that body."""
    local_anchor_b: Point | None
    """Where it holds `b`, in the frame of that body."""
    local_axis: Point | None
    """The direction of travel in the frame of `a`, in place of `axis`."""
    max_force: float | None
    """The greatest force that it uses, in newtons."""
    max_torque: float | None
    """The greatest torque that it uses, in N·m."""
    motor: Motor | None
    """Drives the angle, travel or length at a speed."""
    offset: Point | None
    """Where a motor joint drives the origin of `b`, in the frame of `a`. The default is where it is."""
    ratio: float | None
    """The weight of the second side of a pulley or a gear; 1 by default."""
    reference_angle: float | None
    """The angle of `b` minus that of `a` at which the joint's angle is zero. The default is the present difference."""
    spring: Spring | None
    """Pulls the angle, travel or length toward a value."""
    start_angle: float | None
    """By how much `b` starts past a motor joint's `angle`. Only its whole turns count, and the joint unwinds them. The default is within half a turn."""
    tag: int
    """A number for the game's own use."""
    target: Point | None
    """The point that a target joint drags toward, in the world. The default is where its anchor is."""
    type: Required[JointKind]
    """Its kind."""
    wrap: bool
    """Whether a rope bends around the corners of the level."""


class Liquid(TypedDict, total=False):
    """A kind of liquid, with the emitters that pour it and the drains that take it away. It starts with no particles."""

    category: int
    """What the shape is, as bits; 1 by default."""
    density: float
    """Mass per area; 1 by default."""
    depth: float | None
    """The depth in metres down to which it keeps its volume within 3%. By default 5, or from 50 to 100 spacings. Four times the depth takes twice the time."""
    drains: Sequence[Aabb]
    """Boxes of the world in which its particles vanish."""
    emitters: Sequence[Emitter]
    """The jets that add to it."""
    group: int
    """Shapes of one positive group always collide, and those of one negative group never do. 0 is no group."""
    mask: int
    """The categories that it collides with; all by default."""
    scope: int
    """Groups with one number are the same group only if they have the same scope; 0 by default."""
    spacing: float | None
    """The distance between particles, in metres; 0.1 by default. All the liquids of a world have the same."""
    surface_tension: float
    """The energy of a metre of its surface, in newtons; 0 by default. A puddle is 2 √(this / (density × gravity)) deep."""
    tag: int
    """A number for the game's own use."""
    viscosity: float
    """The kinematic viscosity in m²/s. It is 0 by default, for water. At the default spacing, 0.2 looks like honey."""


class Placement(TypedDict, total=False):
    """Where and how a `Prefab` is spawned. It is mirrored and scaled first, then turned, and then moved."""

    angle: float
    """How far it is turned about its origin, in radians."""
    mirrored: bool
    """Whether its left and right change places."""
    position: Point
    """Where the prefab's origin goes, in metres."""
    scale: float
    """The factor on its lengths; 1 by default."""
    shared_groups: bool
    """Whether its filter groups are those of the world, as for teams. By default it gets groups of its own."""
    velocity: Point
    """A velocity in m/s, in the world, that is added to every body that is not static."""


class Settings(TypedDict, total=False):
    """How a world works."""

    gravity: Point | None
    """The acceleration of free fall. The default is 9.81 m/s² toward −y."""
    hit_speed: float | None
    """The least speed of approach that is reported as a hit; 1 m/s by default."""
    max_speed: float | None
    """The fastest that a dynamic body may go; 400 m/s by default."""
    sleep: bool
    """Whether bodies at rest fall asleep; they do by default."""
    substeps: int
    """The solver's sub-steps in each step, from 1 to 256; 4 by default."""
    units_per_meter: float
    """How many of the game's units of length make a metre; 1 by default. It scales every tolerance, and every default that has a length in it. Values that the game gives are never scaled."""


class Shatter(TypedDict, total=False):
    """How a body is to break, for `World::shatter`, which has an example."""

    pieces: Required[int]
    """How many pieces it breaks into, from 2 to 4,096."""
    point: Point | None
    """The point around which the shards are smallest, in the world. The default is the body's centre of mass."""
    seed: int
    """Chooses the pattern of cracks; 0 by default."""


class Tyre(TypedDict, total=False):
    """A wheel under a body that is seen from above. It rolls along its own x axis, and grips across that."""

    angle: float
    """How far it is steered from the body's x axis, in radians."""
    grip: Required[float]
    """The greatest acceleration that it gives to its share of the mass, in m/s². Past that, it skids."""
    motor: Motor | None
    """Drives it toward a speed in m/s, with up to a force in newtons. At a speed of 0, this is a brake."""
    position: Point
    """Where it is in the body's frame, in metres."""


class Water(TypedDict, total=False):
    """A region of water. It lifts and slows dynamic bodies, and reports those and kinematic ones as they come and go."""

    added_mass: float
    """The share of the displaced water that adds to a body's mass and inertia, but not to its weight; 1 by default."""
    current: Point
    """Its velocity, in m/s."""
    density: float
    """In kg/m²; 1 by default, like a shape's."""
    drag: float
    """The drag coefficient of faces that move into it; 1 by default."""
    entry_damping: EntryDamping | None
    """What it does to the velocity of a dry body that enters it; nothing by default."""
    max: Point | None
    """The corner of that box with the greatest x and y, in metres."""
    min: Point | None
    """The corner of a box of water with the least x and y, in metres."""
    points: Sequence[Point] | None
    """The outline of the region in metres, in place of `min` and `max`."""
    tag: int
    """A number of the game's, which its events carry."""
    viscosity: float
    """Drag in proportion to speed and to the displaced mass, in 1/s; 2 by default. It makes bobbing die out."""
    waves: Sequence[Wave]
    """The waves on its surface. Their heights add up."""


class ShapeOptions(TypedDict, total=False):
    """The keys that any shape takes."""

    angle: float
    """How far it is turned about its own origin, in radians."""
    belts: Sequence[Belt]
    """Regions whose surface moves. The first that covers a contact point applies."""
    category: int
    """What the shape is, as bits; 1 by default."""
    density: float
    """Its mass for each unit of area, in kg/m²; 1 by default."""
    edge_material_ids: Sequence[int]
    """For a chain, the material id of each edge, in place of `material_id`. Edge i starts at point i."""
    enabled: bool
    """Whether it takes part in the world; true by default. A disabled shape meets nothing and adds no mass."""
    events: bool
    """Whether its contacts and hits are reported. Either shape of a pair suffices."""
    friction: float
    """The coefficient of friction; 0.6 by default."""
    friction_combine: Combine | None
    """How its friction combines with another shape's. By default, as the geometric mean."""
    group: int
    """Shapes of one positive group always collide, and those of one negative group never do. 0 is no group."""
    hooks: bool
    """Whether its contacts go through the hook that the game gives to a step."""
    mask: int
    """The categories that it collides with; all by default."""
    material_id: int
    """A number of the game's own for what the surface is made of, from 0 to 65535. Hits and queries report it."""
    offset: Point
    """Where its origin is in the body's frame, in metres."""
    one_way: Point | None
    """A direction in the body's frame. Only what comes from that side is held."""
    restitution: float
    """The share of the speed of approach that a bounce gives back."""
    restitution_combine: Combine | None
    """How its restitution combines with another shape's. By default the greater counts."""
    rolling_resistance: float
    """Resists rolling with a torque of up to this × the radius × the normal force."""
    scope: int
    """Groups with one number are the same group only if they have the same scope; 0 by default."""
    sees_sensors: bool
    """Whether, as a sensor, it also reports other sensors."""
    sensor: bool
    """Whether it only reports overlaps. A sensor adds no mass."""
    static_friction: float | None
    """The coefficient of friction while the surfaces are not sliding. The default is the same as `friction`."""
    tag: int
    """A number for the game's own use."""


class ShapeKeys(ShapeOptions, total=False):
    """Each type takes only some of these."""

    center: Point
    """Its middle."""
    radius: float
    """Rounding, added outside."""
    points: Sequence[Point]
    """Its corners."""
    holes: Sequence[Sequence[Point]]
    """The corners of each hole."""
    loop: bool
    """Whether the last point joins the first."""
    one_sided: bool
    """Whether it is solid only on the right of its direction, and lets through what comes from there."""
    size: Point
    """Its full width and height."""


class Shape(ShapeKeys, total=False):
    """The description of a shape, in its body's frame. Its values are checked when it is added to a world."""

    type: Required[ShapeType]


class Floor(TypedDict, total=False):
    """Friction with the floor under a body, for a game that is seen from above."""

    angular_deceleration: float | None
    """The rate at which spinning slows, in rad/s². The default is `deceleration` over the body's radius of gyration."""
    deceleration: float
    """The rate at which sliding slows, in m/s². It is the coefficient of friction times 9.81."""
    tyres: Sequence[Tyre]
    """Wheels that grip sideways and roll forward. Each bears an equal share of the body's mass."""


class SoftBody(TypedDict, total=False):
    """A jelly or, if it has a pressure, a skin full of gas. Its values are checked when it is added to a world."""

    angle: float
    """The rotation of its frame at the start, in radians."""
    category: int
    """What the shape is, as bits; 1 by default."""
    cell_size: float | None
    """The width of a jelly's cell or the length of a skin's link, in metres. By default it has about 40 cells or 24 links."""
    cuttable: bool
    """Whether slices and carves affect it; true by default."""
    damping: float
    """How soon it stops wobbling, from 0 to 10; 0.5 by default."""
    density: float
    """Its mass over the area of its outline; 1 by default."""
    friction: float
    """The friction of its surface; 0.6 by default."""
    group: int
    """Shapes of one positive group always collide, and those of one negative group never do. 0 is no group."""
    mask: int
    """The categories that it collides with; all by default."""
    position: Point
    """Where the origin of its frame starts, in metres."""
    pressure: float | None
    """Makes it a skin, whose gas has this pressure in N/m at the area of its outline."""
    scope: int
    """Groups with one number are the same group only if they have the same scope; 0 by default."""
    shape: Required[Shape]
    """Its outline at rest, in its own frame: any shape that has an area. A skin has no holes."""
    stiffness: float | None
    """A jelly's Young's modulus in N/m: the force on each metre of width that would squash it flat. By default 144 times its density."""
    tag: int
    """A number for the game's own use. Its cells and its bonds have it too."""
    velocity: Point
    """Its velocity at the start, in m/s."""


class Body(TypedDict, total=False):
    """The description of a body and its shapes. Its values are checked when it is added to a world."""

    acceleration: Point
    """A constant acceleration in m/s², added to gravity."""
    anchors: Sequence[Point]
    """Points in a static body's frame that hold it. What a cut separates from them falls, and the body stays."""
    angle: float
    """How far it is turned, in radians."""
    angular_damping: float
    """The c, in 1/s, by which its spin decays as e^(−ct)."""
    angular_velocity: float
    """Its spin, in rad/s."""
    awake: bool
    """Whether it starts awake, as it does by default."""
    can_sleep: bool
    """Whether it may fall asleep, as it may by default."""
    center_of_mass: Point | None
    """Its centre of mass in its own frame, in place of what density gives."""
    character: Character | None
    """Makes a kinematic body walk, fall and climb steps."""
    cuttable: bool | None
    """Whether slicing and carving affect it. By default they do only if it is dynamic."""
    enabled: bool
    """Whether it moves and collides, as it does by default."""
    floor: Floor | None
    """Friction with the floor under it, for a game that is seen from above."""
    fragile: Fragile | None
    """Makes it shatter when it is hit hard."""
    gravity_scale: float
    """The share of gravity that it feels; 1 by default."""
    hull: Sequence[Point] | None
    """The outline that displaces water and air, in its own frame. By default its solid shapes do."""
    inertia: float | None
    """Its inertia about its centre of mass, in kg·m², in place of what density gives."""
    linear_damping: float
    """The c, in 1/s, by which its speed decays as e^(−ct)."""
    lock_rotation: bool
    """Whether it never turns."""
    lock_x: bool
    """Whether its centre of mass never moves along the world's x axis."""
    lock_y: bool
    """Whether its centre of mass never moves along the world's y axis."""
    mass: float | None
    """Its mass in kg, in place of what density gives. Given alone, it scales the inertia too."""
    max_speed: float | None
    """The fastest that it may go while it is dynamic, in m/s. The world's own limit applies too."""
    position: Point
    """Where its origin is, in metres."""
    shapes: Sequence[Shape]
    """Its shapes. A dynamic body with no shape is a point mass."""
    sleep_speed: float | None
    """The speed under which it counts as resting; 0.05 m/s by default."""
    tag: int
    """A number for the game's own use."""
    type: BodyType
    """What moves it. It is dynamic by default."""
    velocity: Point
    """The velocity of its centre of mass, in m/s."""
