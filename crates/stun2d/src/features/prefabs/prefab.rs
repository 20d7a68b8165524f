//! A prefab, and how one is copied from a world.

use crate::defaults::is_default;
use crate::dynamics::body::{Body, BodyRef};
use crate::dynamics::joints::{JointCopy, JointRef};
use crate::error::{Error, Result, check};
use crate::features::buoyancy::{Field, Water};
use crate::features::character::Gait;
use crate::features::cords::{CordRecord, CordRef};
use crate::features::soft_bodies::SoftRecord;
use crate::features::tracks::{TrackRecord, TrackRef};
use crate::id::{BodyId, CordId, FieldId, JointId, SoftBodyId, TrackId, WaterId};
use crate::math::Vec2;
use crate::world::World;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A copy of some bodies and of all that joins them, to [spawn](World::spawn) into any world, any number of times.
///
/// Build the thing once in a world of its own, or copy it from the game's world. A prefab is plain data, and does not
/// change with its originals. It knows each thing by the id that the original had.
///
/// ```
/// use stun2d::{Body, Joint, Placement, Prefab, Shape, World};
///
/// let mut workshop = World::default();
/// let door = workshop.add_body(Body::dynamic().at([1.0, 0.0]).shape(Shape::rect(2.0, 0.1)))?;
/// let hinge = workshop.add_joint(Joint::revolute(None, door, [0.0, 0.0]).limit(0.0, 1.5))?;
/// let prefab = Prefab::from_world(&workshop);
///
/// let mut world = World::default();
/// let right = world.spawn(&prefab, Placement::at([8.0, 0.0]).mirrored(true))?;
/// assert_eq!(world.body(right.body(door)?)?.position().x, 7.0);
/// assert_eq!(world.joint(right.joint(hinge)?)?.limit(), Some([-1.5, 0.0]));
/// world.remove_instance(right.id())?;
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[doc(alias = "template", alias = "blueprint", alias = "PackedScene")]
pub struct Prefab {
    pub(super) units_per_meter: f32,
    /// The point of the originals' world that a placement's position stands for.
    pub(super) origin: Vec2,
    pub(super) bodies: Vec<(BodyId, Body)>,
    /// Gears come last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) joints: Vec<(JointId, JointCopy)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) ignored_pairs: Vec<[BodyId; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) gaits: Vec<(BodyId, Gait)>,
    /// The links and joints of tracks and cords are among the bodies and joints.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) tracks: Vec<(TrackId, TrackRecord)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) cords: Vec<(CordId, CordRecord)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) soft_bodies: Vec<(SoftBodyId, SoftRecord)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) water: Vec<(WaterId, Water)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) fields: Vec<(FieldId, Field)>,
}

impl Prefab {
    /// Copies all that is in a world, with its water and its fields, but not its settings, its air, its bounds or its
    /// liquids. The
    /// world's origin is the prefab's.
    pub fn from_world(world: &World) -> Self {
        let selection = Selection {
            world,
            bodies: world.bodies().map(|body| (body.id(), body)).collect(),
            tracks: world.tracks().map(TrackRef::id).collect(),
            cords: world.cords().map(CordRef::id).collect(),
            has_water: true,
        };
        Self {
            water: world.waters().map(|(id, water)| (id, water.clone())).collect(),
            fields: world.fields().map(|(id, field)| (id, field.clone())).collect(),
            ..selection.copy(Vec2::ZERO)
        }
    }

    /// Copies some bodies as they are now. The point `origin` of the world becomes the prefab's origin.
    ///
    /// With them come the joints, gears, cords and ignored pairs that are among them, or between them and the world,
    /// and each track whose wheels are all among them. To give one link of a cord or a track, or one cell of a soft
    /// body, brings the rest of it. A
    /// joint to any other body is left out.
    ///
    /// # Errors
    /// If an id is stale, no body is given, or `origin` is not finite.
    #[doc(alias = "copy", alias = "duplicate", alias = "clone_bodies")]
    pub fn from_bodies(
        world: &World,
        bodies: impl IntoIterator<Item = BodyId>,
        origin: impl Into<Vec2>,
    ) -> Result<Self> {
        let origin = check::vector("origin", origin.into())?;
        let bodies = bodies.into_iter().map(|id| Ok((id, world.body(id)?))).collect::<Result<BTreeMap<_, _>>>()?;
        if bodies.is_empty() {
            return Err(Error::invalid("bodies", "is empty; give at least one body to copy"));
        }
        let mut selection =
            Selection { world, bodies, tracks: BTreeSet::new(), cords: BTreeSet::new(), has_water: false };
        for soft in world.soft_bodies() {
            if soft.cells().any(|cell| selection.has(cell)) {
                selection.bodies.extend(soft.cells().map(|cell| (cell.id(), cell)));
            }
        }
        // A cord may be tied to the link of another.
        while selection.take_in_tracks() | selection.take_in_cords() {}
        Ok(selection.copy(origin))
    }

    /// The [units](crate::Settings::units_per_meter) of the world that it was copied from. A spawn converts from them.
    pub fn units_per_meter(&self) -> f32 {
        self.units_per_meter
    }
}

/// What is to be copied.
struct Selection<'w> {
    world: &'w World,
    bodies: BTreeMap<BodyId, BodyRef<'w>>,
    tracks: BTreeSet<TrackId>,
    cords: BTreeSet<CordId>,
    has_water: bool,
}

impl<'w> Selection<'w> {
    fn has(&self, body: BodyRef<'_>) -> bool {
        self.bodies.contains_key(&body.id())
    }

    /// Whether there are any of these bodies, and they are all selected.
    fn has_all(&self, mut bodies: impl Iterator<Item = BodyRef<'w>>) -> bool {
        bodies.next().is_some_and(|first| self.has(first)) && bodies.all(|body| self.has(body))
    }

    fn has_joint(&self, joint: JointRef<'w>) -> bool {
        let joints = joint.geared().unwrap_or([joint; 2]).into_iter();
        self.has_all(joints.flat_map(|joint| joint.a().into_iter().chain([joint.b()])))
    }

    /// Selects the tracks that go with the selected bodies, and says whether any is new.
    fn take_in_tracks(&mut self) -> bool {
        let (world, before) = (self.world, self.tracks.len());
        for track in world.tracks() {
            let wheels = track.definition().wheels.iter().filter_map(|&wheel| world.body(wheel).ok());
            if (self.has_all(wheels) || track.links().any(|link| self.has(link))) && self.tracks.insert(track.id()) {
                self.bodies.extend(track.links().map(|link| (link.id(), link)));
            }
        }
        self.tracks.len() > before
    }

    /// Does the same for cords.
    fn take_in_cords(&mut self) -> bool {
        let before = self.cords.len();
        for cord in self.world.cords() {
            let tied = cord.ties().into_iter().flatten().filter_map(JointRef::a);
            if (self.has_all(tied) || cord.links().any(|link| self.has(link))) && self.cords.insert(cord.id()) {
                self.bodies.extend(cord.links().map(|link| (link.id(), link)));
            }
        }
        self.cords.len() > before
    }

    /// A copy sleeps only if all that its original rests on is copied too.
    fn definition_of(&self, body: BodyRef<'w>) -> Body {
        let mut definition = body.definition();
        let touches_rest = || body.contacts().any(|contact| !self.bodies.contains_key(&contact.other.body.id));
        let hangs_on_rest = || body.joints().any(|joint| !self.has_joint(joint));
        definition.awake = definition.awake || touches_rest() || hangs_on_rest() || (!self.has_water && body.is_wet());
        definition
    }

    fn copy(&self, origin: Vec2) -> Prefab {
        let (world, bodies) = (self.world, || self.bodies.values().copied());
        let joints = bodies().flat_map(BodyRef::joints).filter(|&joint| self.has_joint(joint));
        let joints: BTreeMap<_, _> = joints.map(|joint| ((joint.geared().is_some(), joint.id()), joint)).collect();
        let pairs = bodies().flat_map(|body| body.ignored_bodies().map(move |other| [body.id(), other]));
        let soft_bodies =
            world.soft_bodies().filter(|soft| soft.cells().any(|cell| self.has(cell))).map(|soft| soft.id());
        Prefab {
            units_per_meter: world.units_per_meter(),
            origin,
            bodies: bodies().map(|body| (body.id(), self.definition_of(body))).collect(),
            joints: joints.into_values().map(|joint| (joint.id(), joint.copy())).collect(),
            ignored_pairs: pairs.filter(|[a, b]| a < b && self.bodies.contains_key(b)).collect(),
            gaits: bodies().filter_map(|body| Some((body.id(), world.gait_of(body.id())?))).collect(),
            tracks: self.tracks.iter().map(|&id| (id, world.features.tracks[id.0.index].clone())).collect(),
            cords: self.cords.iter().map(|&id| (id, world.features.cords[id.0.index].clone())).collect(),
            soft_bodies: soft_bodies.map(|id| (id, world.features.soft_bodies.records[id.0.index].clone())).collect(),
            water: Vec::new(),
            fields: Vec::new(),
        }
    }
}
