//! Reading and changing a joint.

use super::setup::measure;
use super::{Family, Joint, JointData, JointKind, JointOptions, Motor, Spring};
use crate::dynamics::body::{BodyIndex, BodyRef};
use crate::error::{Result, check};
use crate::id::JointId;
use crate::math::wide::whole_turns;
use crate::math::{Rotation, Transform, Vec2};
use crate::recording::record;
use crate::world::World;

fn has_anchors(kind: JointKind) -> bool {
    kind.family() != Family::Gear
}

fn has_target(kind: JointKind) -> bool {
    kind.takes("target") || kind.takes("offset")
}

/// A joint in a world, to read.
///
/// ```
/// use stun2d::{Body, Joint, World};
/// let mut world = World::new([0.0, -10.0]);
/// let lamp = world.add_body(Body::dynamic().mass(3.0))?;
/// let cord = world.add_joint(Joint::rope(None, lamp, [0.0, 2.0], [0.0, 0.0]))?;
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.joint(cord)?.force().y - 30.0).abs() < 0.1);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "ImpulseJoint")]
pub struct JointRef<'w> {
    pub(crate) world: &'w World,
    pub(crate) index: u32,
}

impl std::fmt::Debug for JointRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("JointRef").field("id", &self.id()).field("kind", &self.kind()).finish_non_exhaustive()
    }
}

impl<'w> JointRef<'w> {
    pub(crate) fn data(self) -> &'w JointData {
        &self.world.core.graph.joints.data[self.index as usize]
    }

    fn options(self) -> JointOptions {
        self.world.core.graph.joints.records[self.index].options()
    }

    fn bodies(self) -> [BodyIndex; 2] {
        self.world.core.graph.joints.links[self.index as usize].bodies
    }

    fn poses(self) -> [Transform; 2] {
        self.bodies().map(|body| self.world.core.graph.bodies.motions[body].pose())
    }

    /// Its id.
    pub fn id(self) -> JointId {
        JointId(self.world.core.graph.joints.records.key(self.index))
    }

    /// Its kind.
    pub fn kind(self) -> JointKind {
        self.world.core.graph.joints.links[self.index as usize].kind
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
        self.world.core.graph.joints.records[self.index].geared.map(|pair| pair.map(|index| JointRef { index, ..self }))
    }

    /// Its anchors on `a` and `b`, in the world. A target or motor joint drives the second to the first.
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
        self.kind().takes("ground_a").then(|| self.data().grounds)
    }

    /// A target joint's target, in the world, or a motor joint's offset, in the frame of `a`.
    pub fn target(self) -> Option<Vec2> {
        let (kind, data) = (self.kind(), self.data());
        has_target(kind).then(|| if kind.takes("offset") { data.offset() } else { data.anchors[0] })
    }

    /// The angle to which a motor joint drives `b`, relative to `a`.
    pub fn target_angle(self) -> Option<f32> {
        self.kind().takes("angle").then(|| self.reference_angle())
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

    /// See [`Joint::wrap`].
    pub fn wraps(self) -> bool {
        self.options().wrap
    }

    /// See [`Joint::enabled`]. It says nothing of whether its bodies are enabled.
    pub fn is_enabled(self) -> bool {
        self.options().enabled
    }

    /// Whether its bodies still collide with each other.
    pub fn collides_connected(self) -> bool {
        self.options().collide_connected
    }

    /// A description of it as it is now, with anchors and axis in its bodies' own frames, to make another like it.
    ///
    /// A new joint starts with an angle within ±π. So if this joint has wound further, the limit and the spring of its
    /// angle are moved by those whole turns.
    ///
    /// ```
    /// use stun2d::{Body, Joint, World};
    /// let mut world = World::default();
    /// let door = world.add_body(Body::dynamic())?;
    /// let hinge = world.add_joint(Joint::revolute(None, door, [-1.0, 0.0]).limit(0.0, 1.5))?;
    /// let spare = world.joint(hinge)?.definition();
    /// world.remove_joint(hinge)?;
    /// let hinge = world.add_joint(spare)?;
    /// assert_eq!(world.joint(hinge)?.limit(), Some([0.0, 1.5]));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn definition(self) -> Joint {
        let (kind, [on_a, on_b]) = (self.kind(), self.local_anchors());
        let mut joint = Joint { kind, options: self.options(), ..Joint::default() };
        if let Some(geared) = self.geared() {
            [joint.joint_a, joint.joint_b] = geared.map(|geared| Some(geared.id()));
            return joint;
        }
        (joint.a, joint.b) = (self.a().map(BodyRef::id), Some(self.b().id()));
        if kind.takes("target") {
            (joint.target, joint.local_anchor_b) = (Some(self.anchors()[0]), Some(on_b));
        } else if kind.takes("offset") {
            (joint.offset, joint.local_anchor_b) = (self.target(), (on_b != Vec2::ZERO).then_some(on_b));
        } else {
            (joint.local_anchor_a, joint.local_anchor_b) = (Some(on_a), Some(on_b));
        }
        joint.local_axis = kind.takes("local_axis").then(|| self.local_axis());
        joint.reference_angle = kind.takes("reference_angle").then(|| self.reference_angle());
        joint.angle = self.target_angle();
        [joint.ground_a, joint.ground_b] = self.grounds().map_or([None; 2], |grounds| grounds.map(Some));

        let wound = whole_turns(self.angle());
        joint.start_angle = (wound != 0.0 && kind.takes("start_angle")).then(|| self.angle());
        if wound != 0.0 && kind.family() == Family::Pivot && kind.takes("reference_angle") {
            let JointOptions { limit, spring, .. } = &mut joint.options;
            *limit = limit.map(|ends| ends.map(|end| end - wound));
            *spring = spring.map(|spring| spring.target(spring.target.unwrap_or(0.0) - wound));
        }
        joint
    }
}

/// A joint in a world, to change. A change wakes its bodies; setting a property to what it is does not. What does not
/// apply to its kind is refused.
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
    pub(crate) world: &'w mut World,
    pub(crate) index: u32,
}

impl JointMut<'_> {
    /// The joint, to read.
    pub fn get(&self) -> JointRef<'_> {
        JointRef { world: self.world, index: self.index }
    }

    /// Setting what is already set wakes nothing, so a game may do it in every frame.
    fn edit(&mut self, change: impl FnOnce(&mut JointOptions)) -> Result {
        let mut options = self.get().options();
        change(&mut options);
        options.check(self.get().kind())?;
        if options != self.get().options() {
            *self.world.core.graph.joints.records[self.index].options_mut() = options;
            self.world.core.joint_edited(self.index);
        }
        Ok(())
    }

    /// Sets its limit, as low and high, or takes it away.
    pub fn set_limit(&mut self, limit: impl Into<Option<[f32; 2]>>) -> Result {
        record!(self.set_limit(limit: Option<[f32; 2]>));
        self.edit(|options| options.limit = limit)
    }

    /// Sets its motor, or takes it away.
    pub fn set_motor(&mut self, motor: impl Into<Option<Motor>>) -> Result {
        record!(self.set_motor(motor: Option<Motor>));
        self.edit(|options| options.motor = motor)
    }

    /// Sets its spring, or takes it away.
    pub fn set_spring(&mut self, spring: impl Into<Option<Spring>>) -> Result {
        record!(self.set_spring(spring: Option<Spring>));
        self.edit(|options| options.spring = spring)
    }

    /// Sets its [length](crate::Joint::length) or, with `None`, takes the present one.
    pub fn set_length(&mut self, length: impl Into<Option<f32>>) -> Result {
        record!(self.set_length(length: Option<f32>));
        let length = length.or(self.get().length().map(|_| self.get().travel()));
        self.edit(|options| options.length = length)
    }

    /// Sets its [ratio](crate::Joint::ratio) or, with `None`, the default.
    pub fn set_ratio(&mut self, ratio: impl Into<Option<f32>>) -> Result {
        record!(self.set_ratio(ratio: Option<f32>));
        self.edit(|options| options.ratio = ratio)
    }

    /// Sets its [greatest force](crate::Joint::max_force) or, with `None`, the default.
    pub fn set_max_force(&mut self, force: impl Into<Option<f32>>) -> Result {
        record!(self.set_max_force(force: Option<f32>));
        self.edit(|options| options.max_force = force)
    }

    /// Sets its [greatest torque](crate::Joint::max_torque) or, with `None`, the default.
    pub fn set_max_torque(&mut self, torque: impl Into<Option<f32>>) -> Result {
        record!(self.set_max_torque(torque: Option<f32>));
        self.edit(|options| options.max_torque = torque)
    }

    /// Sets its [correction](crate::Joint::correction) or, with `None`, the default.
    pub fn set_correction(&mut self, share: impl Into<Option<f32>>) -> Result {
        record!(self.set_correction(share: Option<f32>));
        self.edit(|options| options.correction = share)
    }

    /// Lets a rope [wrap](Joint::wrap) around the level from now on, or makes it straight again.
    pub fn set_wrap(&mut self, wrap: bool) -> Result {
        record!(self.set_wrap(wrap));
        self.edit(|options| options.wrap = wrap)
    }

    /// Sets the force that breaks it, or makes it unbreakable by force.
    pub fn set_break_force(&mut self, force: impl Into<Option<f32>>) -> Result {
        record!(self.set_break_force(force: Option<f32>));
        self.edit(|options| options.break_force = force)
    }

    /// Sets the torque that breaks it, or makes it unbreakable by torque.
    pub fn set_break_torque(&mut self, torque: impl Into<Option<f32>>) -> Result {
        record!(self.set_break_torque(torque: Option<f32>));
        self.edit(|options| options.break_torque = torque)
    }

    /// Moves a target joint's target, in the world, or a motor joint's offset, in the frame of `a`.
    #[doc(alias = "set_offset")]
    pub fn set_target(&mut self, target: impl Into<Vec2>) -> Result {
        record!(self.set_target(target: Vec2));
        let target = check::vector("target", target)?;
        if self.get().kind().takes("offset") {
            return self.edit_frame(has_target, "target", |data| data.set_offset(target));
        }
        self.edit_frame(has_target, "target", |data| data.anchors[0] = target)
    }

    /// Changes the angle to which a motor joint drives `b`, relative to `a`.
    pub fn set_target_angle(&mut self, angle: f32) -> Result {
        record!(self.set_target_angle(angle));
        let reference = Rotation::new(check::number("angle", angle)?);
        self.edit_frame(
            |kind| kind.takes("angle"),
            "angle",
            |data| {
                if data.reference != reference {
                    let offset = data.offset();
                    data.reference = reference;
                    data.set_offset(offset);
                }
            },
        )
    }

    /// Moves its anchors, in their bodies' frames. Bodies that are then out of place are pulled into it.
    #[doc(alias = "SetLocalFrameA", alias = "set_local_anchor1")]
    pub fn set_local_anchors(&mut self, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Result {
        record!(self.set_local_anchors(on_a: Vec2, on_b: Vec2));
        let anchors = [check::vector("local_anchor_a", on_a)?, check::vector("local_anchor_b", on_b)?];
        self.edit_frame(has_anchors, "local_anchors", |data| data.anchors = anchors)
    }

    /// Turns the axis of a prismatic or wheel joint, in the frame of `a`.
    pub fn set_local_axis(&mut self, axis: impl Into<Vec2>) -> Result {
        record!(self.set_local_axis(axis: Vec2));
        let axis = check::direction("local_axis", axis)?;
        self.edit_frame(|kind| kind.takes("axis"), "local_axis", |data| data.axis = axis)
    }

    /// See [`Joint::reference_angle`](crate::Joint::reference_angle).
    pub fn set_reference_angle(&mut self, angle: f32) -> Result {
        record!(self.set_reference_angle(angle));
        let reference = Rotation::new(check::number("reference_angle", angle)?);
        if self.get().kind().takes("angle") {
            return self.set_target_angle(angle);
        }
        self.edit_frame(has_anchors, "reference_angle", |data| data.reference = reference)
    }

    /// Moves the fixed points of a pulley. Its length stays.
    pub fn set_grounds(&mut self, over_a: impl Into<Vec2>, over_b: impl Into<Vec2>) -> Result {
        record!(self.set_grounds(over_a: Vec2, over_b: Vec2));
        let grounds = [check::vector("ground_a", over_a)?, check::vector("ground_b", over_b)?];
        self.edit_frame(|kind| kind.takes("ground_a"), "grounds", |data| data.grounds = grounds)
    }

    fn edit_frame(
        &mut self,
        applies: fn(JointKind) -> bool,
        place: &str,
        change: impl FnOnce(&mut JointData),
    ) -> Result {
        self.get().kind().require(place, applies)?;
        let frame = |data: &JointData| (data.anchors, data.axis, data.reference, data.grounds);
        let old = frame(self.get().data());
        change(&mut self.world.core.graph.joints.data[self.index as usize]);
        if frame(self.get().data()) != old {
            // An elastic joint's levers choose its solver.
            self.world.core.graph.changed |= self.get().kind() == JointKind::Elastic;
            self.world.core.graph.wake_joint(self.index);
        }
        Ok(())
    }

    /// Switches it [off or on](Joint::enabled). When it is switched on, bodies that have moved are pulled back into
    /// place.
    pub fn set_enabled(&mut self, enabled: bool) {
        record!(self.set_enabled(enabled));
        if enabled != self.get().is_enabled() {
            self.world.core.switch_joint(self.index, enabled);
        }
    }

    /// See [`Joint::collide_connected`](crate::Joint::collide_connected).
    pub fn set_collide_connected(&mut self, collide: bool) {
        record!(self.set_collide_connected(collide));
        if collide == self.get().collides_connected() {
            return;
        }
        self.world.core.graph.joints.records[self.index].options_mut().collide_connected = collide;
        self.world.core.refilter_joined(self.index);
        self.world.core.graph.wake_joint(self.index);
    }

    /// See [`Joint::tag`](crate::Joint::tag).
    pub fn set_tag(&mut self, tag: u64) {
        record!(self.set_tag(tag));
        self.world.core.graph.joints.records[self.index].options_mut().tag = tag;
    }
}
