//! Making and removing contacts, and acting on those that have begun or ceased to touch.

use super::report::end_report;
use super::{Change, ContactPair, Contacts, Distance, Manifold, PairFlags, Zone, has_seams};
use crate::dynamics::Graph;
use crate::dynamics::body::{Bodies, BodyIndex};
use crate::dynamics::shape::{Part, Shapes};
use crate::event::Event;
use crate::math::Real;
use crate::storage::Lean;
use crate::tuning::work::PREFETCH_DISTANCE;

/// Makes the contact for a new pair of parts.
pub(crate) fn add_contact(graph: &mut Graph, shapes: &Shapes, mut parts: [u32; 2]) {
    // A circle goes second, as its kernel expects. Otherwise the steadier body goes first, since the manifold is
    // kept in its frame.
    let rank = |index: u32| {
        let part = &shapes.parts[index];
        (part.convex.count > 1, part.body.is_static(), graph.bodies.motions[part.body].max_extent)
    };
    if rank(parts[0]) < rank(parts[1]) {
        parts.reverse();
    }
    let bodies = parts.map(|part| shapes.parts[part].body);
    let is_unseen = bodies.iter().all(|&body| !graph.bodies.records[body].is_awake());
    let mut flags = if is_unseen { PairFlags::UNSEEN } else { PairFlags::empty() };
    flags.set(PairFlags::IN_CROWD, graph.bodies.are_in_one_crowd(bodies));
    let place = graph.contacts.insert(
        ContactPair { bodies, parts, flags, ..ContactPair::default() },
        is_unseen,
        &mut graph.bodies,
    );
    refresh_contact(graph, shapes, place);
}

/// Updates a contact after a change to either of its shapes, or to their neighbours.
pub(crate) fn refresh_contact(graph: &mut Graph, shapes: &Shapes, place: usize) {
    let pair = &mut graph.contacts.pairs[place];
    let is_kinematic = |body: BodyIndex| !body.is_static() && !graph.bodies.records[body].is_dynamic();
    pair.flags.set(PairFlags::ROUND, shapes.parts[pair.parts[1]].convex.count == 1);
    pair.flags.set(PairFlags::KINEMATIC_A, is_kinematic(pair.bodies[0]));
    pair.flags.set(PairFlags::KINEMATIC_B, is_kinematic(pair.bodies[1]));
    pair.gap = ContactPair::DUE;
    if let Some(manifold) = graph.contacts.manifolds.get_mut(place) {
        describe(pair, manifold, &graph.bodies, shapes);
        graph.changed |= pair.flags.intersects(PairFlags::TOUCHING | PairFlags::REPORTED);
    }
}

/// Sets what follows from the two shapes' surfaces, and has the manifold made anew.
pub(crate) fn describe(pair: &mut ContactPair, manifold: &mut Manifold, bodies: &Bodies, shapes: &Shapes) {
    use PairFlags as F;
    let parts: [&Part; 2] = pair.parts.map(|part| &shapes.parts[part]);
    let [a, b] = parts.map(|part| &shapes.records[part.shape]);
    let (material_a, material_b) = (&a.options.material, &b.options.material);
    manifold.friction = material_a.friction_with(material_b);
    manifold.restitution = material_a.restitution_with(material_b);
    manifold.rolling_arm = material_a.rolling_resistance.greater(material_b.rolling_resistance) * rolling_radius(parts);
    (manifold.surface_speed, manifold.tolerance) = (0.0, ContactPair::DUE);

    let hooks = a.options.hooks || b.options.hooks;
    let flags = &mut pair.flags;
    flags.set(F::SEAMS_A, has_seams(parts[0], a, bodies));
    flags.set(F::SEAMS_B, has_seams(parts[1], b, bodies));
    flags.set(F::ONE_WAY, a.one_way().is_some() || b.one_way().is_some());
    flags.set(F::BELTS, !a.belts().is_empty() || !b.belts().is_empty());
    flags.set(F::HOOKS, hooks);
    flags.set(F::STATIC_FRICTION, material_a.static_friction.or(material_b.static_friction).is_some());
    flags.set(F::EVENTS, a.options.events || b.options.events);
    flags.set(F::BOUNCY, hooks || manifold.restitution > 0.0);
}

/// The radius of whatever rolls: the smaller of two round parts, or the only one.
fn rolling_radius(parts: [&Part; 2]) -> f32 {
    let [a, b] = parts.map(|part| part.convex.radius);
    if a > 0.0 && b > 0.0 && parts[0].convex.count == 1 {
        a.lesser(b)
    } else if b > 0.0 {
        b
    } else {
        a
    }
}

/// Removes a contact, and reports its end if its beginning was reported. It wakes nothing.
pub(crate) fn remove_contact(graph: &mut Graph, shapes: &Shapes, id: u32, events: &mut Vec<Event>) {
    let place = graph.contacts.place(id);
    if graph.contacts.pairs[place].is_touching() {
        graph.end_touch(place);
    }
    end_report(graph, shapes, place, events);
    graph.changed |= graph.contacts.zone(Zone::Close).contains(&place);
    graph.contacts.remove(id, &mut graph.bodies);
}

/// Acts on what the narrow phase found. `touched` is told each body that has been met.
pub(crate) fn commit_changes(
    graph: &mut Graph,
    shapes: &Shapes,
    changes: &[Change],
    mut touched: impl FnMut(&mut Graph, BodyIndex),
) {
    let Contacts { manifolds, places, .. } = &mut graph.contacts;
    let is_new =
        |change: &&Change| change.distance == Distance::Close && places[change.id as usize] as usize >= manifolds.len();
    manifolds.make_room(manifolds.len() + changes.iter().filter(is_new).count());
    for (at, &Change { id, distance }) in changes.iter().enumerate() {
        if let Some(later) = changes.get(at + PREFETCH_DISTANCE / 4) {
            graph.contacts.prefetch(later.id, &graph.bodies);
        }
        let place = graph.contacts.place(id);
        let pair = graph.contacts.pairs[place];
        let is_touching = graph.contacts.manifolds.get(place).is_some_and(Manifold::is_touching);
        if pair.is_touching() && !is_touching {
            graph.end_touch(place);
        } else if is_touching && !pair.is_touching() {
            graph.begin_touch(place);
            (0..2).filter(|&end| pair.is_dynamic(end)).for_each(|end| touched(graph, pair.bodies[end]));
        }
        match distance {
            // A contact whose beginning was reported stays until its end is reported, later in the step.
            _ if pair.flags.contains(PairFlags::REPORTED) => {}
            Distance::Close if graph.contacts.is_close(place) => {}
            Distance::Close => {
                let place = graph.contacts.shift(id, Zone::Close);
                describe(&mut graph.contacts.pairs[place], &mut graph.contacts.manifolds[place], &graph.bodies, shapes);
            }
            Distance::Apart => {
                graph.contacts.pairs[place].gap = graph.contacts.manifolds[place].tolerance;
                graph.contacts.shift(id, Zone::Apart);
                graph.changed = true;
            }
            Distance::Far => remove_contact(graph, shapes, id, &mut Vec::new()),
        }
    }
}
