//! Changing a body.

use super::notice::Notice;
use super::{BodyRef, World};
use crate::contacts::Passing;
use crate::define::{BodyOptions, BodyType, MassOverrides};
use crate::error::{Error, Result, check};
use crate::math::{Rotation, Transform, Vec2};
use crate::store::{BodyIndex, LinkFlags, Motion};

/// A body in a world, to change. A change wakes it, and whatever else it disturbs. Setting a property or a velocity to
/// what it already is wakes nothing.
///
/// Forces and impulses act only on an enabled dynamic body, and a static body has no velocity; on any other, those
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
    pub(super) world: &'w mut World,
    pub(super) index: BodyIndex,
}

impl BodyMut<'_> {
    /// The body, to read.
    pub fn get(&self) -> BodyRef<'_> {
        BodyRef { world: self.world, index: self.index }
    }

    fn options(&mut self) -> &mut BodyOptions {
        &mut self.world.graph.bodies.records[self.index].options
    }

    /// Wakes the body, to change it.
    fn motion(&mut self) -> &mut Motion {
        self.world.graph.rouse(self.index);
        &mut self.world.graph.bodies.motions[self.index]
    }

    fn set<T: PartialEq>(&mut self, field: fn(&mut Motion) -> &mut T, value: T) {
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
        self.teleport(position.into(), Rotation::new(check::number("angle", angle)?))
    }

    /// Teleports its origin.
    #[doc(alias = "set_translation")]
    pub fn set_position(&mut self, position: impl Into<Vec2>) -> Result {
        self.teleport(position.into(), self.get().transform().rotation)
    }

    /// Turns it about its origin at once.
    #[doc(alias = "set_rotation")]
    pub fn set_angle(&mut self, angle: f32) -> Result {
        self.set_transform(self.get().position(), angle)
    }

    fn teleport(&mut self, position: Vec2, rotation: Rotation) -> Result {
        self.world.teleport(self.index, Transform { position: check::vector("position", position)?, rotation });
        self.world.notify(Notice::Changed(self.index));
        Ok(())
    }

    /// Makes a kinematic body reach a pose in the next step, pushing what is in its way, and then stop.
    #[doc(alias = "set_next_kinematic_position", alias = "SetTargetTransform")]
    pub fn move_to(&mut self, position: impl Into<Vec2>, angle: f32) -> Result {
        let pose = Transform::new(check::vector("position", position.into())?, check::number("angle", angle)?);
        if self.get().body_type() != BodyType::Kinematic {
            return Err(Error::invalid(
                "type",
                format_args!("is {:?}; only a kinematic body can be told to reach a pose", self.get().body_type()),
            ));
        }
        self.world.aims.push((self.get().id(), Some(pose)));
        Ok(())
    }

    /// Sets the velocity of its centre of mass.
    #[doc(alias = "set_linvel", alias = "SetLinearVelocity")]
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result {
        self.set_speeds(check::vector("velocity", velocity.into())?, self.get().angular_velocity());
        Ok(())
    }

    /// Sets its spin, in radians a second, unless its rotation is locked.
    #[doc(alias = "set_angvel")]
    pub fn set_angular_velocity(&mut self, spin: f32) -> Result {
        self.set_speeds(self.get().velocity(), check::number("angular_velocity", spin)?);
        Ok(())
    }

    fn set_speeds(&mut self, velocity: Vec2, spin: f32) {
        if self.index.is_static() {
            return;
        }
        let (id, spin) = (self.get().id(), if self.get().is_rotation_locked() { 0.0 } else { spin });
        self.set(|motion| &mut motion.velocity, velocity);
        self.set(|motion| &mut motion.spin, spin);
        let motion = self.get().motion();
        if motion.inverse_mass == 0.0 {
            if motion.is_moving() {
                self.world.graph.rouse_with_neighbours(self.index);
            }
            self.world.aims.retain(|&(other, _)| other != id);
        }
    }

    /// Pushes its centre of mass during the next step, which never makes it spin.
    #[doc(alias = "add_force", alias = "ApplyForceToCenter")]
    pub fn apply_force(&mut self, force: impl Into<Vec2>) -> Result {
        self.push(check::push("force", force.into())?, 0.0)
    }

    /// Pushes it at a point of the world during the next step.
    #[doc(alias = "add_force_at_point")]
    pub fn apply_force_at(&mut self, force: impl Into<Vec2>, point: impl Into<Vec2>) -> Result {
        let force = check::push("force", force.into())?;
        self.push(force, self.lever(point.into())?.cross(force))
    }

    /// Twists it during the next step.
    #[doc(alias = "add_torque")]
    pub fn apply_torque(&mut self, torque: f32) -> Result {
        self.push(Vec2::ZERO, check::amount("torque", torque)?)
    }

    /// Takes back the forces and torques applied since the last step.
    #[doc(alias = "reset_forces")]
    pub fn clear_forces(&mut self) {
        self.world.clear_force_on(self.index);
    }

    /// Kicks its centre of mass: its velocity changes at once.
    #[doc(alias = "ApplyLinearImpulseToCenter")]
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> Result {
        self.kick(check::push("impulse", impulse.into())?, 0.0)
    }

    /// Kicks it at a point of the world.
    #[doc(alias = "apply_impulse_at_point", alias = "ApplyLinearImpulse")]
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vec2>, point: impl Into<Vec2>) -> Result {
        let impulse = check::push("impulse", impulse.into())?;
        self.kick(impulse, self.lever(point.into())?.cross(impulse))
    }

    /// Changes its spin at once.
    #[doc(alias = "apply_torque_impulse")]
    pub fn apply_angular_impulse(&mut self, impulse: f32) -> Result {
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
            self.world.pushed.push(self.get().id());
        }
        let motion = self.motion();
        (motion.force, motion.torque) = (force, torque);
        Ok(())
    }

    pub(super) fn kick(&mut self, impulse: Vec2, angular: f32) -> Result {
        if !self.feels_forces() || (impulse == Vec2::ZERO && angular == 0.0) {
            return Ok(());
        }
        let (old, [inverse_mass, inverse_inertia]) =
            (self.get().motion(), self.world.inverse_masses_in_fluid(self.index));
        let velocity = check::vector("the velocity after the impulse", old.velocity + impulse * inverse_mass)?;
        let spin = check::number("the spin after the impulse", old.spin + angular * inverse_inertia)?;
        self.set_speeds(velocity, spin);
        Ok(())
    }

    /// Lets it fall through the one-way platforms that it is on.
    pub fn drop_through(&mut self) {
        self.world.each_contact_of_body(self.index, |world, contact| {
            let place = world.graph.contacts.place(contact);
            if world.graph.contacts.is_close(place)
                && world.graph.contacts.links[place].flags.contains(LinkFlags::ONE_WAY)
            {
                world.graph.contacts.manifolds[place].passing = Passing::DROPPING;
                world.renew_contact(contact);
            }
        });
        self.world.notify(Notice::DropThrough(self.index));
    }

    /// Changes what moves it. A body made static stops. Its contacts end, unless they still can touch.
    #[doc(alias = "SetType")]
    pub fn set_body_type(&mut self, kind: BodyType) {
        self.index = self.world.transform_body(self.index, kind, self.get().is_enabled());
    }

    /// Takes it out of play, with its joints, or brings it back with the velocity that it had.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.index = self.world.transform_body(self.index, self.get().body_type(), enabled);
    }

    /// Wakes it, or stops it and puts it to sleep, with its whole island. An island with a body that cannot sleep, and
    /// one that a moving kinematic body acts on, stays awake.
    #[doc(alias = "wake_up", alias = "sleep")]
    pub fn set_awake(&mut self, awake: bool) {
        if awake {
            self.world.graph.rouse(self.index);
        } else if self.get().is_awake() && self.world.settings.sleep {
            let island = self.world.graph.island_of(self.index);
            if island.iter().all(|&body| self.world.graph.may_be_stopped(body)) {
                self.world.graph.put_to_sleep(&island);
            }
        }
    }

    /// See [`Body::can_sleep`](crate::Body::can_sleep).
    pub fn set_can_sleep(&mut self, can_sleep: bool) {
        if std::mem::replace(&mut self.options().can_sleep, can_sleep) != can_sleep {
            self.world.graph.rouse(self.index);
        }
    }

    /// See [`Body::sleep_speed`](crate::Body::sleep_speed).
    pub fn set_sleep_speed(&mut self, speed: f32) -> Result {
        check::not_negative("sleep_speed", speed).map(|speed| self.set(|motion| &mut motion.sleep_speed, speed))
    }

    /// See [`Body::linear_damping`](crate::Body::linear_damping).
    pub fn set_linear_damping(&mut self, damping: f32) -> Result {
        check::not_negative("linear_damping", damping)
            .map(|damping| self.set(|motion| &mut motion.linear_damping, damping))
    }

    /// See [`Body::angular_damping`](crate::Body::angular_damping).
    pub fn set_angular_damping(&mut self, damping: f32) -> Result {
        check::not_negative("angular_damping", damping)
            .map(|damping| self.set(|motion| &mut motion.angular_damping, damping))
    }

    /// See [`Body::gravity_scale`](crate::Body::gravity_scale).
    pub fn set_gravity_scale(&mut self, scale: f32) -> Result {
        check::number("gravity_scale", scale).map(|scale| self.set(|motion| &mut motion.gravity_scale, scale))
    }

    /// See [`Body::acceleration`](crate::Body::acceleration).
    pub fn set_acceleration(&mut self, acceleration: impl Into<Vec2>) -> Result {
        check::vector("acceleration", acceleration.into())
            .map(|acceleration| self.set(|motion| &mut motion.acceleration, acceleration))
    }

    /// Overrides its mass or, with `None`, leaves it to density again.
    #[doc(alias = "SetMassData")]
    pub fn set_mass(&mut self, mass: impl Into<Option<f32>>) -> Result {
        self.set_overrides(MassOverrides { mass: mass.into(), ..self.get().record().options.overrides })
    }

    /// Overrides its local centre of mass or, with `None`, leaves it to density again. Each point keeps its velocity.
    pub fn set_center_of_mass(&mut self, center: impl Into<Option<Vec2>>) -> Result {
        self.set_overrides(MassOverrides { center: center.into(), ..self.get().record().options.overrides })
    }

    /// Overrides its inertia about its centre of mass or, with `None`, leaves it to density again.
    pub fn set_inertia(&mut self, inertia: impl Into<Option<f32>>) -> Result {
        self.set_overrides(MassOverrides { inertia: inertia.into(), ..self.get().record().options.overrides })
    }

    fn set_overrides(&mut self, overrides: MassOverrides) -> Result {
        overrides.check()?;
        if std::mem::replace(&mut self.options().overrides, overrides) != overrides {
            self.world.reshaped(self.index);
        }
        Ok(())
    }

    /// Stops its spin for good, or lets it turn again.
    pub fn set_lock_rotation(&mut self, locked: bool) {
        if std::mem::replace(&mut self.options().lock_rotation, locked) != locked {
            self.world.reshaped(self.index);
        }
    }

    /// Says whether it is [cuttable](crate::Body::cuttable) or, with `None`, leaves that to its type again.
    pub fn set_cuttable(&mut self, cuttable: impl Into<Option<bool>>) {
        self.options().cuttable = cuttable.into();
    }

    /// See [`Body::tag`](crate::Body::tag).
    pub fn set_tag(&mut self, tag: u64) {
        self.options().tag = tag;
    }
}
