//! Decides whether one part must stop for another, and when.

use super::search::Search;
use super::stop::Stop;
use crate::collide::{Impact, Toi, ray, time_of_impact};
use crate::contacts::{Layout, catches, has_seams};
use crate::geometry::Hull;
use crate::math::{Real, Sweep};
use crate::pairs::may_collide;
use crate::store::{NONE, Part, ShapeRecord};

/// A part that touches something already is swept as a disc of this share of its inner radius. It may then slide
/// and turn as it likes, but its middle cannot cross.
pub(super) const CORE: f32 = 0.25;

/// A part in the last step.
struct Swept<'a> {
    part: &'a Part,
    shape: &'a ShapeRecord,
    path: Sweep,
}

impl Search<'_> {
    /// Where the part numbered `index` must stop for that numbered `obstacle_index`, if it must.
    pub fn stop(&mut self, index: u32, obstacle_index: u32) -> Option<Stop> {
        let Layout { bodies, shapes, tolerances, .. } = self.layout;
        let (part, other) = (&shapes.parts[index], &shapes.parts[obstacle_index]);
        if !may_collide(part, other, bodies, shapes, self.joints) {
            return None;
        }
        let [mover, obstacle] = [part, other].map(|part| Swept {
            part,
            shape: &shapes.records[part.shape],
            path: bodies.motions[part.body].sweep(),
        });
        let middle_at = |fraction| obstacle.path.at(fraction).to_local(mover.path.at(fraction) * part.hull.middle());
        let ((start, end), middle) = (other.hull.edge(0), middle_at(0.0));
        if other.one_sided && (end - start).cross(middle - start) > 0.0 {
            return None;
        }
        let (gap, tolerance) = (0.5 * tolerances.slop, 0.25 * tolerances.slop);
        let sweep = |hull: &Hull| time_of_impact(&other.hull, &obstacle.path, hull, &mover.path, gap, tolerance, 1.0);
        let stop = |fraction, normal| Stop::new(part.body, fraction, [index, obstacle_index], normal);
        let may_let_through = |swept: &Swept<'_>| swept.shape.one_way().is_some() || swept.shape.options.hooks;
        match sweep(&part.hull) {
            Toi::Clear => return None,
            Toi::Hit(impact)
                if self.is_real(&mover, &obstacle, &impact) && self.only_cores && other.body.is_static() => {}
            Toi::Hit(impact) if self.is_real(&mover, &obstacle, &impact) => {
                let mut stop = stop(impact.fraction + self.grace(&mover, &obstacle), impact.normal);
                stop.is_landing = other.body.is_static();
                return Some(stop);
            }
            _ if [&mover, &obstacle].into_iter().any(may_let_through) && !self.is_pushed(index, obstacle_index) => {
                return None;
            }
            _ => {}
        }
        match sweep(&Hull::new(&[part.hull.middle()], CORE * part.inner_radius)) {
            Toi::Hit(impact) => Some(stop(impact.fraction, impact.normal)),
            Toi::Clear => None,
            // Pressed in as far as its core, it may still go anywhere but farther in.
            Toi::Touching => {
                let crossing = ray(&other.hull, middle, middle_at(1.0) - middle, 1.0).filter(|hit| hit.fraction > 0.0);
                let stop = stop(0.0, obstacle.path.rotation * crossing?.normal);
                // Its contacts may be content, if it spins. With the same velocity it would repeat this step for ever.
                let [motion, fixed] = [part, other].map(|part| &bodies.motions[part.body]);
                Some(if fixed.inverse_mass > 0.0 { stop } else { stop.halting(motion, part.hull.middle(), fixed) })
            }
        }
    }

    /// The share of the step for which a body goes on after its impact. Being stopped tears it from its joints, so one
    /// that has any may sink in a little first.
    fn grace(&self, mover: &Swept<'_>, obstacle: &Swept<'_>) -> f32 {
        let Layout { bodies, tolerances, .. } = self.layout;
        if bodies.records[mover.part.body].first_joint == NONE {
            return 0.0;
        }
        let arc = |swept: &Swept<'_>| swept.path.turn.abs() * bodies.motions[swept.part.body].swing;
        let closing = (obstacle.path.shift - mover.path.shift).length() + arc(mover) + arc(obstacle);
        if closing > 0.0 { (0.5 * mover.part.inner_radius).lesser(tolerances.speculative) / closing } else { 0.0 }
    }

    /// Whether a kinematic body's part has held another in this step. A contact pushes in a straight line, so a flipper
    /// can overtake even what it holds.
    fn is_pushed(&self, index: u32, obstacle_index: u32) -> bool {
        let Layout { bodies, shapes, .. } = self.layout;
        let (body, other) = (shapes.parts[index].body, shapes.parts[obstacle_index].body);
        let holds = |(place, end): (usize, usize)| {
            let link = &self.contacts.links[place];
            link.parts[end] == index && link.parts[1 - end] == obstacle_index && link.is_touching()
        };
        !other.is_static()
            && !bodies.records[other].is_dynamic()
            && self.contacts.of_body(&bodies.records[body]).any(holds)
    }

    /// Whether an impact is on a surface that would hold: not on a seam, nor on the open side of a one-way platform.
    fn is_real(&mut self, mover: &Swept<'_>, obstacle: &Swept<'_>, impact: &Impact) -> bool {
        let poses = [obstacle.path.at(impact.fraction), mover.path.at(impact.fraction)];
        let outward = [poses[0].rotation.inverse() * impact.normal, poses[1].rotation.inverse() * -impact.normal];
        let passes = |swept: &Swept<'_>, normal| {
            swept.shape.one_way().is_some_and(|side| !catches(&swept.part.hull, side, normal))
        };
        if passes(obstacle, outward[0]) || passes(mover, outward[1]) {
            return false;
        }
        let hull = mover.part.hull.transformed(poses[1].relative_to(poses[0]));
        let collides = |neighbour: &ShapeRecord| neighbour.options.filter.collides_with(mover.shape.options.filter);
        !(has_seams(obstacle.part, obstacle.shape, self.layout.bodies)
            && self.layout.seam(obstacle.part, &hull, collides, self.neighbours).is_ghost(outward[0]))
    }
}
