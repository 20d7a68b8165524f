//! What a step reports.

use std::mem::MaybeUninit;

use stun2d_facade::{EVENT_KINDS, REMOVALS, Thing};

use crate::access::{WorldMut, lend};
use crate::convert::ToC;
use crate::ids::{Collider, CordId, JointId, LiquidId, WaterId};
use crate::math::Vec2;
use crate::status::Status;
use crate::values::{List, Loans};

/// The kinds of event, each with the fields that it uses. A later release may add more.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum EventKind {
    /// Shapes `a` and `b` began to touch, and one has `events` on. It has a `point` and a `normal`.
    ContactBegin,
    /// Shapes `a` and `b` ceased to touch.
    ContactEnd,
    /// Shapes `a` and `b` met faster than the world's hit speed, and one has `events` on. It has a `point`, a
    /// `normal`, a `speed`, an `impulse` and `material_ids`.
    Hit,
    /// Shape `b` began to overlap the sensor `a`.
    SensorBegin,
    /// Shape `b` ceased to overlap the sensor `a`.
    SensorEnd,
    /// Body `a` entered `water` at a `speed`.
    WaterEnter,
    /// Body `a` left `water` at a `speed`.
    WaterExit,
    /// Body `a` was cut or shattered, and body `b` is one of its pieces.
    Split,
    /// The engine removed body `a`, for a `reason`.
    Removed,
    /// A `joint` carried more than it could, and is gone.
    JointBroken,
    /// A `joint` went with one of its bodies, or with the material at its anchor.
    JointRemoved,
    /// A `cord` parted at a `point`.
    CordParted,
    /// An `area` of a `liquid` fell into `water` around a `point`, and is gone.
    LiquidJoined,
}

/// In the facade's order. This stops compiling when the facade gains a kind.
const KINDS: [EventKind; EVENT_KINDS.len()] = {
    use EventKind::*;
    [
        ContactBegin,
        ContactEnd,
        Hit,
        SensorBegin,
        SensorEnd,
        WaterEnter,
        WaterExit,
        Split,
        Removed,
        JointBroken,
        JointRemoved,
        CordParted,
        LiquidJoined,
    ]
};

/// Why the engine removed a body.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Removal {
    /// It was wholly outside the world's bounds.
    OutOfBounds,
    /// Its pose or its velocity overflowed.
    NonFinite,
    /// A carve left nothing of it.
    CarvedAway,
}

const REASONS: [Removal; REMOVALS.len()] = [Removal::OutOfBounds, Removal::NonFinite, Removal::CarvedAway];

/// Something that happened in the last step, or in an edit before it. The fields that its kind does not use are 0.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Why a body was removed.
    pub reason: Removal,
    /// The first shape or body.
    pub a: Collider,
    /// The second shape or body.
    pub b: Collider,
    /// The water.
    pub water: WaterId,
    /// The joint.
    pub joint: JointId,
    /// The cord.
    pub cord: CordId,
    /// The tag of the water, the joint or the cord.
    pub tag: u64,
    /// Where it happened.
    pub point: Vec2,
    /// The unit normal, from `a` to `b`.
    pub normal: Vec2,
    /// The speed of approach, or the speed through the water.
    pub speed: f32,
    /// The impulse of a hit, along the normal.
    pub impulse: f32,
    /// The material ids of `a` and `b` where they met.
    pub material_ids: [u16; 2],
    /// How much liquid joined the water.
    pub area: f32,
    /// The liquid.
    pub liquid: LiquidId,
    /// The liquid's tag.
    pub liquid_tag: u64,
}

impl ToC<Event> for stun2d_facade::Event {
    fn to_c(&self, _: &mut Loans) -> Event {
        let things = EVENT_KINDS[self.kind as usize].subjects.iter().map(|&(_, thing)| thing);
        let subjects = things.zip(self.subjects);
        let only = |wanted| subjects.clone().find(|&(thing, _)| thing == wanted).map(|it| it.1).unwrap_or_default();
        let [water, joint, cord, liquid] = [Thing::Water, Thing::Joint, Thing::Cord, Thing::Liquid].map(only);
        let mut colliders = subjects.filter(|(thing, _)| matches!(thing, Thing::Body | Thing::Shape));
        let [a, b] = std::array::from_fn(|_| colliders.next().map(|it| it.1.into()).unwrap_or_default());
        Event {
            kind: KINDS[self.kind as usize],
            reason: REASONS[self.reason as usize],
            a,
            b,
            water: WaterId { bits: water.id },
            joint: JointId { bits: joint.id },
            cord: CordId { bits: cord.id },
            tag: water.tag | joint.tag | cord.tag,
            point: self.point.into(),
            normal: self.normal.into(),
            speed: self.speed,
            impulse: self.impulse,
            material_ids: self.material_ids.map(|id| id as u16),
            area: self.area,
            liquid: LiquidId { bits: liquid.id },
            liquid_tag: liquid.tag,
        }
    }
}

/// Lists what the last step reported. The world may be edited while the list is read; the events of such edits come
/// with those of the next step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_events(world: WorldMut, out: Option<&mut MaybeUninit<List<Event>>>) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.events())))
}
