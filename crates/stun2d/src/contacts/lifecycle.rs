//! Making and removing contacts, and acting on those that have begun or ceased to touch.

use super::report::end_report;
use super::{Change, has_seams};
use crate::event::Event;
use crate::math::Real;
use crate::store::{Bodies, BodyIndex, Graph, Link, LinkFlags, Manifold, Part, Shapes};

/// Makes the contact for a new pair of parts.
pub(crate) fn add_contact(graph: &mut Graph, shapes: &Shapes, mut parts: [u32; 2]) {
    // A circle goes second, as its kernel expects. Otherwise the steadier body goes first, since the manifold is
    // kept in its frame.
    let rank = |index: u32| {
        let part = &shapes.parts[index];
        (part.hull.count > 1, part.body.is_static(), graph.bodies.motions[part.body].reach)
    };
    if rank(parts[0]) < rank(parts[1]) {
        parts.reverse();
    }
    let mut link = Link { bodies: parts.map(|part| shapes.parts[part].body), parts, ..Link::default() };
    link.flags.set(LinkFlags::UNSEEN, link.bodies.iter().all(|&body| !graph.bodies.records[body].is_awake()));
    let mut manifold = Manifold::new();
    describe(&mut link, &mut manifold, &graph.bodies, shapes);
    graph.contacts.insert(link, manifold, &mut graph.bodies);
    graph.changed = true;
}

/// Takes in a change to either shape or to what is around them.
pub(crate) fn refresh_contact(graph: &mut Graph, shapes: &Shapes, place: usize) {
    describe(&mut graph.contacts.links[place], &mut graph.contacts.manifolds[place], &graph.bodies, shapes);
    graph.changed = true;
}

/// Sets what follows from the two shapes, and has the manifold made anew.
pub(super) fn describe(link: &mut Link, manifold: &mut Manifold, bodies: &Bodies, shapes: &Shapes) {
    use LinkFlags as F;
    let parts: [&Part; 2] = link.parts.map(|part| &shapes.parts[part]);
    let [a, b] = parts.map(|part| &shapes.records[part.shape]);
    let (material_a, material_b) = (&a.options.material, &b.options.material);
    manifold.friction = material_a.friction_with(material_b);
    manifold.restitution = material_a.restitution_with(material_b);
    manifold.rolling_arm = material_a.rolling_resistance.greater(material_b.rolling_resistance) * rolling_radius(parts);
    (manifold.surface_speed, manifold.tolerance) = (0.0, -1.0);

    let is_kinematic = |body: BodyIndex| !body.is_static() && !bodies.records[body].is_dynamic();
    let hooks = a.options.hooks || b.options.hooks;
    let flags = &mut link.flags;
    flags.set(F::ROUND, parts[1].hull.count == 1);
    flags.set(F::KINEMATIC_A, is_kinematic(parts[0].body));
    flags.set(F::KINEMATIC_B, is_kinematic(parts[1].body));
    flags.set(F::SEAMS_A, has_seams(parts[0], a, bodies));
    flags.set(F::SEAMS_B, has_seams(parts[1], b, bodies));
    flags.set(F::ONE_WAY, a.one_way().is_some() || b.one_way().is_some());
    flags.set(F::BELTS, !a.belts().is_empty() || !b.belts().is_empty());
    flags.set(F::HOOKS, hooks);
    flags.set(F::EVENTS, a.options.events || b.options.events);
    flags.set(F::BOUNCY, hooks || manifold.restitution > 0.0);
}

/// The radius of whatever rolls: the smaller of two round parts, or the only one.
fn rolling_radius(parts: [&Part; 2]) -> f32 {
    let [a, b] = parts.map(|part| part.hull.radius);
    if a > 0.0 && b > 0.0 && parts[0].hull.count == 1 {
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
    if graph.contacts.links[place].is_touching() {
        graph.end_touch(place);
    }
    end_report(graph, shapes, place, events);
    graph.contacts.remove(id, &mut graph.bodies);
    graph.changed = true;
}

/// Colours the contacts that have begun to touch, and frees or removes the others. `touched` is told each body that
/// has been met.
pub(crate) fn commit_changes(
    graph: &mut Graph,
    shapes: &Shapes,
    changes: &[Change],
    mut touched: impl FnMut(&mut Graph, BodyIndex),
) {
    for change in changes {
        let place = graph.contacts.place(change.id);
        let link = graph.contacts.links[place];
        match (link.is_touching(), graph.contacts.manifolds[place].is_touching()) {
            // One that has been reported stays until its end has been, later in the step.
            _ if change.is_far && !link.flags.contains(LinkFlags::REPORTED) => {
                remove_contact(graph, shapes, link.id, &mut Vec::new())
            }
            (true, false) => graph.end_touch(place),
            (false, true) => {
                graph.begin_touch(place);
                (0..2).filter(|&end| link.is_dynamic(end)).for_each(|end| touched(graph, link.bodies[end]));
            }
            _ => {}
        }
    }
}
