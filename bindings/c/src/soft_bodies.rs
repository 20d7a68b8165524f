//! Jellies and pressurised skins.

use std::mem::MaybeUninit;

use stun2d::{BodyRef, JointRef, SoftBody, SoftBodyRef};

use crate::access::{World, WorldMut, change, edit, lend, read};
use crate::convert::{ToC, plain, take_from};
use crate::cutting::Outline;
use crate::geometry::Geometry;
use crate::ids::{BodyId, JointId, SoftBodyId};
use crate::math::{Vec2, checked_blend};
use crate::shape_def::Filter;
use crate::status::Status;
use crate::values::{Flag, List, Loans, Optional};

/// The description of a soft body. Start from `stun2d_jelly` or `stun2d_skin`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SoftBodyDef {
    /// Its outline at rest, in its own frame: any form that has an area. A skin has no holes.
    pub shape: Geometry,
    /// Where the origin of its frame starts.
    pub position: Vec2,
    /// How far its frame is turned at the start.
    pub angle: f32,
    /// Its velocity at the start.
    pub velocity: Vec2,
    /// Its mass over the area of its outline.
    pub density: f32,
    /// The friction of its surface.
    pub friction: f32,
    /// A jelly's Young's modulus in N/m; by default 144 times its density.
    pub stiffness: Optional<f32>,
    /// Makes it a skin, whose gas has this pressure in N/m at the area of its outline.
    pub pressure: Optional<f32>,
    /// How soon it stops wobbling, from 0 to 10.
    pub damping: f32,
    /// The width of a jelly's cell or the length of a skin's link. By default it has about 40 cells or 24 links.
    pub cell_size: Optional<f32>,
    /// What it collides with. With no group, each connected part of it gets a negative group of its own.
    pub filter: Filter,
    /// Whether slices and carves affect it.
    pub cuttable: Flag,
    /// A number of the game's own. Its cells and its bonds have it too.
    pub tag: u64,
}

definition! { SoftBodyDef = SoftBody, SoftBody::default(), {
    shape, position, angle, velocity, density, friction, stiffness, pressure, damping, cell_size, filter, cuttable, tag,
}}

/// What a soft body is like now.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SoftBodyState {
    /// The cells of a jelly or the links of a skin, with the pieces of those that were cut.
    pub cells: List<BodyId>,
    /// The joints that still hold its cells together.
    pub bonds: List<JointId>,
    /// Its centre of mass.
    pub center: Vec2,
    /// The velocity of its centre of mass.
    pub velocity: Vec2,
    /// The mass of all its cells.
    pub mass: f32,
    /// The pressure of its gas. It is 0 in a jelly, and in a skin that has been cut.
    pub pressure: f32,
    /// Whether any of its cells is awake.
    pub is_awake: Flag,
}

/// [`SoftBodyState`], with the engine's types.
struct Condition {
    cells: Vec<stun2d::BodyId>,
    bonds: Vec<stun2d::JointId>,
    center: stun2d::Vec2,
    velocity: stun2d::Vec2,
    mass: f32,
    pressure: f32,
    is_awake: bool,
}

record!(SoftBodyState = Condition { cells, bonds, center, velocity, mass, pressure, is_awake });

/// Triangles that follow a soft body. Only its positions change, until the body is cut.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SoftMesh {
    /// Where each vertex is, in the world.
    pub positions: List<Vec2>,
    /// Where each vertex is at rest, in the frame of the body's `shape`. Make texture coordinates from these.
    pub rest_positions: List<Vec2>,
    /// Three vertices for each triangle, counter-clockwise.
    pub indices: List<u32>,
}

impl ToC<SoftMesh> for stun2d::SoftMesh {
    fn to_c(&self, loans: &mut Loans) -> SoftMesh {
        SoftMesh {
            positions: self.positions.to_c(loans),
            rest_positions: self.rest_positions.to_c(loans),
            indices: self.triangles.as_flattened().to_c(loans),
        }
    }
}

/// A solid, elastic body of a form such as `stun2d_box(1, 1).geometry`. The result points to that form's lists.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_jelly(shape: Geometry) -> SoftBodyDef {
    SoftBodyDef { shape, ..plain(SoftBody::default()) }
}

/// A skin that does not stretch, full of gas. It bears a load of its pressure times the length of its contact.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_skin(shape: Geometry, pressure: f32) -> SoftBodyDef {
    SoftBodyDef { pressure: plain(Some(pressure)), ..stun2d_jelly(shape) }
}

/// Adds a jelly or a skin. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_add_soft_body(
    world: WorldMut,
    soft_body: Option<&SoftBodyDef>,
    out: Option<&mut MaybeUninit<SoftBodyId>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().add_soft_body(take_from(soft_body, "soft_body")?)?))
}

/// Removes a soft body with all its cells.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_remove_soft_body(world: WorldMut, soft_body: SoftBodyId) -> Status {
    edit(world, |world| Ok(world.engine_mut().remove_soft_body(soft_body.into())?))
}

/// Lists the soft bodies.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_soft_bodies(world: WorldMut, out: Option<&mut MaybeUninit<List<SoftBodyId>>>) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.engine().soft_bodies().map(SoftBodyRef::id))))
}

/// Gives what a soft body was made from, with the pressure that was last set.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_soft_body_definition(
    world: WorldMut,
    soft_body: SoftBodyId,
    out: Option<&mut MaybeUninit<SoftBodyDef>>,
) -> Status {
    lend(world, out, |world| Ok(world.engine().soft_body(soft_body.into())?.definition().clone()))
}

/// Gives a soft body's cells, motion and pressure.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_soft_body_state(
    world: WorldMut,
    soft_body: SoftBodyId,
    out: Option<&mut MaybeUninit<SoftBodyState>>,
) -> Status {
    lend(world, out, |world| {
        let soft = world.engine().soft_body(soft_body.into())?;
        Ok(Condition {
            cells: soft.cells().map(BodyRef::id).collect(),
            bonds: soft.bonds().map(JointRef::id).collect(),
            center: soft.center(),
            velocity: soft.velocity(),
            mass: soft.mass(),
            pressure: soft.pressure(),
            is_awake: soft.is_awake(),
        })
    })
}

/// Gives the cell that is nearest to a point of the world: the body for a joint or a push there. With no cell left, it
/// gives none.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_soft_body_cell_at(
    world: Option<&World>,
    soft_body: SoftBodyId,
    point: Vec2,
    out: Option<&mut MaybeUninit<BodyId>>,
) -> Status {
    read(world, out, |world| Ok(world.engine().soft_body(soft_body.into())?.cell_at(point).map(BodyRef::id)))
}

/// Pumps a skin up or lets it down. `pressure` is what it has at the area of its outline.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_soft_body_set_pressure(world: WorldMut, soft_body: SoftBodyId, pressure: f32) -> Status {
    edit(world, |world| Ok(world.engine_mut().set_pressure(soft_body.into(), pressure)?))
}

/// Gives a soft body's mesh, a share `blend` of the way through the last step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_soft_body_mesh(
    world: WorldMut,
    soft_body: SoftBodyId,
    blend: f32,
    out: Option<&mut MaybeUninit<SoftMesh>>,
) -> Status {
    lend(world, out, |world| Ok(world.engine().soft_body(soft_body.into())?.mesh_at(checked_blend(blend)?)))
}

/// Lists the regions of the world that a soft body covers, a share `blend` of the way through the last step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_soft_body_outlines(
    world: WorldMut,
    soft_body: SoftBodyId,
    blend: f32,
    out: Option<&mut MaybeUninit<List<Outline>>>,
) -> Status {
    lend(world, out, |world| Ok(world.engine().soft_body(soft_body.into())?.mesh_at(checked_blend(blend)?).outlines()))
}
