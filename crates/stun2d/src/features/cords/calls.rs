//! Finding, reading and removing cords.

use super::{Cord, CordRecord};
use crate::dynamics::body::BodyRef;
use crate::dynamics::joints::JointRef;
use crate::error::Result;
use crate::id::CordId;
use crate::math::{Real, Vec2};
use crate::recording::record;
use crate::world::World;

impl World {
    /// Removes a cord with the links and joints that it still has, and wakes what hung on it.
    pub fn remove_cord(&mut self, id: CordId) -> Result {
        record!(self.remove_cord(id));
        self.cord(id)?;
        let record = self.features.cords.remove(id.0.index);
        // An error means that the joint or the link has been removed already.
        record.joints().for_each(|joint| _ = self.remove_joint(joint));
        record.links.into_iter().for_each(|link| _ = self.remove_body(link));
        Ok(())
    }

    /// A cord, to read.
    pub fn cord(&self, id: CordId) -> Result<CordRef<'_>> {
        self.features.cords.get(id.0, "cord").map(|record| CordRef { world: self, id, record })
    }

    /// Every cord, in an order that is the same on every machine.
    pub fn cords(&self) -> impl Iterator<Item = CordRef<'_>> {
        self.features.cords.iter().map(|(key, record)| CordRef { world: self, id: CordId(key), record })
    }
}

/// A cord in a world, to read. Its links and hinges are bodies and joints, to change or remove like any others.
#[derive(Clone, Copy)]
pub struct CordRef<'w> {
    world: &'w World,
    id: CordId,
    record: &'w CordRecord,
}

impl std::fmt::Debug for CordRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CordRef").field("id", &self.id).finish_non_exhaustive()
    }
}

impl<'w> CordRef<'w> {
    /// Its id.
    pub fn id(self) -> CordId {
        self.id
    }

    /// What it was made from. Its ends may have moved since, and their bodies may have gone.
    pub fn definition(self) -> &'w Cord {
        &self.record.definition
    }

    /// The links that it still has, from `a` to `b`. Each one's x axis points to the next.
    pub fn links(self) -> impl Iterator<Item = BodyRef<'w>> {
        self.record.links.iter().filter_map(move |&link| self.world.body(link).ok())
    }

    /// The hinges that it still has, from `a` to `b`, with those that tie its ends.
    pub fn hinges(self) -> impl Iterator<Item = JointRef<'w>> {
        self.record.hinges.iter().filter_map(move |&hinge| self.world.joint(hinge?).ok())
    }

    /// The hinges that still tie its first end and its second. Each one's `a` is what the end is tied to. Remove one to
    /// untie that end.
    pub fn ties(self) -> [Option<JointRef<'w>>; 2] {
        [0, self.record.links.len()].map(|place| self.world.joint(self.record.hinges[place]?).ok())
    }

    /// Its [`hinges`](Self::hinges), and then the joints of no strength that keep the links near an anchor from
    /// colliding with the body that the anchor is in.
    pub fn joints(self) -> impl Iterator<Item = JointRef<'w>> {
        self.record.joints().filter_map(move |joint| self.world.joint(joint).ok())
    }

    /// The distance from one hinge to the next.
    pub fn link_length(self) -> f32 {
        self.record.link_length
    }

    /// The line to draw for each connected part of it, from `a` to `b`. A line has one more point than it has links.
    #[doc(alias = "points")]
    pub fn strands(self) -> impl Iterator<Item = Vec<Vec2>> {
        self.strands_at(1.0)
    }

    /// Like [`strands`](Self::strands), a share `blend` of the way through the last step, as
    /// [`Driver::blend`](crate::Driver::blend) gives it.
    pub fn strands_at(self, blend: f32) -> impl Iterator<Item = Vec<Vec2>> {
        self.record.strands(&self.world.core, blend).map(|(_, points)| points)
    }

    /// The greatest force in any of its hinges at the end of the last step.
    pub fn tension(self) -> f32 {
        self.hinges().map(|hinge| hinge.force().length()).fold(0.0, Real::greater)
    }

    /// Whether it still has every link and every hinge, so that it holds together whatever it was tied to.
    pub fn is_whole(self) -> bool {
        self.links().count() == self.record.links.len()
            && self.hinges().count() == self.record.hinges.iter().flatten().count()
    }
}
