//! Saving a world as bytes, and loading it.
//!
//! The durable part says what is in the world, by id. The cache adds what only this simulation version knows: where
//! things are kept, in what order, and the contacts. Bodies, joints and each feature write their own [`sections`] of
//! both. The loader trusts neither part: it checks every value, and builds every list and index itself.

mod envelope;
mod format_1;
mod places;
mod sections;
mod settle;
mod unfinished;

pub(crate) use sections::{Floats, FreeList, Reader, Writer, from_message_pack};

use super::World;
use crate::error::{Error, Result};
use envelope::Parts;
use unfinished::SavedWorld;

/// Names the results of this release. Releases with the same number give the same bits for the same calls, so peers
/// should compare it before they play, and a snapshot resumes exactly only under the number that saved it.
pub const SIMULATION_VERSION: u32 = 2;

/// What [`World::load`] finds in a snapshot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The world, with the ids that it had.
    pub world: World,
    /// The bytes that were given to [`World::save`].
    pub user_data: Vec<u8>,
    /// Whether the world will run on with the bits of an unbroken run. If not, as after a change of
    /// [`SIMULATION_VERSION`], it is whole but its contacts have been found anew.
    pub is_exact: bool,
}

impl World {
    /// The whole world as a snapshot that every later release opens, with some bytes of the game's own. It may be
    /// taken between an edit and the next step. To roll back, [`clone`](Clone::clone) instead: that is much quicker.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    ///
    /// let mut world = World::default();
    /// let ball = world.add_body(Body::dynamic().shape(Shape::circle(0.5)))?;
    /// let bytes = world.save(b"level 3");
    ///
    /// let mut loaded = World::load(&bytes)?;
    /// assert_eq!(loaded.user_data, b"level 3");
    /// world.step(1.0 / 60.0)?;
    /// loaded.world.step(1.0 / 60.0)?;
    /// assert_eq!(loaded.world.body(ball)?.position(), world.body(ball)?.position());
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[must_use]
    #[doc(alias = "serialize", alias = "snapshot")]
    pub fn save(&self, user_data: &[u8]) -> Vec<u8> {
        let (core, mut snapshot) = (&self.core, Writer::default());
        snapshot.put("world", &SavedWorld::of(core));
        core.save_places(&mut snapshot);
        core.save_bodies(&mut snapshot);
        core.save_ignored_pairs(&mut snapshot);
        core.save_boxes(&mut snapshot);
        core.save_joints(&mut snapshot);
        core.save_contacts(&mut snapshot);
        self.features.all().for_each(|feature| feature.save(core, &mut snapshot));
        let [durable, cache] = snapshot.finish();
        Parts { user_data, durable: &durable, cache: Some(&cache) }.seal()
    }

    /// Opens what [`save`](Self::save) gave, in this release or an earlier one.
    ///
    /// # Errors
    /// [`Error::Snapshot`] if the bytes are damaged, cut off, or of a newer format.
    #[doc(alias = "deserialize", alias = "restore")]
    pub fn load(snapshot: &[u8]) -> Result<Loaded> {
        let (parts, format) = Parts::open(snapshot)?;
        let migrated = (format == 1).then(|| format_1::migrate(parts.durable)).transpose()?;
        let durable = migrated.as_deref().unwrap_or(parts.durable);
        // A cache that does not fit is no reason to lose a game.
        let exact = parts.cache.and_then(|cache| Self::restore(durable, Some(cache)).ok());
        let is_exact = exact.is_some();
        let world = exact.map_or_else(|| Self::restore(durable, None), Ok).map_err(|error| match error {
            Error::Snapshot { .. } => error,
            Error::Stale { kind } => Error::damaged(format_args!("it names a {kind} that is not there")),
            other => Error::damaged(other),
        })?;
        Ok(Loaded { world, user_data: parts.user_data.to_vec(), is_exact })
    }

    fn restore(durable: &[u8], cache: Option<&[u8]>) -> Result<Self> {
        let mut snapshot = Reader::new(durable, cache)?;
        let saved: SavedWorld = snapshot.take("world")?;
        let mut world = Self::with_settings(saved.settings)?;
        let core = &mut world.core;
        core.load_places(&snapshot)?;
        let sleepers = core.load_bodies(&mut snapshot)?;
        core.load_ignored_pairs(&mut snapshot)?;
        let state = saved.restore(core, sleepers)?;
        for feature in world.features.all_mut() {
            feature.load(core, &mut snapshot)?;
            feature.validate(core).map_err(Error::damaged)?;
        }
        core.load_joints(&mut snapshot)?;
        if cache.is_some() {
            core.load_body_cache(&snapshot)?;
            core.load_boxes(&snapshot)?;
            core.load_joint_cache(&snapshot)?;
            core.load_contacts(&snapshot)?;
        } else {
            world.settle(state);
        }
        snapshot.finish().map(|()| world)
    }
}
