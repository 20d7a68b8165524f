//! Changing a body.

use super::{BodyIndex, BodyRef, BodyType, Motion};
use crate::collision::narrow_phase::{PairFlags, Passing};
use crate::error::{Error, Result, check};
use crate::features::Edit;
use crate::math::{Rotation, Transform, Vec2};
use crate::recording::record;
use crate::world::World;

/// A body in a world, to change. A change wakes it, and whatever else it disturbs. Setting a property or a velocity to
/// what it already is wakes nothing.
///
/// Forces and impulses act only on an enabled dynamic body or character, and a static body has no velocity; on any other, those
/// calls do nothing.
///
/// ```
/// use stun2d::{Body, Vec2, World};
/// let mut world = World::default();
/// let id = world.add_body(Body::dynamic().mass(2.0))?;
/// world.body_mut(id)?.apply_impulse([4.0, 0.0])?;
/// assert_eq!(world.body(id)?.velocity(), Vec2::new(2.0, 0.0));
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Debug)]
pub struct BodyMut<'w> {
    pub(crate) world: &'w mut World,
    pub(crate) index: BodyIndex,
}

impl BodyMut<'_> {
    /// The body, to read.
    pub fn get(&self) -> BodyRef<'_> {
        BodyRef { world: self.world, index: self.index }
    }

    /// Wakes the body, to change it.
    fn motion(&mut self) -> &mut Motion {
        self.world.core.graph.wake_and_reset_timer(self.index);
        &mut self.world.core.graph.bodies.motions[self.index]
    }

    /// Changes one field of its motion, and wakes it if the value is new.
    pub(super) fn set<T: PartialEq>(&mut self, field: fn(&mut Motion) -> &mut T, value: T) {
        if *field(&mut { *self.get().motion() }) != value {
            *field(self.motion()) = value;
        }
    }

    fn feels_forces(&self) -> bool {
        self.get().record().is_dynamic() && self.get().is_enabled()
    }

    /// Teleports it. It does not collide with what lies between.
    #[doc(alias = "teleport")]
    pub fn set_transform(&mut self, position: impl Into<Vec2>, angle: f32) -> Result {
        record!(self.set_transform(position: Vec2, angle));
        self.teleport(position, Rotation::new(check::number("angle", angle)?))
    }

    /// Teleports its origin.
    #[doc(alias = "set_translation")]
    pub fn set_position(&mut self, position: impl Into<Vec2>) -> Result {
        record!(self.set_position(position: Vec2));
        self.teleport(position, self.get().transform().rotation)
    }

    /// Turns it about its origin at once.
    #[doc(alias = "set_rotation")]
    pub fn set_angle(&mut self, angle: f32) -> Result {
        self.set_transform(self.get().position(), angle)
    }

    fn teleport(&mut self, position: Vec2, rotation: Rotation) -> Result {
        self.world.core.teleport(self.index, Transform { position: check::vector("position", position)?, rotation });
        self.world.notify(Edit::Changed(self.index));
        Ok(())
    }

    /// Makes a kinematic body reach a pose in the next step, pushing what is in its way, and then stop.
    #[doc(alias = "set_next_kinematic_position", alias = "SetTargetTransform")]
    pub fn move_to(&mut self, position: impl Into<Vec2>, angle: f32) -> Result {
        record!(self.move_to(position: Vec2, angle));
        let pose = Transform::new(check::vector("position", position)?, check::number("angle", angle)?);
        if self.get().body_type() != BodyType::Kinematic {
            return Err(Error::invalid(
                "type",
                format_args!("is {:?}; only a kinematic body can be told to reach a pose", self.get().body_type()),
            ));
        }
        self.world.core.aims.push((self.get().id(), Some(pose)));
        Ok(())
    }

    /// Sets the velocity of its centre of mass.
    #[doc(alias = "set_linvel", alias = "SetLinearVelocity")]
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result {
        record!(self.set_velocity(velocity: Vec2));
        self.set_speeds(check::vector("velocity", velocity)?, self.get().angular_velocity());
        Ok(())
    }

    /// Sets its spin, in radians a second, unless its rotation is locked.
    #[doc(alias = "set_angvel")]
    pub fn set_angular_velocity(&mut self, spin: f32) -> Result {
        record!(self.set_angular_velocity(spin));
        self.set_speeds(self.get().velocity(), check::number("angular_velocity", spin)?);
        Ok(())
    }

    fn set_speeds(&mut self, velocity: Vec2, spin: f32) {
        if self.index.is_static() {
            return;
        }
        let (id, spin) = (self.get().id(), if self.get().is_rotation_locked() { 0.0 } else { spin });
        self.set(|motion| &mut motion.velocity, self.get().record().options.unlocked(velocity));
        self.set(|motion| &mut motion.spin, spin);
        let motion = self.get().motion();
        if motion.inverse_mass == 0.0 {
            if motion.is_moving() {
                self.world.core.graph.wake_with_neighbours(self.index);
            }
            self.world.core.aims.retain(|&(other, _)| other != id);
        }
    }

    /// Pushes its centre of mass during the next step, which never makes it spin.
    #[doc(alias = "add_force", alias = "ApplyForceToCenter")]
    pub fn apply_force(&mut self, force: impl Into<Vec2>) -> Result {
        record!(self.apply_force(force: Vec2));
        self.push(check::push("force", force)?, 0.0)
    }

    /// Pushes it at a point of the world during the next step.
    #[doc(alias = "add_force_at_point")]
    pub fn apply_force_at(&mut self, force: impl Into<Vec2>, point: impl Into<Vec2>) -> Result {
        record!(self.apply_force_at(force: Vec2, point: Vec2));
        let force = check::push("force", force)?;
        self.push(force, self.lever(point)?.cross(force))
    }

    /// Twists it during the next step.
    #[doc(alias = "add_torque")]
    pub fn apply_torque(&mut self, torque: f32) -> Result {
        record!(self.apply_torque(torque));
        self.push(Vec2::ZERO, check::amount("torque", torque)?)
    }

    /// Takes back the forces and torques applied since the last step.
    #[doc(alias = "reset_forces")]
    pub fn clear_forces(&mut self) {
        record!(self.clear_forces());
        self.world.core.clear_force_on(self.index);
    }

    /// Kicks its centre of mass: its velocity changes at once.
    #[doc(alias = "ApplyLinearImpulseToCenter")]
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> Result {
        record!(self.apply_impulse(impulse: Vec2));
        self.kick(check::push("impulse", impulse)?, 0.0)
    }

    /// Kicks it at a point of the world.
    #[doc(alias = "apply_impulse_at_point", alias = "ApplyLinearImpulse")]
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vec2>, point: impl Into<Vec2>) -> Result {
        record!(self.apply_impulse_at(impulse: Vec2, point: Vec2));
        let impulse = check::push("impulse", impulse)?;
        self.kick(impulse, self.lever(point)?.cross(impulse))
    }

    /// Changes its spin at once.
    #[doc(alias = "apply_torque_impulse")]
    pub fn apply_angular_impulse(&mut self, impulse: f32) -> Result {
        record!(self.apply_angular_impulse(impulse));
        self.kick(Vec2::ZERO, check::amount("angular_impulse", impulse)?)
    }

    fn lever(&self, point: Vec2) -> Result<Vec2> {
        Ok(check::vector("point", point)? - self.get().center())
    }

    fn push(&mut self, force: Vec2, torque: f32) -> Result {
        if !self.feels_forces() || (force == Vec2::ZERO && torque == 0.0) {
            return Ok(());
        }
        let old = *self.get().motion();
        let (force, torque) = (old.force + force, old.torque + torque);
        check::push("the force over the body's mass", force * old.inverse_mass)?;
        check::amount("the torque over the body's inertia", torque * old.inverse_inertia)?;
        if old.force == Vec2::ZERO && old.torque == 0.0 {
            self.world.core.pushed.push(self.get().id());
        }
        let motion = self.motion();
        (motion.force, motion.torque) = (force, torque);
        Ok(())
    }

    pub(crate) fn kick(&mut self, impulse: Vec2, angular: f32) -> Result {
        if !self.feels_forces() || (impulse == Vec2::ZERO && angular == 0.0) {
            return Ok(());
        }
        let (old, [inverse_mass, inverse_inertia]) =
            (self.get().motion(), self.world.features.buoyancy.inverse_masses(&self.world.core, self.index));
        let velocity = check::vector("the velocity after the impulse", old.velocity + impulse * inverse_mass)?;
        let spin = check::number("the spin after the impulse", old.spin + angular * inverse_inertia)?;
        if self.get().record().options.character.is_some() {
            self.world.notify(Edit::Kicked(self.index, impulse * inverse_mass));
        }
        self.set_speeds(velocity, spin);
        Ok(())
    }

    /// Lets it fall through the one-way platforms that it is on.
    pub fn drop_through(&mut self) {
        record!(self.drop_through());
        self.world.core.each_contact_of_body(self.index, |world, contact| {
            let place = world.graph.contacts.place(contact);
            if world.graph.contacts.is_close(place)
                && world.graph.contacts.pairs[place].flags.contains(PairFlags::ONE_WAY)
            {
                world.graph.contacts.manifolds[place].passing = Passing::DROPPING;
                world.renew_contact(contact);
            }
        });
        self.world.notify(Edit::DropThrough(self.index));
    }

    /// Changes what moves it. A body made static stops. Its contacts end, unless they still can touch.
    #[doc(alias = "SetType")]
    pub fn set_body_type(&mut self, kind: BodyType) {
        record!(self.set_body_type(kind));
        self.index = self.world.transform_body(self.index, |options| options.kind = kind);
    }

    /// Takes it out of play, with its joints, or brings it back with the velocity that it had.
    ///
    /// A body that slept comes back asleep, and stays so if the next step finds all around it as it was. So a chunk of
    /// a level can be switched off and on, body by body and in any order, and nothing in it wakes.
    pub fn set_enabled(&mut self, enabled: bool) {
        record!(self.set_enabled(enabled));
        self.world.switch_body(self.index, enabled);
    }

    /// Wakes it, or stops it and puts it to sleep, with its whole island. An island with a body that cannot sleep, and
    /// one that a moving kinematic body acts on, stays awake.
    #[doc(alias = "wake_up", alias = "sleep")]
    pub fn set_awake(&mut self, awake: bool) {
        record!(self.set_awake(awake));
        if awake {
            self.world.features.parking.forget(self.get().id());
            self.world.core.graph.wake_and_reset_timer(self.index);
        } else if self.get().is_awake() && self.world.core.settings.sleep {
            let island = self.world.core.graph.island_of(self.index);
            if island.iter().all(|&body| self.world.core.graph.may_be_stopped(body)) {
                self.world.core.graph.put_to_sleep(&island);
            }
        }
    }
}
