//! The calls on what has no fixed form: liquids and soft bodies. A `blend` that is left out is 1, for the present.

use stun2d::{BodyRef, JointRef, LiquidId, Shape, SoftBodyId, Vec2};

use crate::reply::{ids, pairs};
use crate::{Reply, Thing};

calls! {
    LIQUID, "liquid", Some(Thing::Liquid), |host, id| liquid = host.engine().liquid(LiquidId::from_bits(id))?;
    id();
    definition();
    spacing();
    is_awake();
    area();
    area_in(shape: Shape) => liquid.area_in(&shape);
    cast_ray(from: Vec2, to: Vec2);
    outlines(blend: Option<f32>) => liquid.outlines_at(blend.unwrap_or(1.0));
    points(blend: Option<f32>) =>
        Reply::Points(pairs(liquid.particles().map(|particle| particle.position_at(blend.unwrap_or(1.0)))));
    velocities() => Reply::Points(pairs(liquid.particles().map(|particle| particle.velocity)));
}

calls! {
    SOFT_BODY, "soft_body", Some(Thing::SoftBody),
    |host, id| soft = host.engine().soft_body(SoftBodyId::from_bits(id))?;
    id();
    definition();
    mass();
    center();
    velocity();
    is_awake();
    pressure();
    cell_at(point: Vec2);
    cells() => ids(soft.cells().map(BodyRef::id));
    bonds() => ids(soft.bonds().map(JointRef::id));
    mesh(blend: Option<f32>) => soft.mesh_at(blend.unwrap_or(1.0));
    outlines(blend: Option<f32>) => soft.mesh_at(blend.unwrap_or(1.0)).outlines();
}
