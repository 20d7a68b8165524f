//! Explosions, which do not reach a body that is behind cover.
//!
//! The circle is divided into narrow wedges, with one ray for each wedge. There is a border wherever a shape's
//! silhouette ends, so no small body or narrow gap is missed between two rays.
//!
//! A wedge has the angle θ and the direction u. It first meets a surface with the normal n at the distance r, and
//! covers a length l of that surface. A body is pushed along d, the mean direction of its wedges. Each wedge adds an
//! impulse j in proportion to the width of l across d:
//!
//! ```text
//! l = r θ / |u · n|        j = impulse × l (−n · d) × (1 − r / radius)
//! ```
//!
//! If each wedge pushed along its own u, a wide body would get a smaller impulse the nearer it was.

use super::blast_origin::{BlastOrigin, RayHit};
use super::tuning::{MIN_GLANCING_SINE, MIN_WEDGES, MIN_WEDGES_PER_PART};
use super::{Blast, Explosion};
use crate::collision::queries::QueryFilter;
use crate::dynamics::Core;
use crate::dynamics::body::{BodyIndex, BodyMut};
use crate::error::{Result, check};
use crate::math::{Aabb, Real, Rotation, Vec2};
use crate::recording::record;
use crate::storage::Order;
use crate::world::World;
use std::f32::consts::{PI, TAU};

/// The part of an explosion that meets one stretch of surface. `heading` and `surface` are scaled by the falloff.
struct Wedge {
    body: BodyIndex,
    /// From the centre to the surface.
    ray: Vec2,
    /// The wedge's direction times its width at the surface.
    heading: Vec2,
    /// The inward normal times the length of surface that the wedge covers.
    surface: Vec2,
}

/// `count` angles around the circle, from −π.
fn spokes(count: u32) -> impl Iterator<Item = f32> {
    (0..count).map(move |spoke| TAU * (spoke as f32 / count as f32) - PI)
}

fn toward(angle: f32) -> Vec2 {
    Rotation::new(angle) * Vec2::X
}

impl World {
    /// Pushes the bodies that an explosion reaches away from its centre, and returns the impulse on each, in the order
    /// of their ids. Every solid shape is cover for the shapes behind it. [Liquid](crate::Liquid) is pushed too, and
    /// is no cover.
    ///
    /// A shape that contains the centre, such as the grenade itself, is not pushed and gives no cover. A centre that is
    /// on a surface, or less than 2 cm under it, counts as outside, so the centre may be the point of a ray's hit. A
    /// centre within 5 mm of a segment or a two-sided chain acts on both sides.
    ///
    /// ```
    /// use stun2d::{Body, Explosion, Shape, World};
    /// let mut world = World::default();
    /// let barrel = world.add_body(Body::dynamic().at([3.0, 0.0]).shape(Shape::rect(1.0, 1.0)))?;
    /// world.explode(Explosion::new([0.0, 0.0], 6.0, 10.0))?;
    /// assert!(world.body(barrel)?.velocity().x > 5.0);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn explode(&mut self, explosion: Explosion) -> Result<Vec<Blast>> {
        self.explode_with(explosion, QueryFilter::new())
    }

    /// Like [`explode`](Self::explode), on only the shapes that `filter` sees. Any other shape is not pushed, and is no
    /// cover. For the filter, liquid is dynamic and has its own category, and no predicate is asked.
    pub fn explode_with(&mut self, explosion: Explosion, filter: QueryFilter<'_>) -> Result<Vec<Blast>> {
        record!(self.explode_with(explosion), filter);
        explosion.check()?;
        let origin = BlastOrigin::new(&self.core, explosion.center, filter);
        let explosion = Explosion { center: origin.eye, ..explosion };
        let blasts = self.core.blasts(explosion, &origin);
        for (body, blast) in &blasts {
            let motion = &self.core.graph.bodies.motions[*body];
            check::vector("impulse over a body's mass", motion.velocity + blast.impulse * motion.inverse_mass)?;
            check::number(
                "impulse over a body's inertia",
                motion.spin + blast.angular_impulse * motion.inverse_inertia,
            )?;
        }
        let is_seen =
            |category: u64, offset: Vec2| filter.admits_liquid(category) && origin.first_surface(offset).is_none();
        self.features.liquids.blast(explosion, self.core.settings.max_speed_or_default(), is_seen);
        let kick = |(index, blast): (BodyIndex, Blast)| {
            BodyMut { world: self, index }.kick(blast.impulse, blast.angular_impulse).map(|()| blast)
        };
        blasts.into_iter().map(kick).collect()
    }
}

impl Core {
    fn blasts(&self, explosion: Explosion, origin: &BlastOrigin<'_>) -> Vec<(BodyIndex, Blast)> {
        let Explosion { center, radius, .. } = explosion;
        let parts = self.solid_parts_in(Aabb::around([center]).grown(radius));
        let silhouettes =
            parts.into_iter().filter(|&part| origin.sees(part)).flat_map(|part| self.silhouette(part, center));
        let mut borders: Vec<f32> = silhouettes.chain(spokes(MIN_WEDGES)).chain([PI]).collect();
        borders.order_by(f32::total_cmp);

        let mut wedges = Vec::new();
        for borders in borders.windows(2).filter(|borders| borders[0] < borders[1]) {
            let direction = toward(0.5 * (borders[0] + borders[1]));
            if let Some(RayHit { fraction, part, normal }) = origin.first_surface(direction * radius) {
                let (body, ray) = (self.shapes.parts[part].body, direction * (fraction * radius));
                let width = fraction * radius * (borders[1] - borders[0]) * (1.0 - fraction);
                let surface = normal * (-width / direction.dot(-normal).greater(MIN_GLANCING_SINE));
                wedges.push(Wedge { body, ray, heading: direction * width, surface });
            }
        }
        wedges.order_by_key(|wedge| self.graph.bodies.records[wedge.body].key);
        wedges.chunk_by(|a, b| a.body == b.body).map(|wedges| (wedges[0].body, self.blast(explosion, wedges))).collect()
    }

    /// Sums the impulses of the wedges that meet one body.
    fn blast(&self, Explosion { center, impulse, .. }: Explosion, wedges: &[Wedge]) -> Blast {
        let (bodies, body) = (&self.graph.bodies, wedges[0].body);
        let way = wedges.iter().fold(Vec2::ZERO, |sum, wedge| sum + wedge.heading).normalize_or_zero();
        let mut blast = Blast { body: bodies.records[body].tagged(), impulse: Vec2::ZERO, angular_impulse: 0.0 };
        for wedge in wedges {
            let push = way * (impulse * wedge.surface.dot(way));
            blast.impulse += push;
            blast.angular_impulse += (center - bodies.motions[body].center + wedge.ray).cross(push);
        }
        blast
    }

    /// Evenly spaced angles, within ±π, across the silhouette of a part as seen from `eye`, which is outside the part.
    fn silhouette(&self, part: u32, eye: Vec2) -> impl Iterator<Item = f32> + use<> {
        let convex = self.shapes.parts[part].convex.transformed(self.pose_of_part(part));
        let ahead = convex.middle() - eye;
        let (mut first, mut last) = (0.0, 0.0);
        for corner in convex.points().iter().map(|&corner| corner - eye) {
            let angle = libm::atan2f(ahead.cross(corner), ahead.dot(corner));
            let rounding =
                if convex.radius > 0.0 { libm::asinf((convex.radius / corner.length()).lesser(1.0)) } else { 0.0 };
            (first, last) = (Real::lesser(first, angle - rounding), Real::greater(last, angle + rounding));
        }
        let start = libm::atan2f(ahead.y, ahead.x) + first;
        let angles = (0..=MIN_WEDGES_PER_PART)
            .map(move |step| start + (last - first) * (step as f32 / MIN_WEDGES_PER_PART as f32));
        angles.map(|angle| (angle - TAU * libm::roundf(angle / TAU)).within(-PI, PI))
    }
}
