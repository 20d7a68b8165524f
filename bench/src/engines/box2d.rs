//! A scene on Box2D.

#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "each block calls Box2D with pointers to locals, and with ids that `Scripted` knows to be alive"
)]

use anyhow::{Result, bail};
use boxdd_sys::ffi::*;
use stun2d::{BeltRegion, BodyType, Filter, Geometry, JointKind, JointOptions, Motor, Spring, Vec2};
use stun2d_scene::model::{Body, Command, Joint, Point, Shape, World};

use super::State;
use super::peer::{self, Peer, refuse};

/// The most corners of a polygon.
const MOST_CORNERS: usize = 8;

pub struct Box2d {
    world: b2WorldId,
    /// What joints to the world hold on to.
    ground: b2BodyId,
    dt: f32,
    substeps: i32,
    /// The factor on the frequency of contacts and joints. More sub-steps help little unless it rises with them.
    stiffness: f32,
}

fn vector(point: impl Into<Vec2>) -> b2Vec2 {
    let Vec2 { x, y } = point.into();
    b2Vec2 { x, y }
}

fn rotation(angle: f32) -> b2Rot {
    b2Rot { c: angle.cos(), s: angle.sin() }
}

fn angle_of(body: b2BodyId) -> f32 {
    let rotation = unsafe { b2Body_GetRotation(body) };
    rotation.s.atan2(rotation.c)
}

fn body_type(kind: BodyType) -> b2BodyType {
    match kind {
        BodyType::Static => b2BodyType_b2_staticBody,
        BodyType::Kinematic => b2BodyType_b2_kinematicBody,
        _ => b2BodyType_b2_dynamicBody,
    }
}

fn shape_definition(shape: &Shape) -> Result<b2ShapeDef> {
    let mut def = unsafe { b2DefaultShapeDef() };
    def.density = shape.density;
    def.material.friction = shape.material.friction;
    def.material.restitution = shape.material.restitution;
    def.material.rollingResistance = shape.material.rolling_resistance;
    let Filter { category, mask, group, .. } = shape.filter;
    def.filter = b2Filter { categoryBits: category, maskBits: mask, groupIndex: group };
    refuse(shape.belts.iter().any(|belt| belt.region != BeltRegion::All), "belt regions")?;
    def.material.tangentSpeed = shape.belts.first().map_or(0.0, |belt| belt.speed);
    Ok(def)
}

fn add_shape(body: b2BodyId, shape: &Shape) -> Result<()> {
    let (def, Vec2 { x: x0, y: y0 }, turn) = (shape_definition(shape)?, shape.offset, rotation(shape.angle));
    let place = |Vec2 { x, y }| vector([x0 + turn.c * x - turn.s * y, y0 + turn.s * x + turn.c * y]);
    match shape.geometry {
        Geometry::Box { size, radius, .. } => unsafe {
            let polygon = b2MakeOffsetRoundedBox(size.x / 2.0, size.y / 2.0, vector(shape.offset), turn, radius);
            b2CreatePolygonShape(body, &def, &polygon);
        },
        Geometry::Circle { radius, .. } => unsafe {
            b2CreateCircleShape(body, &def, &b2Circle { center: vector(shape.offset), radius });
        },
        Geometry::Capsule { points: [a, b], radius, .. } => unsafe {
            b2CreateCapsuleShape(body, &def, &b2Capsule { center1: place(a), center2: place(b), radius });
        },
        Geometry::Segment { points: [a, b], .. } => unsafe {
            b2CreateSegmentShape(body, &def, &b2Segment { point1: place(a), point2: place(b) });
        },
        Geometry::Polygon { ref points, ref holes, radius, .. } => unsafe {
            let corners = Vec::from_iter(points.iter().take(MOST_CORNERS).copied().map(place));
            let hull = b2ComputeHull(corners.as_ptr(), corners.len() as i32);
            refuse(hull.count as usize != points.len() || !holes.is_empty(), "concave and many-sided polygons")?;
            b2CreatePolygonShape(body, &def, &b2MakePolygon(&hull, radius));
        },
        Geometry::Chain { ref points, closed, one_sided, .. } => {
            refuse(!one_sided || points.len() < if closed { 4 } else { 2 }, "two-sided and very short chains")?;
            // Box2D's chains are solid on their other side.
            add_chain(body, &def, points.iter().rev().copied().map(place).collect(), closed);
        }
        ref other => bail!("the adapter lacks {other:?}"),
    }
    Ok(())
}

fn add_chain(body: b2BodyId, shape: &b2ShapeDef, mut points: Vec<b2Vec2>, closed: bool) {
    // An open chain spends its first and last points on ghosts.
    if !closed {
        let beyond = |end: b2Vec2, inner: b2Vec2| vector([2.0 * end.x - inner.x, 2.0 * end.y - inner.y]);
        points.push(beyond(points[points.len() - 1], points[points.len() - 2]));
        points.insert(0, beyond(points[0], points[1]));
    }
    let mut def = unsafe { b2DefaultChainDef() };
    (def.points, def.count, def.isLoop) = (points.as_ptr(), points.len() as i32, closed);
    (def.materials, def.materialCount, def.filter) = (&shape.material, 1, shape.filter);
    unsafe { b2CreateChain(body, &def) };
}

fn override_mass(id: b2BodyId, body: &Body) {
    let old = unsafe { b2Body_GetMassData(id) };
    let mass = body.mass.unwrap_or(if old.mass > 0.0 { old.mass } else { 1.0 });
    let inertia = body.inertia.unwrap_or(if old.mass > 0.0 { old.rotationalInertia * mass / old.mass } else { 0.0 });
    let center = body.center_of_mass.map_or(old.center, vector);
    unsafe { b2Body_SetMassData(id, b2MassData { mass, center, rotationalInertia: inertia }) };
}

/// Fills in the limit, the motor and the spring, whose fields have other names in each kind of joint.
macro_rules! drive {
    ($def:ident { $low:ident, $high:ident, $effort:ident }, $options:expr) => {
        if let Some([low, high]) = $options.limit {
            ($def.enableLimit, $def.$low, $def.$high) = (true, low, high);
        }
        if let Some(Motor { speed, max, .. }) = $options.motor {
            ($def.enableMotor, $def.motorSpeed, $def.$effort) = (true, speed, max);
        }
        $def.enableSpring = false;
        if let Some(Spring { hertz, damping, target, .. }) = $options.spring {
            refuse(target.is_some(), "springs with a target")?;
            ($def.enableSpring, $def.hertz, $def.dampingRatio) = (true, hertz, damping);
        }
    };
}

impl Peer for Box2d {
    type Handle = b2BodyId;

    fn new(settings: &World, threads: usize) -> Result<Self> {
        let substeps = settings.substeps as i32;
        let stiffness = substeps as f32 / World::default().substeps as f32;
        let mut def = unsafe { b2DefaultWorldDef() };
        def.contactHertz *= stiffness;
        def.gravity = vector(settings.gravity.unwrap_or(peer::DEFAULT_GRAVITY));
        def.enableSleep = settings.sleep;
        def.workerCount = threads as i32;
        let world = unsafe { b2CreateWorld(&def) };
        let ground = unsafe { b2CreateBody(world, &b2DefaultBodyDef()) };
        Ok(Self { world, ground, dt: settings.dt.unwrap_or(peer::DEFAULT_DT), substeps, stiffness })
    }

    fn add_body(&mut self, body: &Body) -> Result<b2BodyId> {
        let mut def = unsafe { b2DefaultBodyDef() };
        (def.type_, def.position, def.rotation) = (body_type(body.kind), vector(body.position), rotation(body.angle));
        (def.linearVelocity, def.angularVelocity) = (vector(body.velocity), body.angular_velocity);
        (def.linearDamping, def.angularDamping) = (body.linear_damping, body.angular_damping);
        (def.gravityScale, def.motionLocks.angularZ, def.isBullet) =
            (body.gravity_scale, body.lock_rotation, peer::is_bullet(body));
        (def.isAwake, def.enableSleep, def.isEnabled) = (body.awake, body.can_sleep, body.enabled);
        let id = unsafe { b2CreateBody(self.world, &def) };
        body.shapes.iter().try_for_each(|shape| add_shape(id, shape))?;
        if body.mass.or(body.inertia).is_some() || body.center_of_mass.is_some() || body.shapes.is_empty() {
            override_mass(id, body);
        }
        // Box2D took it for the velocity of the origin.
        unsafe { b2Body_SetLinearVelocity(id, def.linearVelocity) };
        Ok(id)
    }

    fn add_joint(&mut self, joint: &Joint, a: Option<b2BodyId>, b: b2BodyId) -> Result<()> {
        let (a, [on_a, on_b]) = (a.unwrap_or(self.ground), peer::anchors(joint)?);
        let JointOptions { length, spring, collide_connected, .. } = joint.options;
        refuse(joint.reference_angle.is_some(), "reference angles")?;
        let span = (on_a.x - on_b.x).hypot(on_a.y - on_b.y);
        let join = |base: &mut b2JointDef, Vec2 { x, y }| {
            let frame = |body, anchor: Vec2| b2Transform {
                p: unsafe { b2Body_GetLocalPoint(body, vector(anchor)) },
                q: rotation(y.atan2(x) - angle_of(body)),
            };
            base.constraintHertz *= self.stiffness;
            (base.bodyIdA, base.bodyIdB, base.collideConnected) = (a, b, collide_connected);
            (base.localFrameA, base.localFrameB) = (frame(a, on_a), frame(b, on_b));
        };
        match (joint.kind, joint.axis) {
            (JointKind::Revolute, _) => unsafe {
                let mut def = b2DefaultRevoluteJointDef();
                join(&mut def.base, Vec2::X);
                drive!(def { lowerAngle, upperAngle, maxMotorTorque }, joint.options);
                b2CreateRevoluteJoint(self.world, &def);
            },
            (JointKind::Prismatic, Some(axis)) => unsafe {
                let mut def = b2DefaultPrismaticJointDef();
                join(&mut def.base, axis);
                drive!(def { lowerTranslation, upperTranslation, maxMotorForce }, joint.options);
                b2CreatePrismaticJoint(self.world, &def);
            },
            (JointKind::Wheel, Some(axis)) => unsafe {
                let mut def = b2DefaultWheelJointDef();
                join(&mut def.base, axis);
                drive!(def { lowerTranslation, upperTranslation, maxMotorTorque }, joint.options);
                b2CreateWheelJoint(self.world, &def);
            },
            (JointKind::Distance, _) => unsafe {
                let mut def = b2DefaultDistanceJointDef();
                join(&mut def.base, Vec2::X);
                drive!(def { minLength, maxLength, maxMotorForce }, joint.options);
                def.length = length.unwrap_or(span);
                b2CreateDistanceJoint(self.world, &def);
            },
            // A rope is a limit on a spring of no stiffness.
            (JointKind::Rope, _) => unsafe {
                let mut def = b2DefaultDistanceJointDef();
                join(&mut def.base, Vec2::X);
                def.length = length.unwrap_or(span);
                (def.enableSpring, def.enableLimit, def.maxLength) = (true, true, def.length);
                b2CreateDistanceJoint(self.world, &def);
            },
            (JointKind::Weld, _) if spring.is_none() => unsafe {
                let mut def = b2DefaultWeldJointDef();
                join(&mut def.base, Vec2::X);
                b2CreateWeldJoint(self.world, &def);
            },
            _ => bail!("Box2D, or its adapter, lacks {:?}", joint.definition),
        }
        Ok(())
    }

    fn act(&mut self, body: b2BodyId, command: &Command) -> Result<()> {
        let at = |point: Option<Point>| point.map_or_else(|| unsafe { b2Body_GetWorldCenter(body) }, vector);
        match *command {
            Command::Force { value, point, .. } => unsafe { b2Body_ApplyForce(body, vector(value), at(point), true) },
            Command::Impulse { value, point, .. } => unsafe {
                b2Body_ApplyLinearImpulse(body, vector(value), at(point), true);
            },
            Command::Torque { value, .. } => unsafe { b2Body_ApplyTorque(body, value, true) },
            Command::AngularImpulse { value, .. } => unsafe { b2Body_ApplyAngularImpulse(body, value, true) },
            Command::Remove { .. } => unsafe { b2DestroyBody(body) },
            Command::Set { kind, position, angle, velocity, angular_velocity, enabled: None, awake: None, .. } => unsafe {
                kind.inspect(|&kind| b2Body_SetType(body, body_type(kind)));
                if position.is_some() || angle.is_some() {
                    let position = position.map_or(b2Body_GetPosition(body), vector);
                    b2Body_SetTransform(body, position, angle.map_or(b2Body_GetRotation(body), rotation));
                }
                velocity.inspect(|&velocity| b2Body_SetLinearVelocity(body, vector(velocity)));
                angular_velocity.inspect(|&spin| b2Body_SetAngularVelocity(body, spin));
            },
            ref other => bail!("the adapter lacks {other:?}"),
        }
        Ok(())
    }

    fn step(&mut self) {
        unsafe { b2World_Step(self.world, self.dt, self.substeps) }
    }

    fn state(&self, body: b2BodyId) -> State {
        let (at, velocity) = unsafe { (b2Body_GetPosition(body), b2Body_GetLinearVelocity(body)) };
        State::new([at.x, at.y], angle_of(body), [velocity.x, velocity.y], unsafe { b2Body_GetAngularVelocity(body) })
    }

    fn cast_ray(&self, from: Point, to: Point) -> Option<f32> {
        let travel = vector([to[0] - from[0], to[1] - from[1]]);
        let result = unsafe { b2World_CastRayClosest(self.world, vector(from), travel, b2DefaultQueryFilter()) };
        result.hit.then_some(result.fraction)
    }

    fn into_heap_bytes(self) -> u64 {
        let before = unsafe { b2GetByteCount() };
        drop(self);
        (before - unsafe { b2GetByteCount() }) as u64
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) }
    }
}
