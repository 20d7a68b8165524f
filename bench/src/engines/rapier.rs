//! A scene on Rapier.

use std::hint::black_box;

use anyhow::{Context, Result, bail};
use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, FixedJoint, GenericJoint, Group, InteractionGroups, JointAxis,
    PhysicsWorld, Pose, PrismaticJoint, Ray, RevoluteJoint, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
    RopeJoint, Vector,
};
use stun2d::{BodyType, Geometry, JointKind, JointOptions, Vec2};
use stun2d_scene::model::{Body, Command, Joint, Point, Shape, World};

use super::State;
use super::peer::{self, Peer, refuse};
use crate::heap;

/// The gain of a motor: so high that only its greatest force limits it, as in the other engines.
const MOTOR_GAIN: f32 = 1e5;

pub struct Rapier {
    world: PhysicsWorld,
    /// What joints to the world hold on to.
    ground: RigidBodyHandle,
    sleep: bool,
    /// Bodies whose forces must be cleared after the step, since Rapier keeps them.
    pushed: Vec<RigidBodyHandle>,
}

fn vector(point: impl Into<Vec2>) -> Vector {
    let Vec2 { x, y } = point.into();
    Vector::new(x, y)
}

fn body_type(kind: BodyType) -> RigidBodyType {
    match kind {
        BodyType::Static => RigidBodyType::Fixed,
        BodyType::Kinematic => RigidBodyType::KinematicVelocityBased,
        _ => RigidBodyType::Dynamic,
    }
}

fn outline(geometry: &Geometry) -> Result<ColliderBuilder> {
    Ok(match *geometry {
        Geometry::Box { size, radius: 0.0, .. } => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0),
        Geometry::Box { size, radius, .. } => ColliderBuilder::round_cuboid(size.x / 2.0, size.y / 2.0, radius),
        Geometry::Circle { radius, .. } => ColliderBuilder::ball(radius),
        Geometry::Capsule { points: [a, b], radius, .. } => {
            ColliderBuilder::capsule_from_endpoints(vector(a), vector(b), radius)
        }
        Geometry::Segment { points: [a, b], .. } => ColliderBuilder::segment(vector(a), vector(b)),
        Geometry::Polygon { ref points, ref holes, radius: 0.0, .. } => {
            let corners = Vec::from_iter(points.iter().copied().map(vector));
            let hull = ColliderBuilder::convex_hull(&corners).context("the polygon has no area")?;
            let kept = hull.shape.as_convex_polygon().map(|polygon| polygon.points().len());
            refuse(kept != Some(points.len()) || !holes.is_empty(), "exact concave polygons")?;
            hull
        }
        // Rapier's polylines are solid on their other side.
        Geometry::Chain { ref points, closed, one_sided: true, .. } => {
            let count = points.len() as u32;
            let edges = (0..count).map(|i| [i, (i + 1) % count]).filter(|&[_, end]| closed || end > 0).collect();
            ColliderBuilder::oriented_polyline(points.iter().rev().copied().map(vector).collect(), Some(edges))
        }
        ref other => bail!("the adapter lacks {other:?}"),
    })
}

fn collider(shape: &Shape) -> Result<ColliderBuilder> {
    refuse(!shape.belts.is_empty() || shape.material.rolling_resistance != 0.0, "belts and rolling resistance")?;
    refuse(shape.filter.group != 0, "collision groups")?;
    let [category, mask] =
        [shape.filter.category, shape.filter.mask].map(|bits| Group::from_bits_truncate(bits as u32));
    Ok(outline(&shape.geometry)?
        .position(Pose::new(vector(shape.offset), shape.angle))
        .density(shape.density)
        .friction(shape.material.friction)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(shape.material.restitution)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(InteractionGroups::new(category, mask, Default::default())))
}

impl Peer for Rapier {
    type Handle = RigidBodyHandle;

    fn new(settings: &World, threads: usize) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.gravity = vector(settings.gravity.unwrap_or(peer::DEFAULT_GRAVITY));
        let parameters = &mut world.integration_parameters;
        parameters.dt = settings.dt.unwrap_or(peer::DEFAULT_DT);
        parameters.num_solver_iterations = settings.substeps as usize;
        refuse(threads > 1 && !cfg!(feature = "parallel-peers"), "threads in this build")?;
        #[cfg(feature = "parallel-peers")]
        world.configure_thread_pool(threads)?;
        let ground = world.insert_body(RigidBodyBuilder::fixed());
        Ok(Self { world, ground, sleep: settings.sleep, pushed: Vec::new() })
    }

    fn add_body(&mut self, body: &Body) -> Result<RigidBodyHandle> {
        refuse(body.center_of_mass.is_some() || body.inertia.is_some(), "a given centre of mass or inertia")?;
        refuse(body.mass.is_some() && body.shapes.len() > 1, "a given mass on several shapes")?;
        let def = RigidBodyBuilder::new(body_type(body.kind))
            .translation(vector(body.position))
            .rotation(body.angle)
            .linvel(vector(body.velocity))
            .angvel(body.angular_velocity)
            .linear_damping(body.linear_damping)
            .angular_damping(body.angular_damping)
            .gravity_scale(body.gravity_scale)
            .ccd_enabled(peer::is_bullet(body))
            .sleeping(!body.awake)
            .can_sleep(self.sleep && body.can_sleep)
            .enabled(body.enabled);
        let def = if body.lock_rotation { def.lock_rotations() } else { def };
        let def = if body.shapes.is_empty() { def.additional_mass(body.mass.unwrap_or(1.0)) } else { def };
        let world = &mut self.world;
        let id = world.insert_body(def);
        for shape in &body.shapes {
            world.insert_collider(body.mass.into_iter().fold(collider(shape)?, ColliderBuilder::mass), Some(id));
        }
        world.bodies[id].recompute_mass_properties_from_colliders(&world.colliders);
        Ok(id)
    }

    fn add_joint(&mut self, joint: &Joint, a: Option<RigidBodyHandle>, b: RigidBodyHandle) -> Result<()> {
        let (a, [on_a, on_b]) = (a.unwrap_or(self.ground), peer::anchors(joint)?.map(vector));
        let JointOptions { length, limit, motor, spring, collide_connected, .. } = joint.options;
        refuse(joint.reference_angle.is_some() || spring.is_some(), "reference angles and springs")?;
        let (mut def, turn, driven): (GenericJoint, _, _) = match (joint.kind, joint.axis) {
            (JointKind::Revolute, _) => (RevoluteJoint::new().into(), 0.0, Some(JointAxis::AngX)),
            (JointKind::Prismatic, Some(axis)) => {
                (PrismaticJoint::new(Vector::X).into(), axis.y.atan2(axis.x), Some(JointAxis::LinX))
            }
            (JointKind::Weld, _) => (FixedJoint::new().into(), 0.0, None),
            (JointKind::Rope, _) => (RopeJoint::new(length.unwrap_or(on_a.distance(on_b))).into(), 0.0, None),
            _ => bail!("Rapier, or its adapter, lacks {:?}", joint.definition),
        };
        let frame =
            |body: RigidBodyHandle, anchor| self.world.bodies[body].position().inverse() * Pose::new(anchor, turn);
        def.set_local_frame1(frame(a, on_a)).set_local_frame2(frame(b, on_b));
        def.set_contacts_enabled(collide_connected);
        if let Some((axis, limit)) = driven.zip(limit) {
            def.set_limits(axis, limit);
        }
        if let Some((axis, motor)) = driven.zip(motor) {
            def.set_motor_velocity(axis, motor.speed, MOTOR_GAIN).set_motor_max_force(axis, motor.max);
        }
        self.world.insert_impulse_joint(a, b, def);
        Ok(())
    }

    fn act(&mut self, id: RigidBodyHandle, command: &Command) -> Result<()> {
        let body = &mut self.world.bodies[id];
        let center = body.center_of_mass();
        let at = |point: Option<Point>| point.map_or(center, vector);
        match *command {
            Command::Force { value, point, .. } => body.add_force_at_point(vector(value), at(point), true),
            Command::Impulse { value, point, .. } => body.apply_impulse_at_point(vector(value), at(point), true),
            Command::Torque { value, .. } => body.add_torque(value, true),
            Command::AngularImpulse { value, .. } => body.apply_torque_impulse(value, true),
            Command::Remove { .. } => drop(self.world.remove_body(id)),
            Command::Set {
                kind,
                position,
                angle: None,
                velocity,
                angular_velocity,
                enabled: None,
                awake: None,
                ..
            } => {
                kind.inspect(|&kind| body.set_body_type(body_type(kind), true));
                position.inspect(|&position| body.set_translation(vector(position), true));
                velocity.inspect(|&velocity| body.set_linvel(vector(velocity), true));
                angular_velocity.inspect(|&spin| body.set_angvel(spin, true));
            }
            ref other => bail!("the adapter lacks {other:?}"),
        }
        if matches!(command, Command::Force { .. } | Command::Torque { .. }) {
            self.pushed.push(id);
        }
        Ok(())
    }

    fn step(&mut self) {
        self.world.step();
        for id in self.pushed.drain(..) {
            if let Some(body) = self.world.bodies.get_mut(id) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
    }

    fn state(&self, id: RigidBodyHandle) -> State {
        let body = &self.world.bodies[id];
        State::new(body.translation().into(), body.rotation().angle(), body.linvel().into(), body.angvel())
    }

    fn cast_ray(&self, from: Point, to: Point) -> Option<f32> {
        let ray = Ray::new(vector(from), vector(to) - vector(from));
        black_box(self.world.cast_ray_and_get_normal(&ray, 1.0, true, Default::default()))
            .map(|(_, hit)| hit.time_of_impact)
    }

    fn into_heap_bytes(self) -> u64 {
        heap::held_by(self.world)
    }
}
