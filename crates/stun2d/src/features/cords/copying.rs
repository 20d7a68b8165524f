//! Makes the record of a cord whose links and joints have been copied.

use super::build::{End, exemption};
use super::{Cord, CordRecord};
use crate::error::{Error, Result, check};
use crate::id::{BodyId, CordId, JointId};
use crate::math::{Similarity, multiply};
use crate::world::World;

impl CordRecord {
    /// The checked record of a similar cord. It still has the ids of the original.
    pub fn placed(&self, similarity: Similarity) -> Result<Self> {
        let mut cord = self.clone();
        cord.link_length = check::not_negative("link_length", self.link_length * similarity.length())?;
        let Cord { anchor_a, anchor_b, length, thickness, damping, break_force, .. } = &mut cord.definition;
        [anchor_a, anchor_b].into_iter().flatten().for_each(|anchor| *anchor = similarity.point(*anchor));
        multiply(length, similarity.length());
        multiply(break_force, similarity.force());
        *thickness *= similarity.length();
        *damping /= similarity.time;
        cord.definition.check()?;
        if !cord.is_counted_right() {
            return Err(Error::invalid("links", "are miscounted; make the prefab again"));
        }
        Ok(cord)
    }
}

impl World {
    /// `body` and `joint` give the id of the copy of each.
    pub(crate) fn add_copied_cord(
        &mut self,
        mut cord: CordRecord,
        body: impl Fn(BodyId) -> BodyId,
        joint: impl Fn(JointId) -> JointId,
    ) -> CordId {
        let ends = [&mut cord.definition.a, &mut cord.definition.b].into_iter().flatten();
        cord.links.iter_mut().chain(ends).for_each(|id| *id = body(*id));
        cord.hinges.iter_mut().flatten().chain(&mut cord.exemptions).for_each(|id| *id = joint(*id));
        for (host, link) in [0, 1].map(|end| self.buried_in_level(&cord, end)).into_iter().flatten().flatten() {
            cord.exemptions.extend(self.add_joint(exemption(host, link).tag(cord.definition.tag)));
        }
        let stamp = self.core.stamp(&cord);
        CordId(self.features.cords.insert(cord, stamp))
    }

    /// An end that is tied to the world may have come to lie in a ceiling that the original did not have. Gives each
    /// static body and link that still need an exemption.
    fn buried_in_level(&self, cord: &CordRecord, end: usize) -> Option<Vec<(BodyId, BodyId)>> {
        let count = cord.links.len();
        let tie = self.joint(cord.hinges[end * count]?).ok().filter(|tie| tie.a().is_none())?;
        let [own, inner] = [tie.anchors()[0], tie.b().position()].map(End::in_world);
        let buried = self.buried(&cord.definition, own, inner, count as u32, cord.link_length).into_iter();
        let pairs = buried.map(|(host, depth)| (host, cord.links[if end == 0 { depth } else { count - 1 - depth }]));
        let needs_exemption = |&(host, link): &(BodyId, BodyId)| {
            self.body(link).is_ok_and(|link| link.joints().all(|joint| joint.a().is_none_or(|a| a.id() != host)))
        };
        Some(pairs.filter(needs_exemption).collect())
    }
}
