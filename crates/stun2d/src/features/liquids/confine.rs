//! Keeps each particle on its side of every shape, however thin and fast, at the end of the step.
//!
//! In the frame of a shape, a particle's step is a straight path. If that path comes too near the shape, the particle
//! slides along it from there. One slide may lead through another shape, so the last round only stops. Static shapes come
//! last in each round, so a particle that is squeezed goes into the moving shape, and never through the level.

use super::flow::{LiquidScratch, slowed};
use super::solid::{Solid, find_solids};
use super::tuning::{FULL_UNREST, PARTICLES_PER_RUN, UNREST_MEMORY, WALL_SKIN};
use super::walls::are_together;
use super::{Droplet, Liquids};
use crate::dynamics::Core;
use crate::math::{Aabb, Real, Vec2};

const ROUNDS: usize = 3;
/// Each advance leaves a far smaller gap than the last, unless the path only grazes the shape.
const MAX_ADVANCES: usize = 8;

impl Liquids {
    pub fn confine(&mut self, core: &Core, scratch: &mut LiquidScratch, dt: f32) {
        let LiquidScratch { movers, solids, medium, .. } = scratch;
        // A body's box is where the body is now, and may not hold where it was.
        let moved = movers.list.iter().map(|mover| &core.graph.bodies.motions[mover.body]);
        let travels =
            moved.map(|motion| motion.center.distance(motion.previous_center) + motion.turn.abs() * motion.max_extent);
        let (margin, skin) = (travels.fold(0.0, Real::greater), WALL_SKIN * self.spacing);

        let reach = self.reach();
        for run in
            self.awake.chunk_by_mut(|a, b| are_together(a, b, reach)).flat_map(|it| it.chunks_mut(PARTICLES_PER_RUN))
        {
            // A slide takes a particle no farther from its start than its path is long.
            let paths = run.iter().map(|it| (it.particle.position - it.particle.previous_position).length_squared());
            let travel = paths.fold(0.0, Real::greater).sqrt() + margin + self.spacing;
            find_solids(
                core.view(),
                Aabb::around(run.iter().map(|it| it.particle.previous_position)).grown(travel),
                solids,
            );
            for droplet in run {
                let substance = &medium.substances[droplet.liquid as usize];
                for round in (0..ROUNDS).rev() {
                    let met = solids.iter().filter(|solid| substance.filter.collides_with(solid.filter));
                    if met.filter(|solid| keep_off(droplet, solid, core, skin, round > 0)).count() == 0 {
                        break;
                    }
                }
                // A body may be far faster than a particle can be.
                droplet.particle.velocity = slowed(droplet.particle.velocity, core.settings.max_speed_or_default());
                let speed = droplet.particle.velocity / substance.sleep_speed;
                droplet.unrest +=
                    (speed.length_squared().lesser(FULL_UNREST) - droplet.unrest) * (dt / (dt + UNREST_MEMORY));
            }
        }
    }
}

/// Tells whether it had to.
fn keep_off(Droplet { particle, .. }: &mut Droplet, solid: &Solid, core: &Core, skin: f32, slides: bool) -> bool {
    let motion = &core.graph.bodies.motions[solid.body];
    let start =
        if solid.body.is_static() { solid.pose } else { motion.previous_pose() }.to_local(particle.previous_position);
    let end = solid.pose.to_local(particle.position);
    let Some((stop, normal, height)) = first_touch(solid, start, end, skin) else { return false };
    let slid = end + normal * (skin - height + (stop - end).dot(normal));
    particle.position = solid.pose * if slides { slid } else { stop };
    let normal = solid.pose.rotation * normal;
    particle.velocity -= normal * (particle.velocity - motion.velocity_at(particle.position)).dot(normal).lesser(0.0);
    true
}

/// Where a path that would come within half of `skin` of a solid comes within `skin`, with the normal and the height
/// there. A path that starts inside is free. This is conservative advancement.
fn first_touch(solid: &Solid, start: Vec2, end: Vec2, skin: f32) -> Option<(Vec2, Vec2, f32)> {
    let mut point = start;
    for advance in (0..MAX_ADVANCES).rev() {
        let (normal, height) = solid.nearest(point);
        let approach = (point - end).dot(normal);
        if height <= 0.0 || approach <= (height - 0.5 * skin).greater(0.0) {
            return None;
        }
        if height <= skin || advance == 0 {
            return solid.holds(normal, height).then_some((point, normal, height));
        }
        point = point.lerp(end, (height - 0.75 * skin) / approach);
    }
    None
}
