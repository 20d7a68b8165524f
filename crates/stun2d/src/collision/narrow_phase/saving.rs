//! Contacts in a snapshot's cache.

use super::{ContactPair, Contacts, Manifold, PairFlags};
use crate::collision::broad_phase::may_collide;
use crate::dynamics::shape::Layer;
use crate::dynamics::{CONTACT_COLORS, Core, Graph};
use crate::error::{Error, Result, check};
use crate::storage::{Order, Side};
use crate::world::snapshot::{Floats, FreeList, Reader, Writer};
use serde::{Deserialize, Serialize};

/// The last colour of each range, as bits. A body may have these many times over, so its own bits for them do not
/// follow from its contacts.
const SHARED_COLORS: u64 = 1 << (CONTACT_COLORS - 1) | 1 << (2 * CONTACT_COLORS - 1);

#[derive(Default, Serialize, Deserialize)]
struct Cached {
    ids: FreeList,
    contacts: Vec<CachedContact>,
    /// For each moving body, which of the [`SHARED_COLORS`] it has.
    shared_colors: Vec<u64>,
    /// The bodies' lists of contacts, one after another.
    sides: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct CachedContact {
    parts: [u32; 2],
    flags: u16,
    color: u8,
    state: State,
}

#[derive(Serialize, Deserialize)]
enum State {
    Apart { gap: f32 },
    Close(Floats<Manifold>),
}

impl Core {
    pub(crate) fn save_contacts(&self, snapshot: &mut Writer) {
        let (contacts, records) = (&self.graph.contacts, &self.graph.bodies.records.moving);
        let cache = |(place, pair): (usize, &ContactPair)| {
            let state =
                contacts.manifolds.get(place).map_or(State::Apart { gap: pair.gap }, |&it| State::Close(Floats(it)));
            CachedContact { parts: pair.parts, flags: pair.flags.bits(), color: pair.color, state }
        };
        let heads = records.iter().map(|record| record.first_contact).chain(contacts.level_heads.iter().copied());
        let cached = Cached {
            ids: FreeList::new(contacts.free_ids.iter().copied(), contacts.pairs.iter().map(|pair| pair.id)),
            contacts: contacts.pairs.iter().enumerate().map(cache).collect(),
            shared_colors: records.iter().map(|record| record.contact_colors & SHARED_COLORS).collect(),
            sides: heads.flat_map(|head| contacts.adjacency.iter(head)).map(|side| side.0).collect(),
        };
        snapshot.put_cache("contacts", &cached);
    }

    /// The bodies have been woken already.
    pub(crate) fn load_contacts(&mut self, snapshot: &Reader<'_>) -> Result {
        let cached: Cached = snapshot.take_cache("contacts")?;
        let contacts = &mut self.graph.contacts;
        contacts.free_ids = cached.ids.checked()?;
        contacts.places.resize(contacts.free_ids.len(), 0);
        for CachedContact { parts, flags, color, state } in cached.contacts {
            let contact_pair = self.checked_pair(parts, PairFlags::from_bits_truncate(flags), color)?;
            self.take_color(&contact_pair)?;
            let Graph { contacts, bodies, .. } = &mut self.graph;
            match state {
                State::Apart { gap } => {
                    check::finite([gap])?;
                    check::sound(
                        !contact_pair.flags.intersects(PairFlags::TOUCHING | PairFlags::REPORTED),
                        "a contact lacks its points",
                    )?;
                    contacts.insert(ContactPair { gap, ..contact_pair }, false, bodies);
                }
                State::Close(Floats(manifold)) => {
                    let place = contacts.insert(contact_pair, true, bodies);
                    contacts.manifolds[place] = manifold;
                }
            }
        }
        let mut pairs: Vec<_> =
            self.graph.contacts.pairs.iter().map(|contact_pair| in_order(contact_pair.parts)).collect();
        pairs.order();
        check::sound(pairs.is_sorted_by(|a, b| a < b), "a pair has two contacts")?;
        for (record, colors) in self.graph.bodies.records.moving.iter_mut().zip(cached.shared_colors) {
            record.contact_colors |= colors & SHARED_COLORS;
        }
        cached.sides.into_iter().rev().try_for_each(|side| move_to_front(&mut self.graph, Side(side)))
    }

    fn checked_pair(&self, parts: [u32; 2], flags: PairFlags, color: u8) -> Result<ContactPair> {
        let is_solid =
            |index| self.shapes.parts.get(index).is_some_and(|it| matches!(it.layer, Layer::Level | Layer::Moving));
        check::sound(parts.into_iter().all(is_solid), "a contact has outlived a part")?;
        let ([a, b], Graph { bodies, joints, .. }) = (parts.map(|part| &self.shapes.parts[part]), &self.graph);
        check::sound(may_collide(a, b, bodies, &self.shapes, joints), "a contact is not allowed")?;
        let pair = ContactPair { bodies: [a.body, b.body], parts, flags, color, ..ContactPair::default() };
        let records = pair.bodies.map(|body| &bodies.records[body]);
        let knows_types = (0..2).all(|end| pair.is_dynamic(end) == records[end].is_dynamic());
        check::sound(
            knows_types && flags.contains(PairFlags::ROUND) == (b.convex.count == 1),
            "a contact's flags are wrong",
        )?;
        let joins_islands = pair.is_touching() && pair.is_dynamic(0) && pair.is_dynamic(1);
        check::sound(!joins_islands || records[0].is_awake() == records[1].is_awake(), "half an island sleeps")?;
        check::sound(!pair.is_touching() || color / CONTACT_COLORS == u8::from(!joins_islands), "a colour is unknown")?;
        Ok(pair)
    }

    fn take_color(&mut self, pair: &ContactPair) -> Result {
        for end in (0..2).filter(|&end| pair.is_touching() && pair.is_dynamic(end)) {
            let (taken, bit) = (&mut self.graph.bodies.records[pair.bodies[end]].contact_colors, 1 << pair.color);
            check::sound(*taken & bit == 0, "a body has a colour twice")?;
            *taken |= bit & !SHARED_COLORS;
        }
        Ok(())
    }
}

pub(crate) fn in_order([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

/// Makes a side the first of its list. Doing so for each, from the last to the first, restores their order.
fn move_to_front(graph: &mut Graph, side: Side) -> Result {
    let Contacts { pairs, places, adjacency, level_heads, .. } = &mut graph.contacts;
    let pair = places.get(side.edge() as usize).and_then(|&place| pairs.get(place as usize));
    let Some(pair) = pair.filter(|pair| pair.id == side.edge()) else {
        return Err(Error::damaged("a list names a contact that is gone"));
    };
    let (body, lists) = (pair.bodies[side.end()], level_heads.len());
    let head = if body.is_static() {
        &mut level_heads[pair.parts[side.end()] as usize % lists]
    } else {
        &mut graph.bodies.records[body].first_contact
    };
    adjacency.unlink(head, side);
    adjacency.link(head, side);
    Ok(())
}
