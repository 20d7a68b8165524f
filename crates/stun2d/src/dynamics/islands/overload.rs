//! Remembers which islands carry loads under which the soft step would give way.
//!
//! A queue of like parcels has no joint and no heavy body, yet its front bears the friction of them all. The soft step
//! reports a contact whose load passes one level, and the direct solver goes on reporting until the load is below a
//! lower one. Both solvers find the same load, so the choice cannot swing to and fro under one load.

use crate::dynamics::Graph;
use crate::dynamics::body::BodyIndex;
use crate::id::BodyId;

/// Replaces the awake bodies on the list of overloaded ones with those that this step has reported. Sleepers stay on
/// it, so that they wake to the solver that they fell asleep with.
pub(crate) fn note_overloads(graph: &mut Graph, reported: &mut Vec<BodyId>) {
    let bodies = &mut graph.bodies;
    let sleeps = |body: BodyIndex| bodies.records[body].is_dynamic() && !bodies.records[body].is_awake();
    reported.extend(bodies.overloaded.iter().filter(|&&id| bodies.find(id).is_ok_and(sleeps)));
    reported.sort_unstable();
    if *reported != bodies.overloaded {
        bodies.overloaded.clone_from(reported);
        graph.changed = true;
    }
    reported.clear();
}
