//! Cords: ropes of hinged links, which hang, collide, and part where they are cut.
//!
//! The links and their hinges are ordinary bodies and joints, so the solvers know nothing of cords. A cord lays them
//! out, remembers which they are, and takes a hinge away when it is cut.

mod build;
mod calls;
mod copying;
mod definition;
mod draw;
mod layout;
mod parting;
mod tuning;

pub use calls::CordRef;
pub use definition::Cord;

use super::{Edit, Feature};
use crate::dynamics::Core;
use crate::error::{Result, Verdict, check, ensure};
use crate::id::{BodyId, CordId, JointId};
use crate::math::Vec2;
use crate::storage::{Registry, SavedIds};
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use parting::Blade;
use serde::{Deserialize, Serialize};

/// The definition of a cord, and its links and joints. Any body or joint that it names may have been removed since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CordRecord {
    pub definition: Cord,
    /// From `a` to `b`.
    pub links: Vec<BodyId>,
    /// Hinge i is at the start of link i, and one more is at the end of the last link. A loose end has none.
    hinges: Vec<Option<JointId>>,
    /// Joints of no strength, which keep the links near an anchor from colliding with the body that the anchor is in.
    exemptions: Vec<JointId>,
    link_length: f32,
}

impl Default for CordRecord {
    fn default() -> Self {
        let (links, hinges, exemptions) = Default::default();
        Self { definition: Cord::hanging(Vec2::ZERO, 0.0, 0.0), links, hinges, exemptions, link_length: 0.0 }
    }
}

impl CordRecord {
    fn joints(&self) -> impl Iterator<Item = JointId> {
        self.hinges.iter().flatten().chain(&self.exemptions).copied()
    }

    /// The index of the joint at a place in `hinges`, if it is still there.
    fn hinge(&self, core: &Core, place: usize) -> Option<u32> {
        core.graph.joints.find(self.hinges[place]?).ok()
    }

    /// The start and the end of a link that is still there, a share `blend` of the way through the last step.
    fn tips(&self, core: &Core, link: usize, blend: f32) -> Option<[Vec2; 2]> {
        let pose = core.graph.bodies.motions[core.graph.bodies.find(self.links[link]).ok()?].drawn_at(blend);
        Some([-0.5, 0.5].map(|share| pose * (Vec2::X * (share * self.link_length))))
    }

    /// The place of the first link of each connected part, and the line through its hinges.
    fn strands(&self, core: &Core, blend: f32) -> impl Iterator<Item = (usize, Vec<Vec2>)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let mut rest = next..self.links.len();
            let (first, tips) = rest.find_map(|link| Some((link, self.tips(core, link, blend)?)))?;
            let joined = rest.map_while(|link| self.hinge(core, link).and(self.tips(core, link, blend)));
            let points: Vec<Vec2> = tips.into_iter().chain(joined.map(|[_, end]| end)).collect();
            next = first + points.len() - 1;
            Some((first, points))
        })
    }

    fn is_counted_right(&self) -> bool {
        (2..=Cord::MAX_LINKS as usize).contains(&self.links.len()) && self.hinges.len() == self.links.len() + 1
    }
}

pub(crate) type Cords = Registry<CordRecord>;

/// The section of a snapshot. The links and joints are saved as ordinary bodies and joints.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    ids: SavedIds,
    /// In the order of their ids.
    cords: Vec<CordRecord>,
}

const MISCOUNTED: &str = "a cord has lost count of its links";

impl Feature for Cords {
    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        match edit {
            Edit::Cut { blade, filter } if self.count > 0 => {
                let blade = Blade::new(blade, filter);
                let cuttable = self.iter().filter(|(_, cord)| cord.definition.cuttable);
                cuttable.for_each(|(key, cord)| blade.cut(core, key, cord));
            }
            Edit::Breaking(joint) => parting::follow_break(self, core, joint),
            Edit::Retagged(map) => {
                self.keys().into_iter().for_each(|key| map.apply(&mut self[key.index].definition.tag))
            }
            _ => {}
        }
    }

    fn list(&self, _: &Core, inventory: &mut Inventory<'_>) {
        self.iter().for_each(|(key, cord)| inventory.add(Object::Cord(CordId(key)), "", cord));
        inventory.add_free_ids("free_cord_ids", self);
    }

    fn validate(&self, _: &Core) -> Verdict {
        ensure(self.iter().all(|(_, cord)| cord.is_counted_right()), MISCOUNTED)
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if !self.is_unused() {
            let cords = self.iter().map(|(_, cord)| cord.clone()).collect();
            snapshot.put("cords", &Saved { ids: self.saved_ids(), cords });
        }
    }

    fn load(&mut self, _: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        let Saved { ids, cords } = snapshot.take("cords")?;
        *self = ids.restore(cords.len())?;
        for (key, cord) in self.keys().into_iter().zip(cords) {
            cord.definition.check()?;
            check::sound(cord.is_counted_right(), MISCOUNTED)?;
            check::range("link_length", cord.link_length, 0.0, 2.0 * check::MAX_LENGTH)?;
            self[key.index] = cord;
        }
        Ok(())
    }
}
