//! Characters, which walk, jump and climb steps.

use std::mem::MaybeUninit;

use crate::access::{World, WorldMut, edit, read};
use crate::convert::{plain, take};
use crate::ids::{BodyId, Collider};
use crate::math::Vec2;
use crate::status::Status;
use crate::values::{Flag, Optional};

/// How a character gets about. Start from `stun2d_character`, and give it to a kinematic body.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Character {
    /// Whether the body is a character.
    pub is_set: Flag,
    /// The steepest slope that it stands on and walks up, in radians.
    pub max_slope: f32,
    /// The highest step that it walks up or down; 0.3 m by default.
    pub step_height: Optional<f32>,
    /// The most force with which it pushes dynamic bodies; by default its mass times 20 m/s².
    pub push_force: Optional<f32>,
    /// The load from which it counts as crushed; by default its mass times 200 m/s².
    pub crush_force: Optional<f32>,
    /// Whether forces move it as they move a dynamic body: joints, water, fields and what runs into it.
    pub physical: Flag,
    /// The share of `push_force` with which a physical character steers in the air; 0.25 by default.
    pub air_control: Optional<f32>,
}

definition! { Character = Option<stun2d::Character>, stun2d::Character::new(), {
    max_slope, step_height, push_force, crush_force, physical, air_control,
}}

/// Where a character meets its ground, a wall or a ceiling.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Surface {
    /// Whether it meets one.
    pub is_set: Flag,
    /// What it meets.
    pub collider: Collider,
    /// A point on that shape.
    pub point: Vec2,
    /// The unit normal out of that shape.
    pub normal: Vec2,
    /// The velocity of the surface there, with that of its belt.
    pub velocity: Vec2,
    /// The material id of the surface there.
    pub material_id: u16,
}

record!(Surface = Option<stun2d::Surface> { collider, point, normal, velocity, material_id });

/// What a character touches, as the last step left it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CharacterState {
    /// What it stands on.
    pub ground: Surface,
    /// The wall or the steep slope that it ran into.
    pub wall: Surface,
    /// What it ran into overhead.
    pub ceiling: Surface,
    /// Whether it is squeezed by more than its crush force, or is stuck in something.
    pub is_crushed: Flag,
}

ready!(CharacterState);

/// How a move would end.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Slide {
    /// How far the body gets.
    pub travel: Vec2,
    /// What it then stands on.
    pub ground: Surface,
    /// The last thing that it ran into that is neither ground nor ceiling.
    pub wall: Surface,
    /// What it ran into overhead.
    pub ceiling: Surface,
    /// Whether it overlaps something and has no way out.
    pub is_crushed: Flag,
}

record!(Slide = stun2d::Slide { travel, ground, wall, ceiling, is_crushed: crushed });

/// A character with the default settings.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_character() -> Character {
    plain(Some(stun2d::Character::new()))
}

/// Makes a kinematic body a character, or changes its settings. If `character` is zeroed, it is a plain body again.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_body_set_character(world: WorldMut, body: BodyId, character: Character) -> Status {
    edit(world, |world| {
        let character: Option<stun2d::Character> = take(&character, "character")?;
        Ok(world.engine_mut().body_mut(body.into())?.set_character(character)?)
    })
}

/// Sets a character's speed along the ground, and across in the air, until it is set again. A positive speed is toward
/// +x when gravity is toward -y.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_character_walk(world: WorldMut, body: BodyId, speed: f32) -> Status {
    edit(world, |world| Ok(world.engine_mut().character_mut(body.into())?.walk(speed)?))
}

/// Gives a character this upward speed in the next step, on the ground or not. When it may jump is the game's rule.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_character_jump(world: WorldMut, body: BodyId, speed: f32) -> Status {
    edit(world, |world| Ok(world.engine_mut().character_mut(body.into())?.jump(speed)?))
}

/// Gives what a character touches.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_character_state(
    world: Option<&World>,
    body: BodyId,
    out: Option<&mut MaybeUninit<CharacterState>>,
) -> Status {
    read(world, out, |world| {
        let character = world.engine().character(body.into())?;
        let [ground, wall, ceiling] = [character.ground(), character.wall(), character.ceiling()].map(plain);
        Ok(CharacterState { ground, wall, ceiling, is_crushed: character.is_crushed().into() })
    })
}

/// Finds how far any body would get if it were moved by `travel`, sliding along what it meets. If `rules` is set, the
/// body keeps to slopes and steps as that character would. Nothing is changed.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_move_and_slide(
    world: Option<&World>,
    body: BodyId,
    travel: Vec2,
    rules: Character,
    out: Option<&mut MaybeUninit<Slide>>,
) -> Status {
    read(world, out, |world| match take(&rules, "rules")? {
        Some(rules) => Ok(world.engine().move_and_walk(body.into(), travel, rules)?),
        None => Ok(world.engine().move_and_slide(body.into(), travel)?),
    })
}
