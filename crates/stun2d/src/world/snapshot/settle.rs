//! Finds the contacts of a world that has been loaded without its cache. No time passes, and nothing moves.
//!
//! Sleepers need their contacts too, or a pile would not wake as one, nor fall when its floor is taken away.

use crate::collision::narrow_phase::saving::in_order;
use crate::collision::narrow_phase::{ContactPair, Contacts, PairFlags, Passing};
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::Shapes;
use crate::event::Event;
use crate::id::ShapeId;
use crate::storage::Order;
use crate::world::World;
use stun2d_lanes::{Baseline, Team};

/// Seconds that the last step is taken to have lasted, to tell what has landed on a one-way platform.
const USUAL_STEP: f32 = 1.0 / 60.0;

fn shapes_of(link: &ContactPair, shapes: &Shapes) -> [u32; 2] {
    in_order(link.parts.map(|part| shapes.parts[part].shape))
}

/// What the durable part says for the sake of a world that has to find its contacts anew.
pub(super) struct RestoreState {
    pub sleepers: Vec<BodyIndex>,
    /// The pairs of shapes whose contact has been reported to begin and not to end, in order.
    pub open_contacts: Vec<[u32; 2]>,
    /// The pairs of shapes of which one has been told to drop through the other, in order.
    pub dropping: Vec<[u32; 2]>,
}

impl World {
    pub(super) fn settle(&mut self, RestoreState { mut sleepers, open_contacts, dropping }: RestoreState) {
        let bodies = &mut self.core.graph.bodies;
        let can_wake = |&body: &BodyIndex| !body.is_static() && bodies.records[body].options.enabled;
        let all: Vec<BodyIndex> = bodies.ids.iter().map(|(_, &body)| body).filter(can_wake).collect();
        for body in all {
            bodies.list_awake(body);
            let motion = &mut bodies.motions[body];
            (motion.quiet_shift, motion.quiet_turn) =
                (motion.velocity * motion.quiet_time, motion.spin * motion.quiet_time);
        }
        self.core.wake_all_joints();
        self.find_pairs::<Baseline>(&mut Team::default());
        self.update_contacts::<f32>(USUAL_STEP, None, &mut Team::default());
        self.core.reopen_contacts(&open_contacts);
        self.core.resume_dropping(&dropping);
        self.find_islands(USUAL_STEP);

        sleepers.sort_unstable();
        let just_slept = self.core.graph.just_slept.clone();
        for island in self.scratch.schedule.islands() {
            if island.iter().all(|body| sleepers.binary_search(body).is_ok()) {
                self.core.graph.put_to_sleep(island);
            }
        }
        self.core.set_just_slept(just_slept);
    }
}

impl Core {
    pub(super) fn open_contacts(&self) -> Vec<[ShapeId; 2]> {
        self.shape_pairs(self.graph.contacts.pairs.iter().filter(|link| link.flags.contains(PairFlags::REPORTED)))
    }

    pub(super) fn dropping_contacts(&self) -> Vec<[ShapeId; 2]> {
        let close = self.graph.contacts.pairs.iter().zip(&self.graph.contacts.manifolds);
        self.shape_pairs(close.filter(|(_, manifold)| manifold.passing == Passing::DROPPING).map(|(link, _)| link))
    }

    fn shape_pairs<'a>(&self, links: impl Iterator<Item = &'a ContactPair>) -> Vec<[ShapeId; 2]> {
        let ids = |link| shapes_of(link, &self.shapes).map(|shape| self.shapes.id(shape));
        let mut pairs: Vec<_> = links.map(ids).collect();
        pairs.order();
        pairs.dedup();
        pairs
    }

    fn resume_dropping(&mut self, pairs: &[[u32; 2]]) {
        let Contacts { pairs: links, manifolds, .. } = &mut self.graph.contacts;
        for (link, manifold) in links.iter().zip(manifolds) {
            if link.flags.contains(PairFlags::ONE_WAY) && pairs.binary_search(&shapes_of(link, &self.shapes)).is_ok() {
                (manifold.passing, manifold.tolerance) = (Passing::DROPPING, ContactPair::DUE);
            }
        }
    }

    /// Each pair whose beginning has been reported either goes on touching, or ends with the next step.
    fn reopen_contacts(&mut self, open: &[[u32; 2]]) {
        let mut goes_on = vec![false; open.len()];
        for link in self.graph.contacts.pairs.iter_mut().filter(|link| link.is_touching()) {
            if let Ok(index) = open.binary_search(&shapes_of(link, &self.shapes)) {
                link.flags.insert(PairFlags::REPORTED);
                goes_on[index] = true;
            }
        }
        for (pair, _) in open.iter().zip(goes_on).filter(|(_, goes_on)| !goes_on) {
            let [a, b] = pair.map(|shape| self.shapes.collider(shape, &self.graph.bodies));
            self.events.pending.push(Event::ContactEnd { a, b });
        }
    }
}
