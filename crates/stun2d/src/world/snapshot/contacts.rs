//! Contacts in the cache.

use super::places::as_free_list;
use crate::error::Result;
use crate::pairs::may_collide;
use crate::snapshot::{Reader, Writer, damaged, ensure};
use crate::store::{CONTACT_COLORS, Contacts, Graph, Layer, Link, LinkFlags, Side};
use crate::world::World;

/// The last colour of each range, as bits. A body may have these many times over, so its own bits for them do not
/// follow from its contacts.
const SHARED_COLORS: u64 = 1 << (CONTACT_COLORS - 1) | 1 << (2 * CONTACT_COLORS - 1);

impl World {
    pub(super) fn write_contacts(&self, out: &mut Writer) {
        let (contacts, records) = (&self.graph.contacts, &self.graph.bodies.records.moving);
        out.put(&as_free_list(contacts.free_ids.iter().copied(), contacts.links.iter().map(|link| link.id)));
        out.put(&(contacts.links.len() as u64));
        for (place, &Link { parts, gap, flags, color, bodies: _, id: _ }) in contacts.links.iter().enumerate() {
            out.put(&(parts, flags.bits(), color));
            out.put(&(!contacts.is_close(place)).then_some(gap));
            contacts.manifolds.get(place).into_iter().for_each(|manifold| out.block(manifold));
        }
        records.iter().for_each(|record| out.put(&(record.contact_colors & SHARED_COLORS)));
        let heads = records.iter().map(|record| record.first_contact).chain(contacts.level_heads.iter().copied());
        out.put(&heads.flat_map(|head| contacts.adjacency.iter(head)).map(|side| side.0).collect::<Vec<_>>());
    }

    /// The bodies have been woken already.
    pub(super) fn read_contacts(&mut self, input: &mut Reader<'_>) -> Result {
        let contacts = &mut self.graph.contacts;
        contacts.free_ids = input.permutation()?;
        contacts.places.resize(contacts.free_ids.len(), 0);
        for _ in 0..input.get::<u64>()? {
            let (parts, flags, color) = input.get()?;
            let link = self.checked_link(parts, LinkFlags::from_bits_truncate(flags), color)?;
            self.take_color(&link)?;
            let Graph { contacts, bodies, .. } = &mut self.graph;
            match input.get()? {
                Some(gap) => {
                    ensure(
                        !link.flags.intersects(LinkFlags::TOUCHING | LinkFlags::REPORTED),
                        "a contact lacks its points",
                    )?;
                    contacts.insert(Link { gap, ..link }, false, bodies);
                }
                None => {
                    let place = contacts.insert(link, true, bodies);
                    contacts.manifolds[place] = input.block()?;
                }
            }
        }
        let mut pairs: Vec<_> = self.graph.contacts.links.iter().map(|link| in_order(link.parts)).collect();
        pairs.sort_unstable();
        ensure(pairs.is_sorted_by(|a, b| a < b), "a pair has two contacts")?;
        for record in &mut self.graph.bodies.records.moving {
            record.contact_colors |= input.get::<u64>()? & SHARED_COLORS;
        }
        input.get::<Vec<u32>>()?.into_iter().rev().try_for_each(|side| move_to_front(&mut self.graph, Side(side)))
    }

    fn checked_link(&self, parts: [u32; 2], flags: LinkFlags, color: u8) -> Result<Link> {
        let is_solid =
            |index| self.shapes.parts.get(index).is_some_and(|it| matches!(it.layer, Layer::Level | Layer::Moving));
        ensure(parts.into_iter().all(is_solid), "a contact has outlived a part")?;
        let ([a, b], Graph { bodies, joints, .. }) = (parts.map(|part| &self.shapes.parts[part]), &self.graph);
        ensure(may_collide(a, b, bodies, &self.shapes, joints), "a contact is not allowed")?;
        let link = Link { bodies: [a.body, b.body], parts, flags, color, ..Link::default() };
        let records = link.bodies.map(|body| &bodies.records[body]);
        let knows_types = (0..2).all(|end| link.is_dynamic(end) == records[end].is_dynamic());
        ensure(knows_types && flags.contains(LinkFlags::ROUND) == (b.hull.count == 1), "a contact's flags are wrong")?;
        let joins_islands = link.is_touching() && link.is_dynamic(0) && link.is_dynamic(1);
        ensure(!joins_islands || records[0].is_awake() == records[1].is_awake(), "half an island sleeps")?;
        ensure(!link.is_touching() || color / CONTACT_COLORS == u8::from(!joins_islands), "a colour is unknown")?;
        Ok(link)
    }

    fn take_color(&mut self, link: &Link) -> Result {
        for end in (0..2).filter(|&end| link.is_touching() && link.is_dynamic(end)) {
            let (taken, bit) = (&mut self.graph.bodies.records[link.bodies[end]].contact_colors, 1 << link.color);
            ensure(*taken & bit == 0, "a body has a colour twice")?;
            *taken |= bit & !SHARED_COLORS;
        }
        Ok(())
    }
}

pub(super) fn in_order([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

/// Makes a side the first of its list. Doing so for each, from the last to the first, restores their order.
fn move_to_front(graph: &mut Graph, side: Side) -> Result {
    let Contacts { links, places, adjacency, level_heads, .. } = &mut graph.contacts;
    let link = places.get(side.edge() as usize).and_then(|&place| links.get(place as usize));
    let Some(link) = link.filter(|link| link.id == side.edge()) else {
        return Err(damaged("a list names a contact that is gone"));
    };
    let (body, lists) = (link.bodies[side.end()], level_heads.len());
    let head = if body.is_static() {
        &mut level_heads[link.parts[side.end()] as usize % lists]
    } else {
        &mut graph.bodies.records[body].first_contact
    };
    adjacency.unlink(head, side);
    adjacency.link(head, side);
    Ok(())
}
