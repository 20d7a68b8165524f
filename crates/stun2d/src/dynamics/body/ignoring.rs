//! Pairs of bodies that ignore each other. Such a pair is no joint, so it joins no islands.

use super::{Bodies, BodyIndex, BodyRef};
use crate::dynamics::Core;
use crate::error::{Error, Result, Verdict, ensure};
use crate::features::Edit;
use crate::id::BodyId;
use crate::recording::record;
use crate::storage::Order;
use crate::world::World;
use crate::world::snapshot::{Reader, Writer};

impl World {
    /// Makes two bodies pass through each other or, with `false`, meet again. It overrules their filters, and applies
    /// to their sensors and to characters too. A change ends their contacts and wakes both.
    ///
    /// The pieces of a cut ignore what their parent did. The pair is forgotten when either body is removed.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// let archer = world.add_body(Body::dynamic().shape(Shape::rect(0.5, 1.8)))?;
    /// let arrow = world.add_body(Body::dynamic().shape(Shape::rect(0.8, 0.02)))?;
    /// world.ignore_pair(archer, arrow, true)?;
    /// assert!(world.is_pair_ignored(arrow, archer)?);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "b2FilterJointDef", alias = "IgnoreCollision", alias = "add_collision_exception_with")]
    pub fn ignore_pair(&mut self, a: BodyId, b: BodyId, ignore: bool) -> Result {
        record!(self.ignore_pair(a, b, ignore));
        let bodies = &mut self.core.graph.bodies;
        let pair = [bodies.find(a)?, bodies.find(b)?];
        if a == b {
            return Err(Error::invalid("b", "is the same body as a; give two different bodies"));
        }
        if bodies.is_ignored(pair) == ignore {
            return Ok(());
        }
        for ids in [[a, b], [b, a]] {
            match bodies.ignored_pairs.binary_search(&ids) {
                Ok(place) => drop(bodies.ignored_pairs.remove(place)),
                Err(place) => bodies.ignored_pairs.insert(place, ids),
            }
        }
        self.core.refilter_pair(pair);
        for body in pair {
            self.core.graph.wake_and_reset_timer(body);
            self.notify(Edit::Changed(body));
        }
        Ok(())
    }

    /// Whether two bodies [ignore each other](Self::ignore_pair).
    pub fn is_pair_ignored(&self, a: BodyId, b: BodyId) -> Result<bool> {
        let bodies = &self.core.graph.bodies;
        Ok(bodies.is_ignored([bodies.find(a)?, bodies.find(b)?]))
    }

    /// Every pair of bodies that [ignore each other](Self::ignore_pair), once, in the order of their ids.
    pub fn ignored_pairs(&self) -> impl Iterator<Item = [BodyId; 2]> {
        self.core.graph.bodies.each_ignored_pair()
    }
}

impl<'w> BodyRef<'w> {
    /// The bodies that it [ignores](World::ignore_pair), in the order of their ids.
    pub fn ignored_bodies(self) -> impl Iterator<Item = BodyId> + 'w {
        self.world.core.graph.bodies.ignored_by(self.id())
    }
}

impl Bodies {
    #[inline]
    pub fn is_ignored(&self, pair: [BodyIndex; 2]) -> bool {
        !self.ignored_pairs.is_empty()
            && self.ignored_pairs.binary_search(&pair.map(|body| BodyId(self.records[body].key))).is_ok()
    }

    pub fn each_ignored_pair(&self) -> impl Iterator<Item = [BodyId; 2]> {
        self.ignored_pairs.iter().copied().filter(|[a, b]| a < b)
    }

    pub fn ignored_by(&self, body: BodyId) -> impl Iterator<Item = BodyId> {
        let first = self.ignored_pairs.partition_point(|pair| pair[0] < body);
        self.ignored_pairs[first..].iter().take_while(move |pair| pair[0] == body).map(|pair| pair[1])
    }

    /// Adds pairs that are not ignored yet, and that have no contacts.
    pub fn add_ignored_pairs(&mut self, pairs: impl Iterator<Item = [BodyId; 2]>) {
        let count = self.ignored_pairs.len();
        self.ignored_pairs.extend(pairs.flat_map(|[a, b]| [[a, b], [b, a]]));
        if self.ignored_pairs.len() > count {
            self.ignored_pairs.order();
        }
    }

    /// Forgets the pairs of a body whose id is about to become stale.
    pub fn forget_ignored_pairs(&mut self, body: BodyIndex) {
        let id = BodyId(self.records[body].key);
        if self.ignored_by(id).next().is_some() {
            self.ignored_pairs.retain(|pair| !pair.contains(&id));
        }
    }

    pub fn validate_ignored_pairs(&self) -> Verdict {
        ensure(self.ignored_pairs.is_sorted_by(|a, b| a < b), "ignored pairs are out of order or repeated")?;
        let is_whole =
            |&[a, b]: &[BodyId; 2]| self.find(a).is_ok() && self.ignored_pairs.binary_search(&[b, a]).is_ok();
        ensure(self.ignored_pairs.iter().all(is_whole), "an ignored pair lacks a body")
    }
}

impl Core {
    pub(crate) fn save_ignored_pairs(&self, snapshot: &mut Writer) {
        if !self.graph.bodies.ignored_pairs.is_empty() {
            snapshot.put("ignored_pairs", &self.graph.bodies.each_ignored_pair().collect::<Vec<_>>());
        }
    }

    pub(crate) fn load_ignored_pairs(&mut self, snapshot: &mut Reader<'_>) -> Result {
        self.graph.bodies.add_ignored_pairs(snapshot.take::<Vec<[BodyId; 2]>>("ignored_pairs")?.into_iter());
        self.graph.bodies.validate_ignored_pairs().map_err(Error::damaged)
    }
}
