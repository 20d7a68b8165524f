//! Checks that the stores agree with each other.

use super::{CONTACT_COLORS, Core, JOINT_COLORS};
use crate::collision::broad_phase::may_collide;
use crate::collision::narrow_phase::{Manifold, Zone};
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::Layer;
use crate::error::{Verdict, ensure};
use crate::storage::{NONE, Order};

impl Core {
    pub fn validate(&self) -> Verdict {
        self.validate_bodies()?;
        self.graph.bodies.validate_ignored_pairs()?;
        self.validate_pairs()?;
        self.validate_contacts()?;
        self.validate_joints()
    }

    fn validate_bodies(&self) -> Verdict {
        let (bodies, mut in_trees, mut awake) = (&self.graph.bodies, 0, 0);
        for (key, &body) in bodies.ids.iter() {
            let (record, motion) = (&bodies.records[body], &bodies.motions[body]);
            ensure(record.key == key, "a body does not know its id")?;
            ensure(
                motion.center.is_finite() && motion.velocity.is_finite() && motion.spin.is_finite(),
                "a body is not finite",
            )?;
            ensure((motion.inverse_mass > 0.0) == record.is_dynamic(), "a body's mass does not fit its type")?;
            ensure(body.is_static() || bodies.masses[body.slot()] == record.mass, "a body's two masses differ")?;
            ensure(
                body.is_static() || self.extents(body) == [motion.turn_radius, motion.max_extent, motion.thickness],
                "a body's size does not fit its parts",
            )?;
            if record.is_awake() {
                ensure(bodies.awake.get(record.awake_index as usize) == Some(&body), "an awake body is not listed")?;
                ensure(record.options.enabled && !body.is_static(), "a body that cannot move is awake")?;
                awake += 1;
            }
            let mut previous = NONE;
            for (index, part) in self.shapes.parts_from(record.first_part) {
                ensure(part.body == body && part.previous == previous, "a body's list of parts is broken")?;
                let is_enabled = record.options.enabled && self.shapes.owner(index).options.enabled;
                ensure((part.layer != Layer::Absent) == is_enabled, "a part's tree does not fit its body")?;
                if part.layer != Layer::Absent {
                    ensure(self.proxies.tree(part.layer).item(part.proxy) == index, "a part has another's box")?;
                    let rounding = 1e-6 * (motion.center.x.abs() + motion.center.y.abs() + motion.max_extent);
                    ensure(
                        self.proxies.aabb(part).grown(rounding).contains(part.convex.aabb(motion.pose())),
                        "a part has left its box",
                    )?;
                    in_trees += 1;
                }
                previous = index;
            }
            ensure(record.last_part == previous, "a body's list of parts ends elsewhere")?;
        }
        ensure(awake == bodies.awake.len(), "a body that is gone is listed as awake")?;
        let trees = [&*self.proxies.level, &self.proxies.moving, &self.proxies.sensors];
        ensure(in_trees == trees.iter().map(|tree| tree.len()).sum::<usize>(), "a tree holds a part that is gone")?;
        trees.into_iter().try_for_each(|tree| tree.validate())
    }

    /// Parts whose boxes overlapped when pairs were last found have one contact, if they may collide.
    fn validate_pairs(&self) -> Verdict {
        let (graph, proxies) = (&self.graph, &self.proxies);
        let mut pairs: Vec<_> = graph
            .contacts
            .pairs
            .iter()
            .map(|contact_pair| {
                [contact_pair.parts[0].min(contact_pair.parts[1]), contact_pair.parts[0].max(contact_pair.parts[1])]
            })
            .collect();
        pairs.order();
        ensure(pairs.windows(2).all(|two| two[0] != two[1]), "a pair has two contacts")?;
        let is_settled = |part: &crate::dynamics::shape::Part| {
            part.layer == Layer::Level || proxies.previous[part.proxy as usize] == proxies.aabb(part)
        };
        let mut complete = true;
        for (index, part) in
            (0..).zip(self.shapes.parts.iter()).filter(|(_, part)| part.layer == Layer::Moving && is_settled(part))
        {
            for tree in [&*proxies.level, &proxies.moving] {
                tree.for_each_overlap(proxies.aabb(part), |other_index| {
                    let other = &self.shapes.parts[other_index];
                    if is_settled(other) && may_collide(part, other, &graph.bodies, &self.shapes, &graph.joints) {
                        complete &= pairs.binary_search(&[other_index.min(index), other_index.max(index)]).is_ok();
                    }
                });
            }
        }
        ensure(complete, "a pair has no contact")
    }

    fn validate_contacts(&self) -> Verdict {
        let (contacts, bodies) = (&self.graph.contacts, &self.graph.bodies);
        let mut colors = Vec::new();
        for (place, pair) in contacts.pairs.iter().enumerate() {
            let manifold = contacts.manifolds.get(place).copied().unwrap_or_else(Manifold::new);
            let ([a, b], awake) = (
                pair.parts.map(|part| &self.shapes.parts[part]),
                pair.bodies.map(|body| bodies.records[body].is_awake()),
            );
            ensure(contacts.place(pair.id) == place && [a.body, b.body] == pair.bodies, "a contact is misfiled")?;
            ensure(a.layer != Layer::Absent && b.layer != Layer::Absent, "a contact has outlived a part")?;
            ensure(may_collide(a, b, bodies, &self.shapes, &self.graph.joints), "a contact is not allowed")?;
            ensure(
                contacts.zone(Zone::new(contacts.is_close(place), awake[0] || awake[1])).contains(&place),
                "a contact does not sleep as its bodies do",
            )?;
            ensure(pair.is_touching() == manifold.is_touching(), "a contact's flag and manifold disagree")?;
            ensure(manifold.normal_forces.iter().all(|force| *force >= 0.0), "a contact pulls")?;
            if pair.is_touching() {
                ensure(awake[0] == awake[1] || !(pair.is_dynamic(0) && pair.is_dynamic(1)), "half an island sleeps")?;
                let is_colored = pair.color % CONTACT_COLORS != CONTACT_COLORS - 1;
                colors.extend(
                    (0..2).filter(|&end| is_colored && pair.is_dynamic(end)).map(|end| (pair.bodies[end], pair.color)),
                );
            }
        }
        for (_, &body) in bodies.ids.iter() {
            ensure(
                contacts.of_body(&bodies.records[body]).count() == bodies.records[body].contact_count as usize,
                "a body miscounts its contacts",
            )?;
        }
        check_colors(colors, |body| bodies.records[body].contact_colors)
    }

    fn validate_joints(&self) -> Verdict {
        let (joints, bodies) = (&self.graph.joints, &self.graph.bodies);
        let mut colors = Vec::new();
        for (key, _) in joints.records.iter() {
            let (link, is_enabled) = (&joints.links[key.index as usize], self.graph.joint_is_enabled(key.index));
            let is_listed = joints.awake.get(link.awake_index as usize) == Some(&key.index);
            ensure(is_listed == (link.awake_index != NONE), "a joint is misfiled")?;
            for body in link.bodies.into_iter().filter(|&body| bodies.records[body].is_dynamic()) {
                ensure(
                    joints.of_body(&bodies.records[body]).any(|(joint, _)| joint == key.index),
                    "a body does not know its joint",
                )?;
                ensure(
                    is_listed == (is_enabled && bodies.records[body].is_awake()),
                    "a joint does not sleep as its bodies do",
                )?;
                colors.extend((link.color != JOINT_COLORS - 1).then_some((body, link.color)));
            }
        }
        check_colors(colors, |body| bodies.records[body].joint_colors.into())
    }
}

fn check_colors(mut uses: Vec<(BodyIndex, u8)>, taken: impl Fn(BodyIndex) -> u64) -> Verdict {
    uses.order();
    ensure(uses.windows(2).all(|two| two[0] != two[1]), "a body has a colour twice")?;
    ensure(uses.iter().all(|&(body, color)| taken(body) >> color & 1 == 1), "a body does not know its colours")
}
