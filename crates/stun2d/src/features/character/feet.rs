//! Makes a character's contacts into feet, for one step.
//!
//! | The surface is | Friction | Surface speed |
//! |---|---|---|
//! | ground | enough to hold the slope, and to give the push | the walking speed, as if the soles were a belt |
//! | the edge of a step, to a physical character that walks | as level ground, so that forces decide its pace | the same |
//! | a wall or a steep slope | none, so that the character never sticks | |
//! | a dynamic body overhead | as the two materials give, so that the character can carry it | |
//!
//! On ground at an angle θ, under gravity g, a character that pushes with an acceleration a needs the friction
//!
//! ```text
//! μ = (g sin θ + a) / (g cos θ)
//! ```
//!
//! Every contact also holds a skin before the surfaces meet, since the casts need that gap.

use super::stages::Move;
use super::tuning::{BRAKING, CEILING, FIRM_FRICTION, TOUCHING};
use super::{CharacterScratch, Characters, Mover, Surface, Walker};
use crate::collision::narrow_phase::contact_point;
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::math::{Real, Vec2};

/// What a surface is to a character.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Ground,
    /// The edge of a step, on which a rounded foot stands at a steep angle.
    Edge,
    Wall,
    Overhead,
}

impl Characters {
    /// Before the solver: revises the contacts of every character that is awake.
    pub(crate) fn place_feet(&self, core: &mut Core, dt: f32, scratch: &mut CharacterScratch) {
        for Move { id, is_cast, .. } in &mut scratch.moves {
            let (Ok(place), Ok(body)) = (self.place(*id), core.graph.bodies.find(*id)) else { continue };
            if !core.graph.bodies.records[body].is_awake() {
                continue;
            }
            let walker = &self.walkers[place];
            let mut mover = core.own_mover(body, walker.settings, &mut scratch.room);
            let is_on_step = walker.is_on_step(core, body, &mut mover, dt);
            *is_cast |= is_on_step;
            let levels_edges = is_on_step && walker.settings.physical;
            let feet = Feet { walker, body, up: mover.up, least_cosine: mover.least_walkable_cosine(), levels_edges };
            core.each_contact_of_body(body, |core, contact| {
                let place = core.graph.contacts.place(contact);
                if !core.graph.contacts.pairs[place].is_touching() {
                    return;
                }
                let normal = core.graph.contacts.manifolds[place].normal;
                let role = feet.revise(core, place);
                // The casts take the character over a step, so the solver must not stop it there.
                let passes = is_on_step && role == Role::Wall;
                let ([near, far], skin) = (core.graph.contacts.manifolds[place].separations, core.tolerances.slop);
                let margin = match role {
                    Role::Wall if passes => -2.0 * walker.speed.abs() * dt,
                    // The casts keep the gap under its feet, and would undo whatever the solver did about it.
                    Role::Ground | Role::Edge if *is_cast => near.lesser(far).within(0.0, TOUCHING * skin),
                    _ => skin,
                };
                let other = core.graph.contacts.pairs[place].bodies.into_iter().find(|&other| other != body);
                let is_done = other.is_some_and(|other| {
                    core.graph.bodies.records[other].options.active_character().is_some() && other < body
                });
                let margin = if is_done { 0.0 } else { margin };
                core.graph.contacts.manifolds[place].separations.iter_mut().for_each(|gap| *gap -= margin);
                scratch.narrowed.push((contact, margin, normal));
            });
        }
    }

    /// After the solver and the impacts: gives the contacts their true separations and normals again.
    pub(crate) fn lift_feet(core: &mut Core, scratch: &mut CharacterScratch) {
        for (contact, margin, normal) in scratch.narrowed.drain(..).rev() {
            let place = core.graph.contacts.place(contact);
            if let Some(manifold) = core.graph.contacts.manifolds.get_mut(place) {
                manifold.separations.iter_mut().for_each(|gap| *gap += margin);
                manifold.normal = normal;
            }
        }
    }
}

struct Feet<'a> {
    walker: &'a Walker,
    body: BodyIndex,
    up: Vec2,
    least_cosine: f32,
    levels_edges: bool,
}

impl Feet<'_> {
    /// Sets the friction and the surface speed of the contact at a place.
    fn revise(&self, core: &mut Core, place: usize) -> Role {
        let (bodies, pair) = (&core.graph.bodies, &core.graph.contacts.pairs[place]);
        let manifold = &core.graph.contacts.manifolds[place];
        let end = usize::from(pair.bodies[1] == self.body);
        let (other, normal) = (pair.bodies[1 - end], if end == 1 { manifold.normal } else { -manifold.normal });
        let (point, gravity) = (contact_point(pair, manifold, bodies), core.free_fall_of(self.body).length());
        let is_footing = |ground: Surface| ground.point.distance(point) < core.tolerances.speculative;
        let role = match normal.dot(self.up) {
            _ if gravity == 0.0 => Role::Wall,
            cosine if cosine >= self.least_cosine => Role::Ground,
            cosine if cosine > 0.0 && self.walker.outcome.ground.is_some_and(is_footing) => Role::Edge,
            cosine if cosine < -CEILING && bodies.records[other].is_dynamic() => Role::Overhead,
            _ => Role::Wall,
        };

        let [own_shape, other_shape] = [end, 1 - end].map(|end| core.shapes.owner(pair.parts[end]));
        let pose = bodies.motions[other].pose();
        let belt = other_shape.belt_speed_at(pose.to_local(point), pose.rotation.inverse() * normal);
        let (is_levelled, pace) =
            (role == Role::Edge && self.levels_edges, self.walker.speed + self.walker.skid + belt);
        let (friction, speed) = match role {
            Role::Ground => (self.grip(core, normal, gravity), pace),
            Role::Edge if is_levelled => (self.grip(core, self.up, gravity), pace),
            Role::Edge => (self.grip(core, normal, gravity), belt),
            Role::Wall => (0.0, 0.0),
            // That is the other character's ground.
            Role::Overhead if bodies.records[other].options.active_character().is_some() => return role,
            Role::Overhead => (own_shape.options.material.friction_with(&other_shape.options.material), belt),
        };
        let manifold = &mut core.graph.contacts.manifolds[place];
        (manifold.friction, manifold.surface_speed, manifold.rolling_arm) = (friction, speed, 0.0);
        if is_levelled {
            manifold.normal = if end == 1 { self.up } else { -self.up };
        }
        role
    }

    fn grip(&self, core: &Core, normal: Vec2, gravity: f32) -> f32 {
        let Walker { settings, speed, skid, .. } = *self.walker;
        let push = match (speed + skid != 0.0, settings.physical) {
            (true, _) => settings.push(core.graph.bodies.records[self.body].mass, &core.tolerances),
            (false, true) => BRAKING * core.tolerances.meter,
            (false, false) => return FIRM_FRICTION,
        };
        ((gravity * normal.cross(self.up).abs() + push) / (gravity * normal.dot(self.up))).lesser(FIRM_FRICTION)
    }
}

impl Walker {
    /// Whether it is walking up a step, or on the edge of one. It tries the coming stride, and as much again.
    fn is_on_step(&self, core: &Core, body: BodyIndex, mover: &mut Mover<'_>, dt: f32) -> bool {
        let Some(ground) = self.outcome.ground.filter(|_| self.speed != 0.0 && self.jump.is_none()) else {
            return false;
        };
        // A character that has been knocked off its feet does not climb.
        let slip = core.graph.bodies.motions[body].velocity - ground.velocity;
        if self.settings.physical && slip.length() > 2.0 * self.speed.abs() {
            return false;
        }
        mover.find_footing(Some(((ground.point - mover.around.origin()).dot(mover.up), 0.0)));
        let is_on_edge = |mover: &Mover<'_>| {
            mover.footing.is_some_and(|it| it.normal != it.hit.normal && !mover.is_walkable(it.hit.normal))
        };
        let starts_on_edge = is_on_edge(mover);
        mover.walk(2.0 * self.speed * dt);
        starts_on_edge || mover.has_climbed
    }
}
