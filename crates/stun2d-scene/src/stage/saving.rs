//! Saves a stage as a snapshot of its world, with the names as the caller's bytes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stun2d::{BodyId, CordId, FieldId, InstanceId, JointId, LiquidId, SoftBodyId, TrackId, WaterId, World};

use super::controls::Player;
use super::names::SavedNames;
use super::{Stage, settings};
use crate::Error;
use crate::json;
use crate::model::{Marker, is_default};

/// Begins the caller's bytes of a stage's snapshot. JSON follows, to which later releases may only add keys.
const HEADING: &str = "stun2d-scene stage\n";
/// No count gets this far, and one that is under it cannot overflow.
pub(super) const LARGEST_COUNT: u64 = 1 << 60;

/// An id that can be kept as a number.
pub(super) trait Bits {
    fn bits(self) -> u64;

    fn with_bits(bits: u64) -> Self;
}

macro_rules! bits {
    ($($id:ty),*) => {$(
        impl Bits for $id {
            fn bits(self) -> u64 {
                self.to_bits()
            }

            fn with_bits(bits: u64) -> Self {
                Self::from_bits(bits)
            }
        }
    )*};
}
bits!(BodyId, JointId, TrackId, CordId, WaterId, FieldId, InstanceId, LiquidId, SoftBodyId);

/// Tells levels apart by the world that they start with. The script has no part in it, so that it can be edited.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Level {
    simulation_version: u32,
    hash: u64,
}

impl Level {
    pub fn of(start: &World) -> Self {
        Self { simulation_version: stun2d::SIMULATION_VERSION, hash: start.state_hash() }
    }

    /// Hashes of two simulation versions cannot be compared.
    fn is_known_to_differ(self, other: Self) -> bool {
        self.simulation_version == other.simulation_version && self.hash != other.hash
    }
}

/// What a stage has besides its world and its script.
#[derive(Default, Serialize, Deserialize)]
struct Notes {
    dt: f32,
    steps_done: u64,
    bodies: SavedNames,
    joints: SavedNames,
    tracks: SavedNames,
    #[serde(default)]
    cords: SavedNames,
    waters: SavedNames,
    fields: SavedNames,
    #[serde(default)]
    instances: SavedNames,
    #[serde(default)]
    liquids: SavedNames,
    #[serde(default)]
    soft_bodies: SavedNames,
    #[serde(default)]
    markers: Vec<(InstanceId, Arc<[Marker]>)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    #[serde(default, skip_serializing_if = "is_default")]
    player: Player,
}

impl Notes {
    fn read(bytes: &[u8]) -> Option<Self> {
        let notes: Self = json::read(std::str::from_utf8(bytes).ok()?, 0).ok()?;
        let takes_dt = settings::check_dt(notes.dt).is_ok();
        let Self { bodies, joints, tracks, cords, waters, fields, instances, liquids, soft_bodies, .. } = &notes;
        let names = [bodies, joints, tracks, cords, waters, fields, instances, liquids, soft_bodies];
        (takes_dt && notes.steps_done < LARGEST_COUNT && names.into_iter().all(SavedNames::is_sound)).then_some(notes)
    }
}

impl Stage {
    /// A snapshot of the world that also holds the names, `dt`, the number of steps done and the buttons that are held,
    /// but not the script or the controls. [`World::load`] opens it too.
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        let notes = Notes {
            dt: self.dt,
            steps_done: self.steps_done,
            bodies: self.bodies.save(),
            joints: self.joints.save(),
            tracks: self.tracks.save(),
            cords: self.cords.save(),
            waters: self.waters.save(),
            fields: self.fields.save(),
            instances: self.instances.save(),
            liquids: self.liquids.save(),
            soft_bodies: self.soft_bodies.save(),
            markers: self.markers.clone(),
            level: self.world_level,
            player: self.player.clone(),
        };
        self.world.save((HEADING.to_owned() + &json::write(&notes)).as_bytes())
    }

    /// A stage with no script, and with what [`resume`](Self::resume) takes from a snapshot.
    pub fn load(snapshot: &[u8]) -> Result<Self, Error> {
        let mut stage = Self::empty(World::default(), settings::DEFAULT_DT);
        stage.resume(snapshot).map(|()| stage)
    }

    /// Takes the world, the names and the step count from a snapshot, and goes on with the rest of its own script.
    /// The things in a snapshot that no stage saved get names such as `body#1`.
    ///
    /// If the run cannot go on with the same bits, or the snapshot is of a level that starts with another world,
    /// [`take_warnings`](Self::take_warnings) says so.
    ///
    /// # Errors
    /// If the snapshot is damaged or too new. The stage is then as it was.
    pub fn resume(&mut self, snapshot: &[u8]) -> Result<(), Error> {
        let stun2d::Loaded { world, user_data, is_exact, .. } = World::load(snapshot).map_err(Error::new)?;
        let ours = user_data.strip_prefix(HEADING.as_bytes());
        let unnamed = || Some(Notes { dt: self.dt, steps_done: world.step_count(), ..Notes::default() });
        let notes = ours.map_or_else(unnamed, Notes::read).ok_or_else(|| {
            Error::new("the snapshot is damaged (its names cannot be read); load another copy or an earlier save")
        })?;
        (self.world, self.dt, self.steps_done) = (world, notes.dt, notes.steps_done);
        self.bodies.restore(notes.bodies);
        self.joints.restore(notes.joints);
        self.tracks.restore(notes.tracks);
        self.cords.restore(notes.cords);
        self.waters.restore(notes.waters);
        self.fields.restore(notes.fields);
        self.instances.restore(notes.instances);
        self.liquids.restore(notes.liquids);
        self.soft_bodies.restore(notes.soft_bodies);
        self.markers = notes.markers;
        self.player = notes.player;
        if ours.is_none() {
            self.world.bodies().for_each(|body| _ = self.bodies.of(body.id(), &self.world));
            self.world.joints().for_each(|joint| _ = self.joints.of(joint.id(), &self.world));
            self.world.liquids().for_each(|liquid| _ = self.liquids.of(liquid.id(), &self.world));
            self.world.soft_bodies().for_each(|soft| _ = self.soft_bodies.of(soft.id(), &self.world));
        }
        self.script.rewind();
        self.events.clear();
        self.world_events.clear();
        self.world_level = notes.level;
        if self.level.zip(notes.level).is_some_and(|(own, saved)| own.is_known_to_differ(saved)) {
            let warning = "the snapshot was saved from another level, or before this level was edited; the run goes \
                           on with the snapshot's world and this level's actions";
            self.warnings.push(warning.to_owned());
        }
        if !is_exact {
            let warning = "the snapshot's contacts are of no use to this release and were found anew, so results may \
                           differ a little from an unbroken run";
            self.warnings.push(warning.to_owned());
        }
        Ok(())
    }
}
