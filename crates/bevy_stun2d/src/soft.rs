//! Treats the cells of a soft body as one body: gives them one pose and one spin, shares a push among them, and finds
//! the cell at an anchor.
//!
//! All the cells have the entity's frame as their own, so a local point names a point of the material. The pose of the
//! whole is the rigid motion that takes the material nearest to where it is, by least squares (shape matching).

use bevy_math::Vec2;
use stun2d::{BodyId, BodyRef, Rotation, SoftBodyRef, Transform};

/// The pose of the whole, a share `blend` of the way through the last step.
pub(crate) fn pose(soft: SoftBodyRef, blend: f32) -> Transform {
    let pose_of = |cell: BodyRef| if blend < 1.0 { cell.sweep().at(blend) } else { cell.transform() };
    let mass = soft.mass();
    let (mut rest_center, mut center, mut x_axis) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
    for cell in soft.cells() {
        rest_center += Vec2::from(cell.local_center()) * (cell.mass() / mass);
        center += Vec2::from(pose_of(cell) * cell.local_center()) * (cell.mass() / mass);
    }
    for cell in soft.cells() {
        let pose = pose_of(cell);
        let rest_lever = Vec2::from(cell.local_center()) - rest_center;
        let lever = Vec2::from(pose * cell.local_center()) - center;
        x_axis += cell.mass() * Vec2::new(rest_lever.dot(lever), rest_lever.perp_dot(lever));
        x_axis += cell.inertia() * Vec2::new(pose.rotation.cos(), pose.rotation.sin());
    }
    let rotation = Rotation::from_direction(x_axis.normalize_or(Vec2::X));
    Transform { position: stun2d::Vec2::from(center) - rotation * stun2d::Vec2::from(rest_center), rotation }
}

/// Each cell, with the lever to it from the centre of mass of the whole.
fn levers(soft: SoftBodyRef<'_>) -> impl Iterator<Item = (BodyRef<'_>, Vec2)> {
    let center = soft.center();
    soft.cells().map(move |cell| (cell, (cell.center() - center).into()))
}

/// The moment of inertia about the centre of mass.
pub(crate) fn inertia(soft: SoftBodyRef) -> f32 {
    levers(soft).map(|(cell, lever)| cell.inertia() + cell.mass() * lever.length_squared()).sum()
}

/// The angular momentum over the moment of inertia.
pub(crate) fn spin(soft: SoftBodyRef) -> f32 {
    let momentum = |(cell, lever): (BodyRef, Vec2)| {
        cell.inertia() * cell.angular_velocity() + cell.mass() * lever.perp_dot(cell.velocity().into())
    };
    levers(soft).map(momentum).sum::<f32>() / inertia(soft)
}

/// Each cell's share of a force and a torque, or of two impulses, such that they do not deform the whole.
pub(crate) fn shares(soft: SoftBodyRef, force: Vec2, torque: f32) -> Vec<(BodyId, Vec2, f32)> {
    let (linear, angular) = (force / soft.mass(), torque / inertia(soft));
    let share = |(cell, lever): (BodyRef, Vec2)| {
        (cell.id(), cell.mass() * (linear + angular * lever.perp()), cell.inertia() * angular)
    };
    levers(soft).map(share).collect()
}

/// The cell that has a point of the material, or else the cell nearest to that point.
pub(crate) fn cell_at_local(soft: SoftBodyRef<'_>, local: Vec2) -> Option<BodyRef<'_>> {
    let distance = |cell: &BodyRef| cell.local_center().distance(local.into());
    let near = soft.cells().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    soft.cell_at(near.world_point(local))
}
