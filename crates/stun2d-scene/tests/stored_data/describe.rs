//! Describes a world as text, through its public getters. A release runs this same file to write the expected text.
//!
//! A line is a heading and then pairs. `key=value` is a value that is stored. `key~value` is one that is computed, and
//! may be rounded differently.

use std::fmt::Write;
use stun2d::*;
use stun2d_scene::Stage;

/// Bodies with a tag in this range move so simply that every solver agrees on their next steps.
pub const WATCHED: std::ops::Range<u64> = 1000..2000;
/// The numbers of further steps after which the watched bodies are described.
const CHECKPOINTS: [u32; 2] = [1, 12];

/// A value as one word. `Debug` serves only for numbers and the names of variants, since the rest of it may change.
trait Word {
    fn word(&self) -> String;
}

macro_rules! words {
    ($($type:ty),* => |$it:ident| $word:expr) => {$(
        impl Word for $type {
            fn word(&self) -> String {
                let $it = self;
                $word
            }
        }
    )*};
}

/// The fields of a struct, in braces.
macro_rules! fields {
    ($it:ident: $($field:ident),*) => {
        format!("{{{}}}", [$(format!("{}:{}", stringify!($field), $it.$field.word())),*].join(","))
    };
}

/// The named values, after the name of a variant.
macro_rules! variant {
    ($name:literal $(, $field:ident)*) => {
        format!("{}{{{}}}", $name, [$(format!("{}:{}", stringify!($field), $field.word())),*].join(","))
    };
}

/// Pairs of the name of a getter and what it gives.
macro_rules! getters {
    ($it:expr, $sign:literal: $($getter:ident),*) => {
        [$(format!("{}{}{}", stringify!($getter), $sign, $it.$getter().word())),*].join(" ")
    };
}

impl<T: Word> Word for Option<T> {
    fn word(&self) -> String {
        self.as_ref().map_or("none".into(), T::word)
    }
}

impl<T: Word> Word for [T] {
    fn word(&self) -> String {
        list(self)
    }
}

impl<T: Word + ?Sized> Word for &T {
    fn word(&self) -> String {
        T::word(self)
    }
}

impl<T: Word> Word for Tagged<T> {
    fn word(&self) -> String {
        format!("{}#{}", self.id.word(), self.tag)
    }
}

fn list<T: Word>(items: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.word()).collect::<Vec<_>>().join(","))
}

/// For things that come in no promised order.
fn set<T: Word>(items: impl IntoIterator<Item = T>) -> String {
    let mut words: Vec<_> = items.into_iter().map(|item| item.word()).collect();
    words.sort();
    list(words)
}

words!(bool, i32, u32, u64, usize, BodyType, Combine, Falloff, JointKind, Removal => |it| format!("{it:?}"));
// Adding zero drops the sign of a zero.
words!(f32, f64 => |it| format!("{:?}", it + 0.0));
words!(String => |it| it.clone());
words!(BodyId, ShapeId, JointId, WaterId, FieldId, TrackId => |it| format!("x{:x}", it.to_bits()));
words!(BodyRef<'_>, ShapeRef<'_>, JointRef<'_> => |it| it.id().word());
words!([f32; 2], [Vec2; 2], [JointRef<'_>; 2], Vec<Vec2> => |it| list(it));
words!(Vec2 => |it| list([it.x, it.y]));
words!(Aabb => |it| fields!(it: min, max));
words!(Transform => |it| fields!(it: position, rotation));
words!(Rotation => |it| it.angle().word());
words!(Collider => |it| fields!(it: body, shape));
words!(Filter => |it| fields!(it: category, mask, group));
words!(Belt => |it| fields!(it: region, speed, speed_end));
words!(Fragile => |it| fields!(it: speed, pieces));
words!(Motor => |it| fields!(it: speed, max));
words!(Spring => |it| fields!(it: hertz, damping, target));
words!(Character => |it| fields!(it: max_slope, step_height, push_force));
words!(Surface => |it| fields!(it: collider, point, normal, velocity));
words!(Air => |it| fields!(it: density, wind, drag, viscosity, added_mass));
words!(Wave => |it| fields!(it: amplitude, wavelength, speed));
words!(EntryDamping => |it| fields!(it: x, y, spin));
words!(Water => |it| fields!(it: basin, density, drag, viscosity, added_mass, current, waves, entry_damping, tag));
words!(Field => |it| fields!(it: kind, mask));
words!(Track => |it| fields!(it: wheels, links, thickness, slack, density, friction, filter, break_force, tag));
words!(BeltRegion => |it| match it {
    BeltRegion::All => "All".into(),
    BeltRegion::Face { direction, .. } => variant!("Face", direction),
    BeltRegion::Arc { from, to, .. } => variant!("Arc", from, to),
    _ => "unknown".into(),
});
words!(Basin => |it| match it {
    Basin::Rect(rect) => variant!("Rect", rect),
    Basin::Polygon(points) => variant!("Polygon", points),
    _ => "unknown".into(),
});
words!(FieldKind => |it| match it {
    FieldKind::Uniform { region, acceleration, .. } => variant!("Uniform", region, acceleration),
    FieldKind::Radial { center, strength, radius, falloff, .. } => variant!("Radial", center, strength, radius, falloff),
    _ => "unknown".into(),
});
words!(Geometry => |it| match it {
    Geometry::Circle { center, radius } => variant!("Circle", center, radius),
    Geometry::Capsule { points, radius } => variant!("Capsule", points, radius),
    Geometry::Segment { points } => variant!("Segment", points),
    Geometry::Polygon { points, holes, radius } => variant!("Polygon", points, holes, radius),
    Geometry::Chain { points, closed, one_sided } => variant!("Chain", points, closed, one_sided),
    _ => "unknown".into(),
});
words!(Event => |it| match it {
    Event::ContactBegin { a, b, point, normal, .. } => variant!("ContactBegin", a, b, point, normal),
    Event::ContactEnd { a, b, .. } => variant!("ContactEnd", a, b),
    Event::Hit { a, b, point, normal, speed, impulse, .. } => variant!("Hit", a, b, point, normal, speed, impulse),
    Event::SensorBegin { sensor, visitor, .. } => variant!("SensorBegin", sensor, visitor),
    Event::SensorEnd { sensor, visitor, .. } => variant!("SensorEnd", sensor, visitor),
    Event::WaterEnter { water, body, speed, .. } => variant!("WaterEnter", water, body, speed),
    Event::WaterExit { water, body, speed, .. } => variant!("WaterExit", water, body, speed),
    Event::Split { body, piece, .. } => variant!("Split", body, piece),
    Event::Removed { body, reason, .. } => variant!("Removed", body, reason),
    Event::JointBroken { joint, .. } => variant!("JointBroken", joint),
    Event::JointRemoved { joint, .. } => variant!("JointRemoved", joint),
    _ => "unknown".into(),
});

/// Everything that the world's getters tell, but for its contacts, which a later release finds anew.
pub fn world(world: &World) -> String {
    let mut lines = vec![settings(world), format!("world moved_bodies={}", set(world.moved_bodies()))];
    for it in world.bodies() {
        lines.push(body(it));
        lines.extend(it.shapes().map(shape));
        lines.extend(it.character().map(character));
    }
    for it in world.joints() {
        let state = getters!(it, "=": force, torque);
        lines.push(format!("{} {state} {}", joint(it), getters!(it, "~": anchors, angle, travel)));
    }
    lines.extend(world.tracks().map(track));
    lines.extend(fluids(world));
    lines.extend(world.events().iter().map(|event| format!("unread event={}", event.word())));
    lines.extend(next_ids(world.clone()));
    lines.join("\n") + "\n"
}

/// The names that a stage has given, and then its world.
pub fn stage(stage: &Stage) -> String {
    let bodies = stage.bodies().map(|(name, id)| format!("{name}:{}", id.word()));
    let joints = stage.joints().map(|(name, id)| format!("{name}:{}", id.word()));
    let mut text =
        format!("stage {} bodies={} joints={}", getters!(stage, "=": dt, steps_done), set(bodies), set(joints));
    let waters = list(["sea", "pond", "puddle"].map(|name| stage.water_id(name)));
    let fields = list(["fan", "moon"].map(|name| stage.field_id(name)));
    let tracks = list(["tread", "band"].map(|name| stage.track_id(name)));
    writeln!(text, " waters={waters} fields={fields} tracks={tracks}").unwrap();
    text + &world(stage.world())
}

/// What the next steps bring. That shows the state that has no getter, such as an aim, a jump or a pending event.
/// `step` takes one step and gives the world.
pub fn sequel(mut step: impl FnMut() -> World) -> String {
    let mut lines = Vec::new();
    for steps in 1..=CHECKPOINTS[1] {
        let world = step();
        let mut events: Vec<_> = world.events().iter().map(|event| format!("{steps} event={}", event.word())).collect();
        events.sort();
        lines.extend(events);
        if CHECKPOINTS.contains(&steps) {
            let mut state = vec![settings(&world), format!("world bodies={}", world.bodies().count())];
            for it in world.bodies().filter(|it| WATCHED.contains(&it.tag())) {
                let motion = getters!(it, "=": position, angle, velocity, angular_velocity, area);
                let flags = getters!(it, "=": body_type, is_enabled, is_awake);
                let belts = list(it.shapes().flat_map(ShapeRef::belts));
                state.push(format!("body {} tag={} {motion} {flags} belts={belts}", it.word(), it.tag()));
            }
            state.extend(world.joints().filter(|it| WATCHED.contains(&it.tag())).map(joint));
            state.extend(world.tracks().map(track));
            state.extend(fluids(&world));
            lines.extend(state.iter().map(|line| format!("{steps} {line}")));
        }
    }
    lines.join("\n").replace('=', "~") + "\n"
}

fn settings(it: &World) -> String {
    let settings = getters!(it, "=": gravity, units_per_meter, substeps, allows_sleep, hit_speed, max_speed);
    format!("world {settings} {}", getters!(it, "=": step_count, time, is_paused, bounds, air))
}

fn body(it: BodyRef<'_>) -> String {
    let pairs = [
        getters!(it, "=": tag, body_type, is_enabled, is_awake, can_sleep, is_rotation_locked, is_cuttable),
        getters!(it, "=": mass_override, center_of_mass_override, inertia_override, fragile, hull),
        getters!(it, "=": linear_damping, angular_damping, gravity_scale, acceleration, sleep_speed),
        getters!(it, "=": velocity, angular_velocity, force, torque, previous_velocity, previous_angular_velocity),
        getters!(it, "~": center, local_center, position, angle, previous_transform, mass, inertia, area, aabb),
        getters!(it, "~": is_wet, wet_share),
    ];
    format!("body {} {} midway~{} joints={}", it.word(), pairs.join(" "), it.sweep().at(0.5).word(), set(it.joints()))
}

fn shape(it: ShapeRef<'_>) -> String {
    let distances = (0..it.belts().len()).map(|belt| it.belt_distance(belt));
    let pairs = [
        getters!(it, "=": tag, geometry, filter, density, is_sensor, has_events, has_hooks, one_way),
        getters!(it, "=": friction, restitution, rolling_resistance, friction_combine, restitution_combine),
        format!("belts={} belt_distances~{}", list(it.belts()), list(distances)),
        format!("visitors={} visited_sensors={}", set(it.visitors()), set(it.visited_sensors())),
    ];
    format!("shape {} {}", it.word(), pairs.join(" "))
}

fn character(it: CharacterRef<'_>) -> String {
    let pairs = getters!(it, "=": settings, walk_speed, ground, wall, ceiling, is_grounded, is_crushed);
    format!("character {} {pairs}", it.body().word())
}

fn joint(it: JointRef<'_>) -> String {
    let pairs = [
        getters!(it, "=": tag, kind, a, b, geared, limit, motor, spring, ratio, max_force, max_torque, correction),
        getters!(it, "=": break_force, break_torque, collides_connected),
        getters!(it, "~": length, local_anchors, local_axis, reference_angle, grounds, target, target_angle),
    ];
    format!("joint {} {}", it.word(), pairs.join(" "))
}

fn track(it: TrackRef<'_>) -> String {
    let pairs = format!("{} {}", getters!(it, "=": definition, is_closed), getters!(it, "~": link_length));
    format!("track {} {pairs} links={} hinges={}", it.id().word(), list(it.links()), list(it.hinges()))
}

fn fluids(world: &World) -> Vec<String> {
    let waters = world.waters().map(|(id, water)| {
        let corners = match &water.basin {
            Basin::Rect(rect) => vec![rect.min, rect.max],
            Basin::Polygon(points) => points.clone(),
            _ => unreachable!("the fixtures have no other basin"),
        };
        // The height of a wave depends on the time, and on how far the origin has been shifted.
        let middle = corners.iter().fold(Vec2::ZERO, |sum, &corner| sum + corner) / corners.len() as f32;
        format!("water {} definition={} surface~{}", id.word(), water.word(), world.water_surface(middle).word())
    });
    waters.chain(world.fields().map(|(id, field)| format!("field {} definition={}", id.word(), field.word()))).collect()
}

/// The ids that new things get, which tell of the ids that have been freed.
fn next_ids(mut world: World) -> Vec<String> {
    let mut add_one_of_each = || -> Result<String> {
        let body = world.add_body(Body::dynamic())?;
        let wheel = world.add_body(Body::dynamic().at([2.5, 0.0]).shape(Shape::circle(1.0)))?;
        let ids = [
            body.word(),
            world.add_shape(body, Shape::circle(1.0))?.word(),
            world.add_joint(Joint::revolute(None, body, Vec2::ZERO))?.word(),
            world.add_water(Water::rect([0.0, 0.0], [1.0, 1.0]))?.word(),
            world.add_field(Field::radial(Vec2::ZERO, 1.0, Falloff::None))?.word(),
            world.add_track(Track::new([body, wheel], 10, 0.1))?.word(),
        ];
        Ok(format!("next ids={}", list(ids)))
    };
    (0..3).map(|_| add_one_of_each().unwrap()).collect()
}
