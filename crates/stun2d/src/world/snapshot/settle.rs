//! Finds the contacts of a world that has been loaded without its cache. No time passes, and nothing moves.
//!
//! Sleepers need their contacts too, or a pile would not wake as one, nor fall when its floor is taken away.

use super::Bearings;
use super::contacts::in_order;
use crate::contacts::Passing;
use crate::error::Result;
use crate::event::Event;
use crate::id::ShapeId;
use crate::snapshot::{Reader, ensure};
use crate::store::{BodyIndex, Contacts, Link, LinkFlags, Shapes};
use crate::world::World;
use stun2d_lanes::Team;

/// Seconds that the last step is taken to have lasted, to tell what has landed on a one-way platform.
const USUAL_STEP: f32 = 1.0 / 60.0;

fn shapes_of(link: &Link, shapes: &Shapes) -> [u32; 2] {
    in_order(link.parts.map(|part| shapes.parts[part].shape))
}

impl World {
    pub(super) fn open_contacts(&self) -> Vec<[ShapeId; 2]> {
        self.shape_pairs(self.graph.contacts.links.iter().filter(|link| link.flags.contains(LinkFlags::REPORTED)))
    }

    pub(super) fn dropping_contacts(&self) -> Vec<[ShapeId; 2]> {
        let close = self.graph.contacts.links.iter().zip(&self.graph.contacts.manifolds);
        self.shape_pairs(close.filter(|(_, manifold)| manifold.passing == Passing::DROPPING).map(|(link, _)| link))
    }

    fn shape_pairs<'a>(&self, links: impl Iterator<Item = &'a Link>) -> Vec<[ShapeId; 2]> {
        let ids = |link| shapes_of(link, &self.shapes).map(|shape| ShapeId(self.shapes.records.key(shape)));
        let mut pairs: Vec<_> = links.map(ids).collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    pub(super) fn read_contact_pairs(&self, input: &mut Reader<'_>) -> Result<Vec<[u32; 2]>> {
        let pairs = self.read_shape_pairs(input)?;
        ensure(pairs.iter().all(|[a, b]| a < b), "a contact is back to front").map(|()| pairs)
    }

    /// A list of pairs of ids, in rising order, as the numbers of their shapes.
    pub(super) fn read_shape_pairs(&self, input: &mut Reader<'_>) -> Result<Vec<[u32; 2]>> {
        let pairs: Vec<[ShapeId; 2]> = input.get()?;
        ensure(pairs.is_sorted_by(|a, b| a < b), "pairs of shapes are out of order")?;
        pairs.into_iter().map(|[a, b]| Ok([self.shapes.find(a)?, self.shapes.find(b)?])).collect()
    }

    pub(super) fn settle(&mut self, Bearings { mut sleepers, open_contacts, dropping }: Bearings) {
        let bodies = &mut self.graph.bodies;
        let can_wake = |&body: &BodyIndex| !body.is_static() && bodies.records[body].options.enabled;
        let all: Vec<BodyIndex> = bodies.ids.iter().map(|(_, &body)| body).filter(can_wake).collect();
        for body in all {
            bodies.list_awake(body);
            let motion = &mut bodies.motions[body];
            (motion.quiet_shift, motion.quiet_turn) =
                (motion.velocity * motion.quiet_time, motion.spin * motion.quiet_time);
        }
        self.wake_all_joints();
        self.find_pairs(&mut Team::default());
        self.update_contacts::<f32>(USUAL_STEP, None, &mut Team::default());
        self.reopen_contacts(&open_contacts);
        self.resume_dropping(&dropping);
        self.find_islands();

        sleepers.sort_unstable();
        let just_slept = self.graph.just_slept.clone();
        for island in self.scratch.schedule.islands() {
            if island.iter().all(|body| sleepers.binary_search(body).is_ok()) {
                self.graph.put_to_sleep(island);
            }
        }
        self.set_just_slept(just_slept);
    }

    fn resume_dropping(&mut self, pairs: &[[u32; 2]]) {
        let Contacts { links, manifolds, .. } = &mut self.graph.contacts;
        for (link, manifold) in links.iter().zip(manifolds) {
            if link.flags.contains(LinkFlags::ONE_WAY) && pairs.binary_search(&shapes_of(link, &self.shapes)).is_ok() {
                (manifold.passing, manifold.tolerance) = (Passing::DROPPING, Link::DUE);
            }
        }
    }

    /// Each pair whose beginning has been reported either goes on touching, or ends with the next step.
    fn reopen_contacts(&mut self, open: &[[u32; 2]]) {
        let mut goes_on = vec![false; open.len()];
        for link in self.graph.contacts.links.iter_mut().filter(|link| link.is_touching()) {
            if let Ok(index) = open.binary_search(&shapes_of(link, &self.shapes)) {
                link.flags.insert(LinkFlags::REPORTED);
                goes_on[index] = true;
            }
        }
        for (pair, _) in open.iter().zip(goes_on).filter(|(_, goes_on)| !goes_on) {
            let [a, b] = pair.map(|shape| self.shapes.collider(shape, &self.graph.bodies));
            self.events.pending.push(Event::ContactEnd { a, b });
        }
    }
}
