//! Contact and hit events. They are about shapes, so the contacts between the parts of two shapes count as one.

use super::{ContactPair, Manifold, PairFlags};
use crate::dynamics::Graph;
use crate::dynamics::body::Bodies;
use crate::dynamics::shape::Shapes;
use crate::event::Event;
use crate::id::{BodyId, ShapeId};
use crate::math::{Real, Vec2};
use crate::tuning::Tolerances;

/// Before the solver: where the parts meet. That is the middle of a face that lies flat, or else the deepest point.
pub(crate) fn contact_point(pair: &ContactPair, manifold: &Manifold, bodies: &Bodies) -> Vec2 {
    let end = usize::from(!pair.bodies[1].is_static());
    let ([first, second], motion) = (nearest_points(manifold), &bodies.motions[pair.bodies[end]]);
    motion.center + motion.velocity * manifold.lead + manifold.lever(first, end).lerp(manifold.lever(second, end), 0.5)
}

/// How fast the parts close at the deepest point or, if a face lies flat, at its faster end.
pub(crate) fn closing_speed(pair: &ContactPair, manifold: &Manifold, bodies: &Bodies) -> f32 {
    let speeds =
        manifold.closing_speeds(pair.bodies.map(|body| (bodies.motions[body].velocity, bodies.motions[body].spin)));
    let [first, second] = nearest_points(manifold);
    speeds[first].greater(speeds[second])
}

/// Both points of a face that lies flat, or else the deepest, twice.
fn nearest_points(manifold: &Manifold) -> [usize; 2] {
    let [first, second] = if manifold.lead > 0.0 { manifold.base_separations } else { manifold.separations };
    let lies_flat = (first - second).abs() <= 0.01 * (manifold.arms[0][1] - manifold.arms[1][1]).abs();
    if lies_flat { [0, 1] } else { [usize::from(second < first); 2] }
}

/// An impact between two parts, which may have no contact.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub parts: [u32; 2],
    pub bodies: [BodyId; 2],
    pub point: Vec2,
    /// From the first part to the second.
    pub normal: Vec2,
    pub speed: f32,
    /// The part of the impulse that no manifold has counted.
    pub impulse: f32,
    /// Whether a shape asks for events, and whether it is hard enough to shatter a body.
    pub is_reported: bool,
    pub breaks: bool,
}

/// A contact as it was before the solver ran, or an impact.
#[derive(Clone, Copy)]
struct Watched {
    /// In rising order, so that a beginning and its end name them alike.
    shapes: [u32; 2],
    material_ids: [u16; 2],
    source: Source,
    point: Vec2,
    /// From the first shape to the second.
    normal: Vec2,
    speed: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// Its place.
    Contact(usize),
    /// Its number among the step's hits.
    Impact(usize),
}

impl Watched {
    fn new(parts: [u32; 2], source: Source, (point, normal, speed): (Vec2, Vec2, f32), shapes: &Shapes) -> Self {
        let pair = shape_pair(parts, shapes);
        let [first, second] = parts.map(|part| shapes.parts[part].material_id);
        let is_in_order = shapes.parts[parts[0]].shape == pair[0];
        let (normal, material_ids) = if is_in_order { (normal, [first, second]) } else { (-normal, [second, first]) };
        Self { shapes: pair, material_ids, source, point, normal, speed }
    }
}

/// The stage that reports contacts.
#[derive(Default)]
pub(crate) struct Reporter {
    watched: Vec<Watched>,
    /// The pairs that edits have parted since the last step, in order, and whether each has met again.
    parted: Vec<([ShapeId; 2], bool)>,
    /// The ends of the pairs that have met in this step with no contact. They belong to the next step, which drops them
    /// if the shapes are still touching.
    pub next_events: Vec<Event>,
}

impl Reporter {
    /// Before the solver: notes where and how fast the contacts at these places close.
    pub fn watch(&mut self, places: impl Iterator<Item = usize>, graph: &Graph, shapes: &Shapes) {
        self.watched.clear();
        for place in places {
            let (pair, manifold) = (&graph.contacts.pairs[place], &graph.contacts.manifolds[place]);
            let (point, speed) = match pair.is_touching() {
                true => (contact_point(pair, manifold, &graph.bodies), closing_speed(pair, manifold, &graph.bodies)),
                false => (Vec2::ZERO, 0.0),
            };
            self.watched.push(Watched::new(
                pair.parts,
                Source::Contact(place),
                (point, manifold.normal, speed),
                shapes,
            ));
        }
    }

    /// After the solver: reports beginnings, hits and ends, in the order of the shapes' numbers.
    ///
    /// Shapes that an edit has parted and that meet again at once, as a carved one and what stands on it do, never
    /// ended.
    pub fn report(
        &mut self,
        graph: &mut Graph,
        (shapes, hits): (&Shapes, &[Hit]),
        tolerances: &Tolerances,
        hit_speed: f32,
        events: &mut Vec<Event>,
    ) {
        for (number, hit) in hits.iter().enumerate().filter(|(_, hit)| hit.is_reported) {
            self.watched.push(Watched::new(
                hit.parts,
                Source::Impact(number),
                (hit.point, hit.normal, hit.speed),
                shapes,
            ));
        }
        self.watched.sort_unstable_by_key(|watched| (watched.shapes, watched.source));
        self.parted.clear();
        self.parted.extend(events.iter().filter_map(ended_pair).map(|pair| (pair, false)));
        self.parted.sort_unstable();
        for pair in self.watched.chunk_by(|a, b| a.shapes == b.shapes) {
            let [a, b] = pair[0].shapes.map(|shape| shapes.collider(shape, &graph.bodies));
            let (mut hardest, mut impulse, mut has_begun) = (None::<&Watched>, 0.0, false);
            for watched @ &Watched { point, normal, .. } in pair {
                let (begins, given) = match watched.source {
                    Source::Contact(place) => note_contact(graph, shapes, place, tolerances),
                    Source::Impact(number) => {
                        let begins = !has_begun && !is_reported(graph, shapes, hits[number].parts);
                        self.next_events.extend(begins.then_some(Event::ContactEnd { a, b }));
                        (begins, Some(hits[number].impulse))
                    }
                };
                has_begun |= begins;
                match self.parted.binary_search_by_key(&[a.shape.id, b.shape.id], |entry| entry.0) {
                    Ok(index) => self.parted[index].1 |= begins,
                    Err(_) => events.extend(begins.then_some(Event::ContactBegin { a, b, point, normal })),
                }
                if let Some(given) = given {
                    // A body that is wedged between others can bear more than an `f32` holds.
                    impulse = (impulse + given).lesser(f32::MAX);
                    hardest = hardest.filter(|hardest| hardest.speed >= watched.speed).or(Some(watched));
                }
            }
            if let Some(&Watched { point, normal, speed, material_ids, .. }) =
                hardest.filter(|hardest| hardest.speed > hit_speed)
            {
                events.push(Event::Hit { a, b, point, normal, speed, impulse, material_ids });
            }
            for watched in pair {
                if let Source::Contact(place) = watched.source
                    && !graph.contacts.pairs[place].flags.contains(PairFlags::TOUCHING | PairFlags::EVENTS)
                {
                    end_report(graph, shapes, place, events);
                }
            }
        }
        if self.parted.iter().any(|entry| entry.1) {
            events
                .retain(|event| ended_pair(event).is_none_or(|pair| self.parted.binary_search(&(pair, true)).is_err()));
        }
    }
}

fn ended_pair(event: &Event) -> Option<[ShapeId; 2]> {
    if let Event::ContactEnd { a, b } = event { Some([a.shape.id, b.shape.id]) } else { None }
}

/// Marks a contact whose parts have met. Says whether that begins a local manifold between its shapes, and gives its
/// impulse if it has pushed.
fn note_contact(graph: &mut Graph, shapes: &Shapes, place: usize, tolerances: &Tolerances) -> (bool, Option<f32>) {
    let (pair, manifold) = (graph.contacts.pairs[place], &graph.contacts.manifolds[place]);
    if !pair.flags.contains(PairFlags::TOUCHING | PairFlags::EVENTS) {
        return (false, None);
    }
    let impulse = (manifold.impulse > 0.0).then_some(manifold.impulse);
    let is_new =
        !pair.flags.contains(PairFlags::REPORTED) && (impulse.is_some() || manifold.separation() <= tolerances.slop);
    let begins = is_new && !(has_twins(&pair, shapes) && is_reported(graph, shapes, pair.parts));
    graph.contacts.pairs[place].flags |= if is_new { PairFlags::REPORTED } else { PairFlags::empty() };
    (begins, impulse)
}

fn shape_pair(parts: [u32; 2], shapes: &Shapes) -> [u32; 2] {
    let [a, b] = parts.map(|part| shapes.parts[part].shape);
    [a.min(b), a.max(b)]
}

/// Whether the same two shapes can have other contacts.
fn has_twins(pair: &ContactPair, shapes: &Shapes) -> bool {
    pair.parts.iter().any(|&part| shapes.owner(part).part_count > 1)
}

/// Whether any contact between the shapes of these parts is marked as reported.
pub(crate) fn is_reported(graph: &Graph, shapes: &Shapes, parts: [u32; 2]) -> bool {
    let (pair, bodies) = (shape_pair(parts, shapes), parts.map(|part| shapes.parts[part].body));
    let body = &graph.bodies.records[bodies[usize::from(!bodies[1].is_static())]];
    let mut pairs = graph.contacts.of_body(body).map(|(place, _)| &graph.contacts.pairs[place]);
    pairs.any(|other| other.flags.contains(PairFlags::REPORTED) && shape_pair(other.parts, shapes) == pair)
}

/// Unmarks a contact, and reports the end if it was the last between its shapes.
pub(super) fn end_report(graph: &mut Graph, shapes: &Shapes, place: usize, events: &mut Vec<Event>) {
    let pair = graph.contacts.pairs[place];
    if pair.flags.contains(PairFlags::REPORTED) {
        graph.contacts.pairs[place].flags.remove(PairFlags::REPORTED);
        if !(has_twins(&pair, shapes) && is_reported(graph, shapes, pair.parts)) {
            let [a, b] = shape_pair(pair.parts, shapes).map(|shape| shapes.collider(shape, &graph.bodies));
            events.push(Event::ContactEnd { a, b });
        }
    }
}
