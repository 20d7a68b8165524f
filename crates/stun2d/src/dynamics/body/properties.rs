//! The properties of a body: where a world keeps each, and how a game reads and changes it.
//!
//! A property that the solver reads in lanes is a field of [`Motion`]. Any other is a field of [`BodyOptions`].
//! Scene files, snapshots and [`BodyRef::definition`] all go through the three conversions at the top of this file.

use super::{Body, BodyIndex, BodyMut, BodyRef, BodyType, MassOverrides, Motion};
use crate::dynamics::Core;
use crate::error::{Result, check};
use crate::features::character::CharacterKind;
use crate::math::Vec2;
use crate::recording::record;
use crate::tuning::Tolerances;
use serde::Serialize;

/// A body's settings that the solver does not read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct BodyOptions {
    pub tag: u64,
    pub overrides: MassOverrides,
    pub kind: BodyType,
    pub lock_rotation: bool,
    /// Along x, and along y.
    pub locks: [bool; 2],
    pub max_speed: Option<f32>,
    /// The [character](crate::features::character) feature keeps this.
    #[serde(skip)]
    pub character: Option<CharacterKind>,
    pub can_sleep: bool,
    pub enabled: bool,
    /// `None` leaves it to the type: only dynamic bodies can be cut.
    pub cuttable: Option<bool>,
}

impl BodyOptions {
    pub fn of(body: &Body) -> Self {
        let Body { tag, kind, lock_rotation, can_sleep, enabled, cuttable, max_speed, .. } = *body;
        let overrides = MassOverrides { mass: body.mass, center: body.center_of_mass, inertia: body.inertia };
        let (locks, character) = ([body.lock_x, body.lock_y], body.character.map(|character| character.kind()));
        Self { tag, overrides, kind, lock_rotation, locks, max_speed, character, can_sleep, enabled, cuttable }
    }

    /// The kind of character that it is now. A character that has been given another type is a plain body.
    #[inline]
    pub fn active_character(&self) -> Option<CharacterKind> {
        self.character.filter(|_| self.kind == BodyType::Kinematic)
    }

    /// Whether the solver has to look at its locks or its greatest speed.
    pub fn is_restrained(&self) -> bool {
        self.locks != [false; 2] || self.max_speed.is_some()
    }

    /// A velocity, a shift or an inverse mass, with zero along each locked axis.
    #[inline]
    pub fn unlocked(&self, vector: Vec2) -> Vec2 {
        Vec2::new(if self.locks[0] { 0.0 } else { vector.x }, if self.locks[1] { 0.0 } else { vector.y })
    }

    pub fn is_cuttable(&self) -> bool {
        self.cuttable.unwrap_or(self.kind == BodyType::Dynamic)
    }
}

impl Motion {
    /// At rest at the origin, with the properties of `body`.
    pub(super) fn of(body: &Body, tolerances: &Tolerances) -> Self {
        let Body { linear_damping, angular_damping, gravity_scale, acceleration, .. } = *body;
        let sleep_speed = body.sleep_speed.unwrap_or(tolerances.sleep_speed);
        Self { linear_damping, angular_damping, gravity_scale, acceleration, sleep_speed, ..Self::default() }
    }
}

impl Core {
    /// A definition with the properties of a body, at rest at the origin and with no shape.
    pub(super) fn properties_of(&self, body: BodyIndex) -> Body {
        let (record, motion) = (&self.graph.bodies.records[body], &self.graph.bodies.motions[body]);
        let BodyOptions { tag, overrides, kind, lock_rotation, locks, max_speed, can_sleep, enabled, cuttable, .. } =
            record.options;
        Body {
            kind,
            linear_damping: motion.linear_damping,
            angular_damping: motion.angular_damping,
            gravity_scale: motion.gravity_scale,
            acceleration: motion.acceleration,
            lock_rotation,
            lock_x: locks[0],
            lock_y: locks[1],
            max_speed,
            awake: record.is_awake() || !enabled || body.is_static(),
            can_sleep,
            sleep_speed: Some(motion.sleep_speed).filter(|&speed| speed != self.tolerances.sleep_speed),
            enabled,
            tag,
            mass: overrides.mass,
            center_of_mass: overrides.center,
            inertia: overrides.inertia,
            cuttable,
            ..Body::default()
        }
    }
}

impl BodyRef<'_> {
    /// See [`Body::tag`].
    #[doc(alias = "user_data")]
    pub fn tag(self) -> u64 {
        self.record().options.tag
    }

    /// See [`Body::linear_damping`].
    pub fn linear_damping(self) -> f32 {
        self.motion().linear_damping
    }

    /// See [`Body::angular_damping`].
    pub fn angular_damping(self) -> f32 {
        self.motion().angular_damping
    }

    /// See [`Body::gravity_scale`].
    pub fn gravity_scale(self) -> f32 {
        self.motion().gravity_scale
    }

    /// See [`Body::acceleration`].
    pub fn acceleration(self) -> Vec2 {
        self.motion().acceleration
    }

    /// See [`Body::sleep_speed`].
    pub fn sleep_speed(self) -> f32 {
        self.motion().sleep_speed
    }

    /// See [`Body::can_sleep`].
    pub fn can_sleep(self) -> bool {
        self.record().options.can_sleep
    }

    /// See [`Body::lock_rotation`].
    pub fn is_rotation_locked(self) -> bool {
        self.record().options.lock_rotation
    }

    /// See [`Body::lock_x`].
    pub fn is_x_locked(self) -> bool {
        self.record().options.locks[0]
    }

    /// See [`Body::lock_y`].
    pub fn is_y_locked(self) -> bool {
        self.record().options.locks[1]
    }

    /// See [`Body::max_speed`].
    pub fn max_speed(self) -> Option<f32> {
        self.record().options.max_speed
    }

    /// See [`Body::cuttable`].
    pub fn is_cuttable(self) -> bool {
        self.record().options.is_cuttable()
    }

    /// The mass that it has been given in place of what density gives, if any.
    pub fn mass_override(self) -> Option<f32> {
        self.record().options.overrides.mass
    }

    /// The local centre of mass that it has been given, if any.
    pub fn center_of_mass_override(self) -> Option<Vec2> {
        self.record().options.overrides.center
    }

    /// The inertia that it has been given, if any.
    pub fn inertia_override(self) -> Option<f32> {
        self.record().options.overrides.inertia
    }
}

impl BodyMut<'_> {
    /// See [`Body::tag`].
    pub fn set_tag(&mut self, tag: u64) {
        record!(self.set_tag(tag));
        self.options().tag = tag;
    }

    /// See [`Body::linear_damping`].
    pub fn set_linear_damping(&mut self, damping: f32) -> Result {
        record!(self.set_linear_damping(damping));
        check::not_negative("linear_damping", damping)
            .map(|damping| self.set(|motion| &mut motion.linear_damping, damping))
    }

    /// See [`Body::angular_damping`].
    pub fn set_angular_damping(&mut self, damping: f32) -> Result {
        record!(self.set_angular_damping(damping));
        check::not_negative("angular_damping", damping)
            .map(|damping| self.set(|motion| &mut motion.angular_damping, damping))
    }

    /// See [`Body::gravity_scale`].
    pub fn set_gravity_scale(&mut self, scale: f32) -> Result {
        record!(self.set_gravity_scale(scale));
        check::number("gravity_scale", scale).map(|scale| self.set(|motion| &mut motion.gravity_scale, scale))
    }

    /// See [`Body::acceleration`].
    pub fn set_acceleration(&mut self, acceleration: impl Into<Vec2>) -> Result {
        record!(self.set_acceleration(acceleration: Vec2));
        check::vector("acceleration", acceleration)
            .map(|acceleration| self.set(|motion| &mut motion.acceleration, acceleration))
    }

    /// See [`Body::sleep_speed`].
    pub fn set_sleep_speed(&mut self, speed: f32) -> Result {
        record!(self.set_sleep_speed(speed));
        check::not_negative("sleep_speed", speed).map(|speed| self.set(|motion| &mut motion.sleep_speed, speed))
    }

    /// See [`Body::can_sleep`].
    pub fn set_can_sleep(&mut self, can_sleep: bool) {
        record!(self.set_can_sleep(can_sleep));
        if std::mem::replace(&mut self.options().can_sleep, can_sleep) != can_sleep {
            self.world.core.graph.wake_and_reset_timer(self.index);
        }
    }

    /// Stops its spin for good, or lets it turn again.
    pub fn set_lock_rotation(&mut self, locked: bool) {
        record!(self.set_lock_rotation(locked));
        if std::mem::replace(&mut self.options().lock_rotation, locked) != locked {
            self.world.reshaped(self.index);
        }
    }

    /// Stops its movement along the world's x axis for good, or lets it move that way again.
    pub fn set_lock_x(&mut self, locked: bool) {
        record!(self.set_lock_x(locked));
        self.restrain(|options| options.locks[0] = locked);
    }

    /// The same for the world's y axis.
    pub fn set_lock_y(&mut self, locked: bool) {
        record!(self.set_lock_y(locked));
        self.restrain(|options| options.locks[1] = locked);
    }

    /// Sets its [greatest speed](Body::max_speed) or, with `None`, leaves that to the world.
    pub fn set_max_speed(&mut self, speed: impl Into<Option<f32>>) -> Result {
        record!(self.set_max_speed(speed: Option<f32>));
        let speed = speed.map(|speed| check::not_negative("max_speed", speed)).transpose()?;
        self.restrain(|options| options.max_speed = speed);
        Ok(())
    }

    fn restrain(&mut self, change: impl FnOnce(&mut BodyOptions)) {
        let before = *self.options();
        change(self.options());
        if *self.options() != before {
            let graph = &mut self.world.core.graph;
            let options = graph.bodies.records[self.index].options;
            graph.bodies.has_restraints |= options.is_restrained();
            let motion = &mut graph.bodies.motions[self.index];
            motion.velocity = options.unlocked(motion.velocity);
            graph.wake_and_reset_timer(self.index);
        }
    }

    /// Says whether it is [cuttable](Body::cuttable) or, with `None`, leaves that to its type again.
    pub fn set_cuttable(&mut self, cuttable: impl Into<Option<bool>>) {
        record!(self.set_cuttable(cuttable: Option<bool>));
        self.options().cuttable = cuttable;
    }

    /// Overrides its mass or, with `None`, leaves it to density again.
    #[doc(alias = "SetMassData")]
    pub fn set_mass(&mut self, mass: impl Into<Option<f32>>) -> Result {
        record!(self.set_mass(mass: Option<f32>));
        self.set_overrides(MassOverrides { mass, ..self.get().record().options.overrides })
    }

    /// Overrides its local centre of mass or, with `None`, leaves it to density again. Each point keeps its velocity.
    pub fn set_center_of_mass(&mut self, center: impl Into<Option<Vec2>>) -> Result {
        record!(self.set_center_of_mass(center: Option<Vec2>));
        self.set_overrides(MassOverrides { center, ..self.get().record().options.overrides })
    }

    /// Overrides its inertia about its centre of mass or, with `None`, leaves it to density again.
    pub fn set_inertia(&mut self, inertia: impl Into<Option<f32>>) -> Result {
        record!(self.set_inertia(inertia: Option<f32>));
        self.set_overrides(MassOverrides { inertia, ..self.get().record().options.overrides })
    }

    fn set_overrides(&mut self, overrides: MassOverrides) -> Result {
        overrides.check()?;
        if std::mem::replace(&mut self.options().overrides, overrides) != overrides {
            self.world.reshaped(self.index);
        }
        Ok(())
    }

    fn options(&mut self) -> &mut BodyOptions {
        &mut self.world.core.graph.bodies.records[self.index].options
    }
}
