//! What a step reports.

use crate::id::{BodyId, Collider, CordId, JointId, LiquidId, Tagged, WaterId};
use crate::math::Vec2;
use crate::storage::reusing_clone;
use serde::{Deserialize, Serialize};

/// Something that happened in the last step, or in an edit before it.
///
/// Every beginning gets exactly one end, whatever ends it. The things named may be gone by the time the event is
/// read, so each comes with its tag.
///
/// ```
/// use stun2d::{Body, Event, Shape, World};
///
/// let mut world = World::new([0.0, -10.0]);
/// world.add_body(Body::fixed().shape(Shape::rect(20.0, 1.0)))?;
/// world.add_body(Body::dynamic().at([0.0, 6.0]).tag(7).shape(Shape::circle(0.5).events(true)))?;
/// let mut damage = 0.0;
/// for _ in 0..90 {
///     world.step(1.0 / 60.0)?;
///     for event in world.events() {
///         match event {
///             Event::Hit { a, b, speed, .. } if a.body.tag == 7 || b.body.tag == 7 => damage += speed,
///             _ => {}
///         }
///     }
/// }
/// assert!((damage - 10.0).abs() < 0.2);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// Two shapes began to touch, and one of them has [`events`](crate::Shape::events) on.
    #[non_exhaustive]
    #[doc(alias = "CollisionEvent", alias = "b2ContactBeginTouchEvent", alias = "BeginContact")]
    ContactBegin {
        /// One shape.
        a: Collider,
        /// The other.
        b: Collider,
        /// Where they touch.
        point: Vec2,
        /// The unit normal, from `a` to `b`.
        normal: Vec2,
    },
    /// Two shapes ceased to touch. Falling asleep ends nothing.
    #[non_exhaustive]
    #[doc(alias = "b2ContactEndTouchEvent", alias = "EndContact")]
    ContactEnd {
        /// One shape.
        a: Collider,
        /// The other.
        b: Collider,
    },
    /// Two shapes met faster than the world's hit speed, and one of them has [`events`](crate::Shape::events) on.
    #[non_exhaustive]
    #[doc(alias = "ContactForceEvent", alias = "b2ContactHitEvent")]
    Hit {
        /// One shape.
        a: Collider,
        /// The other.
        b: Collider,
        /// Where they met.
        point: Vec2,
        /// The unit normal, from `a` to `b`.
        normal: Vec2,
        /// The speed of approach.
        speed: f32,
        /// The impulse along the normal in this step.
        impulse: f32,
        /// The [material ids](crate::Shape::material_id) of `a` and of `b`, where they met.
        #[serde(default)]
        material_ids: [u16; 2],
    },
    /// A shape began to overlap a sensor.
    #[non_exhaustive]
    #[doc(alias = "b2SensorBeginTouchEvent")]
    SensorBegin {
        /// The sensor.
        sensor: Collider,
        /// What came in.
        visitor: Collider,
    },
    /// A shape ceased to overlap a sensor.
    #[non_exhaustive]
    #[doc(alias = "b2SensorEndTouchEvent")]
    SensorEnd {
        /// The sensor.
        sensor: Collider,
        /// What left.
        visitor: Collider,
    },
    /// A body entered water: once, however many shapes it has.
    #[non_exhaustive]
    WaterEnter {
        /// The water.
        water: Tagged<WaterId>,
        /// The body.
        body: Tagged<BodyId>,
        /// Its speed through the water.
        speed: f32,
    },
    /// A body left water.
    #[non_exhaustive]
    WaterExit {
        /// The water.
        water: Tagged<WaterId>,
        /// The body.
        body: Tagged<BodyId>,
        /// Its speed through the water.
        speed: f32,
    },
    /// A body was cut or shattered, and this is one of its pieces. The events of one split come in a row.
    #[non_exhaustive]
    Split {
        /// The body. It is gone, unless it has [anchors](crate::Body::anchors).
        body: Tagged<BodyId>,
        /// The piece.
        piece: Tagged<BodyId>,
    },
    /// The engine removed a body.
    #[non_exhaustive]
    Removed {
        /// The body, which is gone.
        body: Tagged<BodyId>,
        /// Why.
        reason: Removal,
    },
    /// A joint carried more than it could, and is gone.
    #[non_exhaustive]
    JointBroken {
        /// The joint.
        joint: Tagged<JointId>,
    },
    /// A joint went with one of its bodies or with the material at its anchor, a gear with one of its joints, or
    /// a hinge with a cut through its cord.
    #[non_exhaustive]
    JointRemoved {
        /// The joint.
        joint: Tagged<JointId>,
    },
    /// A cord was cut, or carried more than it could. The hinge that it lost has an event of its own.
    #[non_exhaustive]
    CordParted {
        /// The cord, which stays in the world.
        cord: Tagged<CordId>,
        /// Where it parted.
        point: Vec2,
    },
    /// Liquid fell into a region of water, and has gone. A step has one such event for each liquid and region.
    #[non_exhaustive]
    LiquidJoined {
        /// The liquid.
        liquid: Tagged<LiquidId>,
        /// The region, which does not rise by itself.
        water: Tagged<WaterId>,
        /// The middle of what has gone.
        point: Vec2,
        /// How much has gone.
        area: f32,
    },
}

/// Why the engine removed a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Removal {
    /// It was wholly outside the world's bounds.
    OutOfBounds,
    /// Its pose or velocity overflowed.
    NonFinite,
    /// A carve left nothing of it.
    CarvedAway,
}

reusing_clone! {
    /// The events of a world.
    #[derive(Default)]
    pub(crate) struct Events {
        /// The events of the last step, and how many of them the game has taken.
        pub reported: Vec<Event>,
        pub taken: usize,
        /// The events of the edits since that step, and of the step under way.
        pub pending: Vec<Event>,
    }
}

impl Events {
    /// The events of the last step that the game has not taken.
    pub fn unread(&self) -> &[Event] {
        &self.reported[self.taken..]
    }
}
