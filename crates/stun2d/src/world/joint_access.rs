//! Reading and changing a joint.

use super::{BodyRef, World};
use crate::define::{JointKind, JointOptions, Motor, Spring};
use crate::error::{Error, Result, check};
use crate::id::JointId;
use crate::joints::measure;
use crate::math::{Rotation, Transform, Vec2};
use crate::store::{BodyIndex, JointData};

/// A joint in a world, to read.
#[derive(Clone, Copy)]
pub struct JointRef<'w> {
    pub(super) world: &'w World,
    pub(super) index: u32,
}

impl std::fmt::Debug for JointRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("JointRef").field("id", &self.id()).field("kind", &self.kind()).finish_non_exhaustive()
    }
}

impl<'w> JointRef<'w> {
    pub(super) fn data(self) -> &'w JointData {
        &self.world.graph.joints.data[self.index as usize]
    }

    fn options(self) -> &'w JointOptions {
        &self.world.graph.joints.records[self.index].options
    }

    fn bodies(self) -> [BodyIndex; 2] {
        self.world.graph.joints.links[self.index as usize].bodies
    }

    fn poses(self) -> [Transform; 2] {
        self.bodies().map(|body| self.world.graph.bodies.motions[body].pose())
    }

    /// Its id.
    pub fn id(self) -> JointId {
        JointId(self.world.graph.joints.records.key(self.index))
    }

    /// Its kind.
    pub fn kind(self) -> JointKind {
        self.world.graph.joints.links[self.index as usize].kind
    }

    /// See [`Joint::tag`](crate::Joint::tag).
    pub fn tag(self) -> u64 {
        self.options().tag
    }

    /// Its first body; `None` is the world. A gear's bodies are one from each of its joints.
    pub fn a(self) -> Option<BodyRef<'w>> {
        (self.bodies()[0] != BodyIndex::WORLD).then(|| BodyRef { world: self.world, index: self.bodies()[0] })
    }

    /// Its second body.
    pub fn b(self) -> BodyRef<'w> {
        BodyRef { world: self.world, index: self.bodies()[1] }
    }

    /// The two joints of a gear.
    pub fn geared(self) -> Option<[JointRef<'w>; 2]> {
        self.world.graph.joints.records[self.index].geared.map(|pair| pair.map(|index| JointRef { index, ..self }))
    }

    /// Its anchors on `a` and `b`, in the world. The first is a target or motor joint's target.
    pub fn anchors(self) -> [Vec2; 2] {
        [0, 1].map(|end| self.poses()[end] * self.data().anchors[end])
    }

    /// Its anchors in their bodies' frames.
    pub fn local_anchors(self) -> [Vec2; 2] {
        self.data().anchors
    }

    /// The axis of a prismatic or wheel joint, in the frame of `a`.
    pub fn local_axis(self) -> Vec2 {
        self.data().axis
    }

    /// See [`Joint::reference_angle`](crate::Joint::reference_angle).
    pub fn reference_angle(self) -> f32 {
        self.data().reference.angle()
    }

    /// The fixed points of a pulley.
    pub fn grounds(self) -> Option<[Vec2; 2]> {
        (self.kind() == JointKind::Pulley).then(|| self.data().grounds)
    }

    /// How far `b` has turned against `a`, in radians. Hinges and wheels count whole turns.
    pub fn angle(self) -> f32 {
        measure(self.kind(), self.data(), self.poses()).0
    }

    /// A prismatic or wheel joint's travel along its axis, the rope that a pulley has out, and otherwise the distance
    /// between the anchors.
    #[doc(alias = "translation")]
    pub fn travel(self) -> f32 {
        measure(self.kind(), self.data(), self.poses()).1
    }

    /// The force with which it held `b` at the end of the last step.
    #[doc(alias = "GetReactionForce")]
    pub fn force(self) -> Vec2 {
        self.data().force
    }

    /// The torque with which it held or drove `b` at the end of the last step, about the anchor.
    pub fn torque(self) -> f32 {
        self.data().torque
    }

    /// Its limit, as low and high.
    pub fn limit(self) -> Option<[f32; 2]> {
        self.options().limit
    }

    /// Its motor.
    pub fn motor(self) -> Option<Motor> {
        self.options().motor
    }

    /// The spring that it has been given.
    pub fn spring(self) -> Option<Spring> {
        self.options().spring
    }

    /// See [`Joint::length`](crate::Joint::length).
    pub fn length(self) -> Option<f32> {
        self.options().length
    }

    /// The [ratio](crate::Joint::ratio) that it has been given.
    pub fn ratio(self) -> Option<f32> {
        self.options().ratio
    }

    /// The [greatest force](crate::Joint::max_force) that it has been given.
    pub fn max_force(self) -> Option<f32> {
        self.options().max_force
    }

    /// The [greatest torque](crate::Joint::max_torque) that it has been given.
    pub fn max_torque(self) -> Option<f32> {
        self.options().max_torque
    }

    /// The [correction](crate::Joint::correction) that it has been given.
    pub fn correction(self) -> Option<f32> {
        self.options().correction
    }

    /// The force that breaks it.
    pub fn break_force(self) -> Option<f32> {
        self.options().break_force
    }

    /// The torque that breaks it.
    pub fn break_torque(self) -> Option<f32> {
        self.options().break_torque
    }

    /// Whether its bodies still collide with each other.
    pub fn collides_connected(self) -> bool {
        self.options().collide_connected
    }
}

/// A joint in a world, to change. A change wakes its bodies. What does not apply to its kind is refused.
///
/// ```
/// use stun2d::{Body, Joint, Motor, Shape, World};
/// let mut world = World::default();
/// let wheel = world.add_body(Body::dynamic().shape(Shape::circle(1.0)))?;
/// let axle = world.add_joint(Joint::revolute(None, wheel, [0.0, 0.0]))?;
/// world.joint_mut(axle)?.set_motor(Motor::new(2.0, 1000.0))?;
/// world.step(1.0 / 60.0)?;
/// assert!((world.body(wheel)?.angular_velocity() - 2.0).abs() < 1e-4);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Debug)]
pub struct JointMut<'w> {
    pub(super) world: &'w mut World,
    pub(super) index: u32,
}

impl JointMut<'_> {
    /// The joint, to read.
    pub fn get(&self) -> JointRef<'_> {
        JointRef { world: self.world, index: self.index }
    }

    /// Setting what is already set wakes nothing, so a game may do it in every frame.
    fn edit(&mut self, change: impl FnOnce(&mut JointOptions)) -> Result {
        let mut options = *self.get().options();
        change(&mut options);
        options.check(self.get().kind())?;
        if options != *self.get().options() {
            self.world.graph.joints.records[self.index].options = options;
            self.world.joint_edited(self.index);
        }
        Ok(())
    }

    /// Sets its limit, as low and high, or takes it away.
    pub fn set_limit(&mut self, limit: impl Into<Option<[f32; 2]>>) -> Result {
        self.edit(|options| options.limit = limit.into())
    }

    /// Sets its motor, or takes it away.
    pub fn set_motor(&mut self, motor: impl Into<Option<Motor>>) -> Result {
        self.edit(|options| options.motor = motor.into())
    }

    /// Sets its spring, or takes it away.
    pub fn set_spring(&mut self, spring: impl Into<Option<Spring>>) -> Result {
        self.edit(|options| options.spring = spring.into())
    }

    /// See [`Joint::length`](crate::Joint::length).
    pub fn set_length(&mut self, length: f32) -> Result {
        self.edit(|options| options.length = Some(length))
    }

    /// See [`Joint::ratio`](crate::Joint::ratio).
    pub fn set_ratio(&mut self, ratio: f32) -> Result {
        self.edit(|options| options.ratio = Some(ratio))
    }

    /// See [`Joint::max_force`](crate::Joint::max_force).
    pub fn set_max_force(&mut self, force: f32) -> Result {
        self.edit(|options| options.max_force = Some(force))
    }

    /// See [`Joint::max_torque`](crate::Joint::max_torque).
    pub fn set_max_torque(&mut self, torque: f32) -> Result {
        self.edit(|options| options.max_torque = Some(torque))
    }

    /// See [`Joint::correction`](crate::Joint::correction).
    pub fn set_correction(&mut self, share: f32) -> Result {
        self.edit(|options| options.correction = Some(share))
    }

    /// Sets the force that breaks it, or makes it unbreakable by force.
    pub fn set_break_force(&mut self, force: impl Into<Option<f32>>) -> Result {
        self.edit(|options| options.break_force = force.into())
    }

    /// Sets the torque that breaks it, or makes it unbreakable by torque.
    pub fn set_break_torque(&mut self, torque: impl Into<Option<f32>>) -> Result {
        self.edit(|options| options.break_torque = torque.into())
    }

    /// Moves a target joint's target, in the world, or a motor joint's offset, in the frame of `a`.
    #[doc(alias = "set_offset")]
    pub fn set_target(&mut self, target: impl Into<Vec2>) -> Result {
        let target = check::vector("target", target.into())?;
        self.edit_frame(&[JointKind::Target, JointKind::Motor], "target", |data| data.anchors[0] = target)
    }

    /// Changes the angle to which a motor joint drives `b`, relative to `a`.
    pub fn set_target_angle(&mut self, angle: f32) -> Result {
        let reference = Rotation::new(check::number("angle", angle)?);
        self.edit_frame(&[JointKind::Motor], "angle", |data| data.reference = reference)
    }

    fn edit_frame(&mut self, kinds: &[JointKind], place: &str, change: impl FnOnce(&mut JointData)) -> Result {
        let kind = self.get().kind();
        if !kinds.contains(&kind) {
            return Err(Error::invalid(place, format_args!("does not apply to a {kind:?} joint, only to {kinds:?}")));
        }
        change(&mut self.world.graph.joints.data[self.index as usize]);
        self.world.graph.rouse_joint(self.index);
        Ok(())
    }

    /// See [`Joint::collide_connected`](crate::Joint::collide_connected).
    pub fn set_collide_connected(&mut self, collide: bool) {
        self.world.graph.joints.records[self.index].options.collide_connected = collide;
        self.world.refilter_joined(self.index);
        self.world.graph.rouse_joint(self.index);
    }

    /// See [`Joint::tag`](crate::Joint::tag).
    pub fn set_tag(&mut self, tag: u64) {
        self.world.graph.joints.records[self.index].options.tag = tag;
    }
}
