//! Migrates the durable part of a snapshot from format 1 to format 2. Neither format can change, so this file never
//! does.
//!
//! Format 1 is one stream of values with no names, laid out as postcard lays them out. So each type here has its fields
//! in format 1's order, to be read, and under format 2's names, to be written. Nothing is checked: the loader does
//! that.

use super::Writer;
use crate::error::{Error, Result, check};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(super) fn migrate(durable: &[u8]) -> Result<Vec<u8>> {
    let (mut input, mut output) = (Stream(durable), Writer::default());
    let (settings, clock) = input.next()?;

    let (body_ids, shape_ids): (Ids, Ids) = input.next()?;
    let bodies = input.one_for_each::<Body>(&body_ids)?.into_iter().map(NewBody::from).collect();
    output.put("bodies", &Bodies { body_ids, shape_ids, bodies });
    let ids = input.next()?;
    output.put("joints", &Joints { joints: input.one_for_each(&ids)?, ids });

    let (open_contacts, unread_events, pending_events, just_slept, pushed, aims) = input.next()?;
    output.put("sensors", &input.next::<Sensors>()?);
    output.put("buoyancy", &input.next::<Buoyancy>()?);
    output.put("characters", &input.next::<Characters>()?);
    output.put("cutting", &input.next::<Cutting>()?);
    output.put("bounds", &input.next::<Bounds>()?);
    let ids = input.next()?;
    output.put("tracks", &Tracks { tracks: input.one_for_each(&ids)?, ids });

    let dropping = input.next()?;
    let world =
        World { settings, clock, unread_events, pending_events, just_slept, pushed, aims, open_contacts, dropping };
    output.put("world", &world);
    check::sound(input.0.is_empty(), "it has bytes left over")?;
    let [durable, _] = output.finish();
    Ok(durable)
}

/// What is still to be read.
struct Stream<'a>(&'a [u8]);

impl Stream<'_> {
    fn next<T: DeserializeOwned>(&mut self) -> Result<T> {
        let (value, rest) = postcard::take_from_bytes(self.0).map_err(Error::damaged)?;
        self.0 = rest;
        Ok(value)
    }

    /// A list with no length of its own: one item for each id that is in use.
    fn one_for_each<T: DeserializeOwned>(&mut self, ids: &Ids) -> Result<Vec<T>> {
        ids.generations.iter().filter(|&generation| generation % 2 == 1).map(|_| self.next()).collect()
    }
}

/// A slot and its generation.
type Id = [u32; 2];
/// Also a rotation, as its cosine and sine.
type Point = [f32; 2];

/// Declares types that are read by position and written by name.
macro_rules! stored {
    ($($item:item)*) => { $(#[derive(Serialize, Deserialize)] #[serde(rename_all = "snake_case")] $item)* };
}

/// Declares types that only format 2 has.
macro_rules! written {
    ($($item:item)*) => { $(#[derive(Serialize)] #[serde(rename_all = "snake_case")] $item)* };
}

// The world.

written! {
    struct World {
        settings: Settings, clock: Clock, unread_events: Vec<Event>, pending_events: Vec<Event>, just_slept: Vec<Id>,
        pushed: Vec<Id>, aims: Vec<(Id, Option<Pose>)>, open_contacts: Vec<[Id; 2]>, dropping: Vec<[Id; 2]>,
    }
}

stored! {
    struct Settings {
        gravity: Option<Point>, units_per_meter: f32, substeps: u32, #[serde(skip_serializing)] _work_budget: u32,
        sleep: bool, hit_speed: Option<f32>, max_speed: Option<f32>,
    }
    struct Clock { steps: u64, time: f64, paused: bool }
    struct Ids { generations: Vec<u32>, free: Vec<u32> }
    struct Pose { position: Point, rotation: Point }
    struct Aabb { min: Point, max: Point }
    struct Tagged { id: Id, tag: u64 }
    struct Collider { body: Tagged, shape: Tagged }
    enum Event {
        ContactBegin { a: Collider, b: Collider, point: Point, normal: Point },
        ContactEnd { a: Collider, b: Collider },
        Hit { a: Collider, b: Collider, point: Point, normal: Point, speed: f32, impulse: f32 },
        SensorBegin { sensor: Collider, visitor: Collider },
        SensorEnd { sensor: Collider, visitor: Collider },
        WaterEnter { water: Tagged, body: Tagged, speed: f32 },
        WaterExit { water: Tagged, body: Tagged, speed: f32 },
        Split { body: Tagged, piece: Tagged },
        Removed { body: Tagged, reason: Removal },
        JointBroken { joint: Tagged },
        JointRemoved { joint: Tagged },
    }
    enum Removal { OutOfBounds, NonFinite, CarvedAway }
}

// Bodies. Format 1 has their properties in the middle of their state.

stored! {
    struct Body { options: BodyOptions, motion: Motion, properties: Properties, path: Path, shapes: Vec<Shape> }
    struct BodyOptions {
        tag: u64, r#type: BodyType, enabled: bool, can_sleep: bool, lock_rotation: bool,
        #[serde(skip_serializing)] _bullet: bool, cuttable: Option<bool>, mass: Option<f32>,
        center_of_mass: Option<Point>, inertia: Option<f32>, awake: bool,
    }
    enum BodyType { Static, Kinematic, Dynamic }
    struct Motion {
        center: Point, rotation: Point, remainder: Point, local_center: Point, velocity: Point, spin: f32,
        quiet_time: f32, force: Point, torque: f32,
    }
    struct Properties {
        linear_damping: f32, angular_damping: f32, sleep_speed: f32, gravity_scale: f32, acceleration: Point,
    }
    struct Path {
        previous_center: Point, previous_rotation: Point, turn: f32, previous_velocity: Point, previous_spin: f32,
    }
}

written! {
    struct Bodies { body_ids: Ids, shape_ids: Ids, bodies: Vec<NewBody> }
    struct NewBody { definition: Both<BodyOptions, Properties>, state: Both<Motion, Path>, shapes: Vec<NewShape> }
    /// The keys of two values, in one map.
    struct Both<A, B> { #[serde(flatten)] first: A, #[serde(flatten)] second: B }
}

fn both<A, B>(first: A, second: B) -> Both<A, B> {
    Both { first, second }
}

impl From<Body> for NewBody {
    fn from(Body { options, motion, properties, path, shapes }: Body) -> Self {
        let shapes = shapes.into_iter().map(NewShape::from).collect();
        Self { definition: both(options, properties), state: both(motion, path), shapes }
    }
}

// Shapes. Format 1 has their convex parts, and format 2 their geometry.

stored! {
    struct Shape { id: Id, options: ShapeOptions, detail: Option<Detail>, one_sided: bool, parts: Vec<Part> }
    struct ShapeOptions {
        tag: u64, category: u64, mask: u64, #[serde(serialize_with = "signed")] group: u32, friction: f32,
        restitution: f32, rolling_resistance: f32, friction_combine: Option<Combine>,
        restitution_combine: Option<Combine>, density: f32, sensor: bool, events: bool, hooks: bool,
    }
    enum Combine { GeometricMean, Average, Min, Multiply, Max }
    #[derive(Default)]
    struct Detail { form: Form, belts: Vec<Belt>, one_way: Option<Point> }
    #[derive(Default)]
    enum Form {
        #[default]
        Convex,
        Outline { points: Vec<Point>, holes: Vec<Vec<Point>> },
        Chain { points: Vec<Point>, closed: bool },
    }
    struct Belt { region: BeltRegion, speed: f32, speed_end: Option<f32>, origin: f64 }
    enum BeltRegion { All, Face(Point), Arc(Point) }
    struct Part { points: Vec<Point>, radius: f32 }
}

written! {
    struct NewShape {
        id: Id, definition: Both<Both<Geometry, ShapeOptions>, Surface>, parts: Vec<Vec<Point>>, belt_origins: Vec<f64>,
    }
    #[serde(tag = "type")]
    enum Geometry {
        Circle { center: Point, radius: f32 },
        Capsule { points: [Point; 2], radius: f32 },
        Polygon { points: Vec<Point>, holes: Vec<Vec<Point>>, radius: f32 },
        Chain { points: Vec<Point>, r#loop: bool, one_sided: bool },
    }
    struct Surface { one_way: Option<Point>, belts: Vec<NewBelt> }
    struct NewBelt { face: Option<Point>, arc: Option<Point>, speed: f32, speed_end: Option<f32> }
}

/// Format 1 has the bits of a signed number as an unsigned one.
fn signed<S: serde::Serializer>(bits: &u32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_i32(bits.cast_signed())
}

impl From<Shape> for NewShape {
    fn from(Shape { id, options, detail, one_sided, parts }: Shape) -> Self {
        let Detail { form, belts, one_way } = detail.unwrap_or_default();
        let radius = parts.first().map_or(0.0, |part| part.radius);
        let mut parts: Vec<_> = parts.into_iter().map(|part| part.points).collect();
        let geometry = match form {
            Form::Outline { points, holes } => Geometry::Polygon { points, holes, radius },
            Form::Chain { points, closed } => {
                parts.clear();
                Geometry::Chain { points, r#loop: closed, one_sided }
            }
            // A segment loads as a capsule with no radius.
            Form::Convex => match parts.pop().unwrap_or_default() {
                points if points.len() == 1 => Geometry::Circle { center: points[0], radius },
                points if points.len() == 2 => Geometry::Capsule { points: [points[0], points[1]], radius },
                points => Geometry::Polygon { points, holes: Vec::new(), radius },
            },
        };
        let belt_origins = belts.iter().map(|belt| belt.origin).collect();
        let surface = Surface { one_way, belts: belts.into_iter().map(NewBelt::from).collect() };
        Self { id, definition: both(both(geometry, options), surface), parts, belt_origins }
    }
}

impl From<Belt> for NewBelt {
    fn from(Belt { region, speed, speed_end, .. }: Belt) -> Self {
        let (face, arc) = match region {
            BeltRegion::All => (None, None),
            BeltRegion::Face(direction) => (Some(direction), None),
            BeltRegion::Arc(angles) => (None, Some(angles)),
        };
        Self { face, arc, speed, speed_end }
    }
}

// Joints and tracks.

written! {
    struct Joints { ids: Ids, joints: Vec<Joint> }
    struct Tracks { ids: Ids, tracks: Vec<TrackRecord> }
}

stored! {
    struct Joint {
        kind: JointKind, bodies: [Option<Id>; 2], geared: Option<[Id; 2]>, anchors: [Point; 2], axis: Point,
        reference: Point, grounds: [Point; 2], positions: [f32; 2], options: JointOptions, force: Point, torque: f32,
    }
    enum JointKind { Revolute, Prismatic, Wheel, Distance, Rope, Weld, Pulley, Gear, Friction, Motor, Target }
    struct JointOptions {
        tag: u64, limit: Option<[f32; 2]>, motor: Option<Motor>, spring: Option<Spring>, length: Option<f32>,
        ratio: Option<f32>, max_force: Option<f32>, max_torque: Option<f32>, correction: Option<f32>,
        break_force: Option<f32>, break_torque: Option<f32>, collide_connected: bool,
    }
    struct Motor { speed: f32, max: f32 }
    struct Spring { hertz: f32, damping: f32, target: Option<f32> }
    struct TrackRecord { definition: Track, links: Vec<Id>, hinges: Vec<Id>, link_length: f32 }
    struct Track {
        wheels: Vec<Id>, links: u32, thickness: f32, slack: f32, density: f32, friction: f32, category: u64, mask: u64,
        #[serde(serialize_with = "signed")] group: u32, break_force: Option<f32>, tag: u64,
    }
}

// Sensors, characters, fragile bodies and the bounds.

stored! {
    struct Sensors { visits: Vec<[Id; 2]>, edited: Vec<Id> }
    struct Characters { edited: bool, walkers: Vec<Walker> }
    struct Walker {
        id: Id, settings: Character, speed: f32, jump: Option<f32>, drops: bool, flight: Point, velocity: Point,
        outcome: Slide, pivot: Point,
    }
    struct Character { max_slope: f32, step_height: Option<f32>, push_force: Option<f32> }
    struct Slide { travel: Point, ground: Option<Touch>, wall: Option<Touch>, ceiling: Option<Touch>, crushed: bool }
    struct Touch { collider: Collider, point: Point, normal: Point, velocity: Point }
    struct Cutting { fragile: Vec<(Id, Fragile)> }
    struct Fragile { speed: f32, pieces: u32 }
    struct Bounds { aabb: Option<Aabb>, strays: Vec<Id> }
}

// Water, air and fields. Format 2 has the keys of a basin, and of a field's kind, beside the other keys.

stored! {
    struct Buoyancy {
        origin: [f64; 2], air: Option<Air>, water_ids: Ids, waters: Vec<(Id, Water)>, field_ids: Ids,
        fields: Vec<(Id, Field)>, hulls: Vec<(Id, Outline)>, stays: Vec<(Id, Id)>,
    }
    struct Air { density: f32, wind: Point, drag: f32, viscosity: f32, added_mass: f32 }
    struct Liquid {
        density: f32, drag: f32, viscosity: f32, added_mass: f32, current: Point, waves: Vec<Wave>,
        entry_damping: Option<EntryDamping>, tag: u64,
    }
    struct Wave { amplitude: f32, wavelength: f32, speed: Option<f32> }
    struct EntryDamping { x: f32, y: f32, spin: f32 }
    #[derive(Clone, Copy)]
    enum Falloff { None, Linear, InverseSquare }
}

#[derive(Deserialize)]
struct Water(Basin, Liquid);

#[derive(Deserialize)]
enum Basin {
    Rect { min: Point, max: Point },
    Polygon(Vec<Point>),
}

#[derive(Deserialize)]
struct Field(FieldKind, u64);

#[derive(Deserialize)]
enum FieldKind {
    Uniform(Point, Point, Point),
    Radial(Point, f32, Option<f32>, Falloff),
}

/// A hull never has holes, so format 2 has only its corners.
#[derive(Deserialize)]
struct Outline {
    points: Vec<Point>,
    _holes: Vec<Vec<Point>>,
}

written! {
    #[serde(untagged)]
    enum NewBasin<'a> { Rect { min: Point, max: Point }, Polygon { points: &'a [Point] } }
    #[serde(tag = "type")]
    enum NewField {
        Uniform { min: Point, max: Point, acceleration: Point, mask: u64 },
        Radial { center: Point, strength: f32, radius: Option<f32>, falloff: Falloff, mask: u64 },
    }
}

impl Serialize for Water {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let basin = match &self.0 {
            &Basin::Rect { min, max } => NewBasin::Rect { min, max },
            Basin::Polygon(points) => NewBasin::Polygon { points },
        };
        both(basin, &self.1).serialize(serializer)
    }
}

impl Serialize for Field {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mask = self.1;
        let field = match self.0 {
            FieldKind::Uniform(min, max, acceleration) => NewField::Uniform { min, max, acceleration, mask },
            FieldKind::Radial(center, strength, radius, falloff) => {
                NewField::Radial { center, strength, radius, falloff, mask }
            }
        };
        field.serialize(serializer)
    }
}

impl Serialize for Outline {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.points.serialize(serializer)
    }
}
