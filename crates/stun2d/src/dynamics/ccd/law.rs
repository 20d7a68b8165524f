//! Poisson's law of impact, with Coulomb's friction, for one contact between two free bodies.
//!
//! An impact has two phases. **Compression** finds the impulses p that stop the points from closing. **Expansion**
//! gives each point at least e p more, where e is the restitution, and again lets none close. In each phase, friction
//! opposes the slip that is left with up to μ times that phase's normal impulse. Unlike Newton's law, which sets the
//! speed of parting, this adds no energy where friction turns a slip around (Glocker and Pfeiffer, 1995).
//!
//! The [direct solver](crate::dynamics::direct) applies the same law to several contacts and joints at once.

use crate::collision::narrow_phase::Manifold;
use crate::dynamics::body::{Bodies, BodyIndex, Motion};
use crate::features::buoyancy::Buoyancy;
use crate::math::wide::inverse;
use crate::math::{Real, Vec2};
use crate::tuning::ccd::{FRICTION_PRECISION, MAX_FRICTION_PASSES};
use crate::tuning::soft_step::LOCK_GIVE;

/// The inverse mass and inertia with which a body takes an impulse, with what water adds to it.
#[derive(Clone, Copy, Default)]
pub(super) struct InverseMass {
    /// Along x and along y. It is zero along a locked axis.
    linear: Vec2,
    /// What it would be with no locks.
    free: f32,
    angular: f32,
}

impl InverseMass {
    pub fn of(body: BodyIndex, motion: &Motion, bodies: &Bodies, buoyancy: &Buoyancy) -> Self {
        let added = buoyancy.measurements.of(body).map_or([0.0; 2], |it| [it.load.added_mass, it.load.added_inertia]);
        let [free, angular] = motion.inverse_masses_with(added);
        let linear = Vec2::new(free, free);
        Self {
            linear: if bodies.has_restraints { bodies.records[body].options.unlocked(linear) } else { linear },
            free,
            angular,
        }
    }

    /// As the solver's [table of masses](crate::dynamics::constraint::BodyTables::masses) has it.
    pub fn to_quad(self) -> [f32; 4] {
        let Vec2 { x, y } = self.linear;
        [self.free, self.angular, (x == 0.0).into(), (y == 0.0).into()]
    }

    fn along(self, direction: Vec2) -> f32 {
        (self.linear.x + (self.linear.y - self.linear.x) * direction.y * direction.y).greater(LOCK_GIVE * self.free)
    }
}

/// Two bodies in an impact.
pub(super) struct TwoBodies<'a> {
    pub manifold: &'a Manifold,
    pub inverse_masses: [InverseMass; 2],
    /// Each one's velocity and spin.
    pub velocities: [(Vec2, f32); 2],
}

impl TwoBodies<'_> {
    /// Takes the bodies through both phases, and gives the normal impulse.
    pub fn collide(&mut self) -> f32 {
        let mut total = self.phase([0.0; 2]);
        if self.manifold.restitution > 0.0 {
            total += self.phase((total * self.manifold.restitution).into());
        }
        total.x + total.y
    }

    /// Gives the points impulses that are `least` or more.
    fn phase(&mut self, least: [f32; 2]) -> Vec2 {
        let Manifold { normal, tangent_arms, friction, surface_speed, .. } = *self.manifold;
        let (tangent, mut excess, mut friction_impulse) = (-normal.perp(), Vec2::ZERO, 0.0);
        self.apply_normal(least.into());
        self.solve_normal([0.0; 2], &mut excess);
        for _ in 0..MAX_FRICTION_PASSES {
            let load = least[0] + least[1] + excess.x + excess.y;
            let [(velocity_a, spin_a), (velocity_b, spin_b)] = self.velocities;
            let slip = tangent.dot(velocity_b - velocity_a) + tangent_arms[1] * spin_b - tangent_arms[0] * spin_a;
            let wanted = friction_impulse
                + (surface_speed - slip) * inverse(self.inverse_effective_mass(tangent, tangent_arms, tangent_arms));
            let change = wanted.within(-friction * load, friction * load) - friction_impulse;
            if change.abs() <= FRICTION_PRECISION * load {
                break;
            }
            friction_impulse += change;
            self.apply(tangent, tangent_arms, change);
            self.solve_normal([0.0; 2], &mut excess);
        }
        Vec2::from(least) + excess
    }

    /// Corrects the `impulses` so far to the least that part the points at `speeds`. Two points are solved as a block,
    /// so that a box that lands flat leaves without spin.
    pub fn solve_normal(&mut self, speeds: [f32; 2], impulses: &mut Vec2) {
        let Manifold { normal, arms: [first, second], .. } = *self.manifold;
        let (k11, k12, k22) = (
            self.inverse_effective_mass(normal, first, first),
            self.inverse_effective_mass(normal, first, second),
            self.inverse_effective_mass(normal, second, second),
        );
        let (column_1, column_2) = (Vec2::new(k11, k12), Vec2::new(k12, k22));
        let determinant = column_1.cross(column_2);
        let so_far = column_1 * impulses.x + column_2 * impulses.y;
        let needed = Vec2::from(speeds) + self.manifold.closing_speeds(self.velocities).into() + so_far;
        let has_two = self.manifold.point_count() == 2;
        let is_block = has_two && determinant > 1e-4 * k11 * k22;
        let alone = needed.max(Vec2::ZERO);
        let by_cramers_rule = || Vec2::new(needed.cross(column_2), column_1.cross(needed)) / determinant;
        let wanted = match is_block.then(by_cramers_rule) {
            Some(both) if both.is_finite() && both.x >= 0.0 && both.y >= 0.0 => both,
            _ if !has_two || alone.x * alone.x * k22 >= alone.y * alone.y * k11 => {
                Vec2::new(alone.x * inverse(k11), 0.0)
            }
            _ => Vec2::new(0.0, alone.y * inverse(k22)),
        };
        self.apply_normal(wanted - std::mem::replace(impulses, wanted));
    }

    /// Gives each point a normal impulse.
    pub fn apply_normal(&mut self, impulses: Vec2) {
        let Manifold { normal, arms, .. } = *self.manifold;
        self.apply(normal, arms[0], impulses.x);
        self.apply(normal, arms[1], impulses.y);
    }

    /// The change in speed at one pair of lever arms that a unit impulse at another makes, along one direction.
    fn inverse_effective_mass(&self, direction: Vec2, arms: [f32; 2], others: [f32; 2]) -> f32 {
        let [a, b] = self.inverse_masses;
        a.along(direction) + b.along(direction) + a.angular * arms[0] * others[0] + b.angular * arms[1] * others[1]
    }

    fn apply(&mut self, direction: Vec2, arms: [f32; 2], impulse: f32) {
        for (end, impulse) in [-impulse, impulse].into_iter().enumerate() {
            let (InverseMass { linear, angular, .. }, (velocity, spin)) =
                (self.inverse_masses[end], &mut self.velocities[end]);
            *velocity += Vec2::new(direction.x * (linear.x * impulse), direction.y * (linear.y * impulse));
            *spin += arms[end] * angular * impulse;
        }
    }
}
