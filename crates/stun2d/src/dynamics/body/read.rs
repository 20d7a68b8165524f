//! Reading a body.

use super::{Body, BodyIndex, BodyRecord, BodyType, Motion};
use crate::dynamics::joints::JointRef;
use crate::dynamics::shape::ShapeRef;
use crate::features::character::CharacterKind;
use crate::id::BodyId;
use crate::math::{Aabb, Sweep, Transform, Vec2};
use crate::world::World;

/// A body in a world, to read. Points and vectors are the world's unless they are called local.
///
/// ```
/// use stun2d::{Body, Shape, Vec2, World};
/// let mut world = World::default();
/// let id = world.add_body(Body::dynamic().at([1.0, 0.0]).shape(Shape::rect(2.0, 1.0).offset([1.0, 0.0])))?;
/// let body = world.body(id)?;
/// assert_eq!((body.position(), body.center()), (Vec2::new(1.0, 0.0), Vec2::new(2.0, 0.0)));
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "RigidBody")]
pub struct BodyRef<'w> {
    pub(crate) world: &'w World,
    pub(crate) index: BodyIndex,
}

impl std::fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BodyRef").field("id", &self.id()).field("position", &self.position()).finish_non_exhaustive()
    }
}

impl<'w> BodyRef<'w> {
    pub(crate) fn motion(self) -> &'w Motion {
        &self.world.core.graph.bodies.motions[self.index]
    }

    pub(crate) fn record(self) -> &'w BodyRecord {
        &self.world.core.graph.bodies.records[self.index]
    }

    /// Its id.
    pub fn id(self) -> BodyId {
        BodyId(self.record().key)
    }

    /// What moves it.
    pub fn body_type(self) -> BodyType {
        self.record().options.kind
    }

    /// Where its origin is, and how it is turned.
    pub fn transform(self) -> Transform {
        self.motion().pose()
    }

    /// Where its origin is.
    #[doc(alias = "translation")]
    pub fn position(self) -> Vec2 {
        self.transform().position
    }

    /// How far it is turned, in radians within ±π.
    pub fn angle(self) -> f32 {
        self.motion().rotation.angle()
    }

    /// Its centre of mass. That of a body which is not dynamic is its origin, unless a kinematic one is given another.
    #[doc(alias = "center_of_mass", alias = "GetWorldCenterOfMass")]
    pub fn center(self) -> Vec2 {
        self.motion().center
    }

    /// Its centre of mass in its own frame.
    #[doc(alias = "local_center_of_mass")]
    pub fn local_center(self) -> Vec2 {
        self.motion().local_center
    }

    /// The velocity of its centre of mass.
    #[doc(alias = "linvel", alias = "GetLinearVelocity")]
    pub fn velocity(self) -> Vec2 {
        self.motion().velocity
    }

    /// Its spin, in radians a second.
    #[doc(alias = "angvel")]
    pub fn angular_velocity(self) -> f32 {
        self.motion().spin
    }

    /// The velocity of the point of the body that is now at `point`.
    #[doc(alias = "velocity_at_point")]
    pub fn velocity_at(self, point: impl Into<Vec2>) -> Vec2 {
        self.motion().velocity_at(point.into())
    }

    /// Its transform before the last step. Teleporting sets this too.
    pub fn previous_transform(self) -> Transform {
        self.motion().previous_pose()
    }

    /// Its velocity before the last step.
    pub fn previous_velocity(self) -> Vec2 {
        self.motion().previous_velocity
    }

    /// Its spin before the last step.
    pub fn previous_angular_velocity(self) -> f32 {
        self.motion().previous_spin
    }

    /// Its path over the last step, to draw it between steps.
    #[doc(alias = "interpolate")]
    pub fn sweep(self) -> Sweep {
        self.motion().sweep()
    }

    /// Where a point of its frame is in the world.
    pub fn world_point(self, local: impl Into<Vec2>) -> Vec2 {
        self.transform() * local.into()
    }

    /// Where a point of the world is in its frame.
    pub fn local_point(self, point: impl Into<Vec2>) -> Vec2 {
        self.transform().to_local(point)
    }

    /// A vector of its frame, in the world's.
    pub fn world_vector(self, local: impl Into<Vec2>) -> Vec2 {
        self.motion().rotation * local.into()
    }

    /// A vector of the world, in its frame.
    pub fn local_vector(self, vector: impl Into<Vec2>) -> Vec2 {
        self.motion().rotation.inverse() * vector.into()
    }

    /// Its mass; zero unless it is dynamic or a physical character.
    pub fn mass(self) -> f32 {
        let is_steered = self.record().options.active_character() == Some(CharacterKind::Kinematic);
        if is_steered { 0.0 } else { self.record().mass }
    }

    /// Its moment of inertia about its centre of mass; zero unless it is dynamic.
    pub fn inertia(self) -> f32 {
        if self.record().options.active_character().is_some() { 0.0 } else { self.record().inertia }
    }

    /// Its moment of inertia about a point of its own frame.
    pub fn inertia_about(self, local: impl Into<Vec2>) -> f32 {
        self.inertia() + self.mass() * (local.into() - self.local_center()).length_squared()
    }

    /// The sum of the forces applied since the last step.
    pub fn force(self) -> Vec2 {
        self.motion().force
    }

    /// The sum of the torques applied since the last step, with those of forces off the centre.
    pub fn torque(self) -> f32 {
        self.motion().torque
    }

    /// Whether steps move it. A static or disabled body is never awake.
    #[doc(alias = "is_sleeping")]
    pub fn is_awake(self) -> bool {
        self.record().is_awake()
    }

    /// See [`Body::enabled`].
    pub fn is_enabled(self) -> bool {
        self.record().options.enabled
    }

    /// The least box around its shapes, or around its origin if it has none.
    #[doc(alias = "ComputeAABB")]
    pub fn aabb(self) -> Aabb {
        self.shapes().map(ShapeRef::aabb).reduce(Aabb::union).unwrap_or(Aabb::around([self.position()]))
    }

    /// The sum of the areas of its enabled shapes that are not sensors.
    pub fn area(self) -> f32 {
        self.shapes().filter(|shape| shape.record().options.is_solid()).fold(0.0, |sum, shape| sum + shape.area())
    }

    /// Its shapes, in the order in which they were added.
    #[doc(alias = "colliders")]
    pub fn shapes(self) -> impl Iterator<Item = ShapeRef<'w>> {
        self.world.core.shapes.of_body(self.record()).map(move |index| ShapeRef { world: self.world, index })
    }

    /// Its joints.
    pub fn joints(self) -> impl Iterator<Item = JointRef<'w>> {
        self.world.core.graph.joints.of_body(self.record()).map(move |(index, _)| JointRef { world: self.world, index })
    }

    /// A description of it as it is now, with its shapes but not its joints, to make another like it.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// let barrel = world.add_body(Body::dynamic().tag(7).shape(Shape::rect(1.0, 2.0)))?;
    /// let twin = world.add_body(world.body(barrel)?.definition().at([3.0, 0.0]))?;
    /// assert_eq!((world.body(twin)?.tag(), world.body(twin)?.mass()), (7, 2.0));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn definition(self) -> Body {
        let World { core, features, .. } = self.world;
        let mut body = Body {
            position: self.position(),
            angle: self.angle(),
            velocity: self.velocity(),
            angular_velocity: self.angular_velocity(),
            shapes: self.shapes().map(ShapeRef::definition).collect(),
            ..core.properties_of(self.index)
        };
        features.all().for_each(|feature| feature.describe(self.id(), &mut body));
        body
    }
}
