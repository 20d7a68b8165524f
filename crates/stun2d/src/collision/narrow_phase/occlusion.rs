//! Drops the foreseen contacts that an earlier hit hides.
//!
//! Each pair is [predicted](super::prediction) alone. A body that hits something leaves its path there, so it may never
//! meet what lies further along, such as the side of a post under the floor. That contact's plane would still stop it.
//! The contact is dropped, and the body's real path is searched after the solver.

use super::narrow::Local;
use super::{Change, CollisionView, Contacts, Distance, closing_speed};
use crate::dynamics::body::BodyIndex;
use crate::storage::Lean;
use crate::tuning::narrow_phase::SAME_PLANE_COSINE;

/// A foreseen hit on one body.
#[derive(Clone, Copy)]
struct Foreseen {
    body: BodyIndex,
    lead: f32,
    id: u32,
    end: usize,
}

/// The memory of the pass.
#[derive(Default)]
pub(super) struct Occlusion {
    hits: Vec<Foreseen>,
    hidden: Vec<u32>,
}

impl Occlusion {
    /// Takes the foreseen contacts of `local`, and adds to its changes and its unprotected bodies.
    pub fn drop_hidden(
        &mut self,
        contacts: &mut Contacts,
        CollisionView { bodies, tolerances, .. }: CollisionView<'_>,
        local: &mut Local,
    ) {
        self.hits.clear();
        for id in local.foreseen.drain(..) {
            let (link, lead) = (&contacts.pairs[contacts.place(id)], contacts.manifolds[contacts.place(id)].lead);
            for (end, &body) in link.bodies.iter().enumerate() {
                // A body that travels less than its own thickness really reaches every surface that it has a contact
                // with.
                let motion = &bodies.motions[body];
                if link.is_dynamic(end) && motion.velocity.length() * lead > motion.thickness {
                    self.hits.push_lean(Foreseen { body, lead, id, end });
                }
            }
        }
        for &Foreseen { body, lead, id, end } in &self.hits {
            let outward = |place: usize, end: usize| contacts.manifolds[place].normal * [-1.0, 1.0][end];
            let normal = outward(contacts.place(id), end);
            let hides = |(place, end): (usize, usize)| {
                let Some(first) =
                    contacts.manifolds.get(place).filter(|first| first.is_touching() && first.lead < lead)
                else {
                    return false;
                };
                let beyond = closing_speed(&contacts.pairs[place], first, bodies) * lead - first.separation();
                beyond > tolerances.slop
                    && (first.restitution > 0.0 || outward(place, end).dot(normal) < SAME_PLANE_COSINE)
            };
            if contacts.of_body(&bodies.records[body]).any(hides) {
                self.hidden.push_lean(id);
                local.unprotected.push_lean(body);
            }
        }
        for id in self.hidden.drain(..) {
            let place = contacts.place(id);
            contacts.manifolds[place].separate();
            local.changes.push_lean(Change { id, distance: Distance::Close });
        }
    }
}
