//! Cords: ropes of hinged links, which hang, collide and can be cut.

use std::mem::MaybeUninit;

use stun2d::{BodyRef, Cord, JointRef};

use crate::access::{WorldMut, change, edit, lend};
use crate::convert::{FromC, ToC, plain, take_from};
use crate::ids::{BodyId, CordId, JointId};
use crate::math::{Vec2, checked_blend};
use crate::shape_def::Filter;
use crate::status::{Result, Status};
use crate::values::{Flag, List, Loans, Optional};

/// The description of a rope of hinged links. Start from `stun2d_cord` or `stun2d_cord_hanging`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CordDef {
    /// The body that its first end is tied to, or none for the world.
    pub a: BodyId,
    /// The same for its second end.
    pub b: BodyId,
    /// Where its first end starts, in the world; by default the centre of mass of `a`.
    pub anchor_a: Optional<Vec2>,
    /// The same for its second end. With no body and no anchor, an end hangs loose.
    pub anchor_b: Optional<Vec2>,
    /// Whether its first end is tied to nothing.
    pub loose_a: Flag,
    /// The same for its second end.
    pub loose_b: Flag,
    /// Its length; by default the distance between its ends.
    pub length: Optional<f32>,
    /// The thickness of a link, which is a capsule.
    pub thickness: f32,
    /// How many links it has. With 0, they are about 0.2 m long, and number from 8 to 100.
    pub links: u32,
    /// The links' linear and angular damping, in 1/s.
    pub damping: f32,
    /// The links' mass for each unit of area.
    pub density: f32,
    /// The links' coefficient of friction.
    pub friction: f32,
    /// What the links collide with. With no group, they pass through the links of this and other cords.
    pub filter: Filter,
    /// The tension that parts it.
    pub break_force: Optional<f32>,
    /// Whether slices and carves part it.
    pub cuttable: Flag,
    /// A number of the game's own, which its events, links, shapes and joints carry.
    pub tag: u64,
}

definition! { CordDef = Cord, Cord::hanging(Vec2::default(), 0.0, 0.0), {
    a, b, anchor_a, anchor_b, loose_a, loose_b, length, thickness, links, damping, density, friction, filter,
    break_force, cuttable, tag,
}}

impl FromC<u32> for Option<u32> {
    fn from_c(&links: &u32) -> Result<Self> {
        Ok((links != 0).then_some(links))
    }
}

impl ToC<u32> for Option<u32> {
    fn to_c(&self, _: &mut Loans) -> u32 {
        self.unwrap_or(0)
    }
}

/// A cord as it is now. Its links and hinges are bodies and joints, to change or remove like any others.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CordState {
    /// The links that it still has, from `a` to `b`.
    pub links: List<BodyId>,
    /// The hinges that it still has, with those that tie its ends.
    pub hinges: List<JointId>,
    /// The hinge that still ties its first end, or none. Remove it to untie that end.
    pub tie_a: JointId,
    /// The same for its second end.
    pub tie_b: JointId,
    /// The greatest force in any of its hinges at the end of the last step.
    pub tension: f32,
    /// Whether it still has every link and every hinge.
    pub is_whole: Flag,
}

/// [`CordState`], with the engine's types.
struct Condition {
    links: Vec<stun2d::BodyId>,
    hinges: Vec<stun2d::JointId>,
    tie_a: Option<stun2d::JointId>,
    tie_b: Option<stun2d::JointId>,
    tension: f32,
    is_whole: bool,
}

record!(CordState = Condition { links, hinges, tie_a, tie_b, tension, is_whole });

/// A taut cord that is tied to the world at two points. Set `a` or `b` to tie an end to a body instead.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_cord(anchor_a: Vec2, anchor_b: Vec2, thickness: f32) -> CordDef {
    plain(Cord::new(anchor_a, anchor_b, thickness))
}

/// A cord that is tied to the world at one point, and hangs straight down to a loose end.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_cord_hanging(anchor_a: Vec2, length: f32, thickness: f32) -> CordDef {
    plain(Cord::hanging(anchor_a, length, thickness))
}

/// Adds a cord. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_add_cord(
    world: WorldMut,
    cord: Option<&CordDef>,
    out: Option<&mut MaybeUninit<CordId>>,
) -> Status {
    change(world, out, |world| Ok(world.engine_mut().add_cord(take_from(cord, "cord")?)?))
}

/// Removes a cord with the links and joints that it still has.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_remove_cord(world: WorldMut, cord: CordId) -> Status {
    edit(world, |world| Ok(world.engine_mut().remove_cord(cord.into())?))
}

/// Gives a cord's links, hinges and tension.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_cord_state(world: WorldMut, cord: CordId, out: Option<&mut MaybeUninit<CordState>>) -> Status {
    lend(world, out, |world| {
        let cord = world.engine().cord(cord.into())?;
        let (links, hinges) = (cord.links().map(BodyRef::id).collect(), cord.hinges().map(JointRef::id).collect());
        let [tie_a, tie_b] = cord.ties().map(|tie| tie.map(JointRef::id));
        Ok(Condition { links, hinges, tie_a, tie_b, tension: cord.tension(), is_whole: cord.is_whole() })
    })
}

/// Lists the line to draw for each connected part of a cord, a share `blend` of the way through the last step.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_cord_strands(
    world: WorldMut,
    cord: CordId,
    blend: f32,
    out: Option<&mut MaybeUninit<List<List<Vec2>>>>,
) -> Status {
    lend(world, out, |world| Ok(Vec::from_iter(world.engine().cord(cord.into())?.strands_at(checked_blend(blend)?))))
}
