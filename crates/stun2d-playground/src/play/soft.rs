//! Liquids and soft bodies: where they are, and what a new one is like.

use stun2d::{Aabb, BodyId, Liquid, LiquidId, LiquidRef, Shape, SoftBodyRef, Vec2, World};

use super::edit::Outcome;

/// In metres: the spacing of a first liquid, unless so much is asked for that it needs a greater one.
const FINEST_SPACING: f32 = 0.1;
/// The most particles to which drawing and pouring fill a world. More would not play at full speed.
const MOST_PARTICLES: f32 = 20_000.0;
/// The most particles of a first liquid that is drawn.
const DRAWN_PARTICLES: f32 = 3000.0;
/// The most spacings in the radius of a first pour.
const POURED_SPACINGS: f32 = 4.0;
/// In m/s²: a new skin's pressure over its mass for each metre of its width. It rests on a quarter of that width.
const FIRMNESS: f32 = 40.0;

/// The soft body that has this cell.
pub fn soft_body_of(world: &World, cell: BodyId) -> Option<SoftBodyRef<'_>> {
    world.soft_bodies().find(|soft| soft.cells().any(|own| own.id() == cell))
}

/// The skins that have the point in their gas, where there is no shape for a query to find.
pub fn skins_around(world: &World, point: Vec2) -> impl Iterator<Item = SoftBodyRef<'_>> {
    let skins = world.soft_bodies().filter(|soft| soft.definition().pressure.is_some());
    let near = skins.filter(move |&skin| soft_body_box(skin).is_some_and(|around| around.contains_point(point)));
    near.filter(move |skin| skin.mesh().outlines().iter().any(|outline| outline.contains(point)))
}

pub fn soft_body_box(soft: SoftBodyRef<'_>) -> Option<Aabb> {
    soft.cells().map(|cell| cell.aabb()).reduce(Aabb::union)
}

pub fn skin_pressure(world: &World, density: f32, width: f32) -> f32 {
    FIRMNESS * world.units_per_meter() * density * width
}

/// Where its particles and its emitters are.
pub fn liquid_points(liquid: LiquidRef<'_>) -> impl Iterator<Item = Vec2> {
    let emitters = liquid.definition().emitters.iter().map(|emitter| emitter.position);
    liquid.particles().map(|particle| particle.position).chain(emitters)
}

pub fn liquid_box(liquid: LiquidRef<'_>) -> Option<Aabb> {
    liquid_points(liquid).map(|point| Aabb::around([point]).grown(0.5 * liquid.spacing())).reduce(Aabb::union)
}

pub fn particle_count(world: &World) -> usize {
    world.liquids().map(|liquid| liquid.particles().count()).sum()
}

/// The spacing for a new liquid that fills this area.
pub fn spacing_to_draw(world: &World, area: f32) -> Result<f32, String> {
    spacing_for(world, area, (area / DRAWN_PARTICLES).sqrt())
}

/// That of the world's liquids, or else `wanted` unless that is very fine. It fails if the area is too much to add.
fn spacing_for(world: &World, area: f32, wanted: f32) -> Result<f32, String> {
    let first = wanted.max(FINEST_SPACING * world.units_per_meter());
    let spacing = world.liquids().next().map_or(first, LiquidRef::spacing);
    if particle_count(world) as f32 + area / (spacing * spacing) > MOST_PARTICLES {
        return Err(format!("that would make over {MOST_PARTICLES} particles; add less, or raise the `spacing`"));
    }
    Ok(spacing)
}

/// Pours a disc of the liquid that is asked for, or else of the first, or else of new water.
pub fn pour(world: &mut World, asked: Option<LiquidId>, at: Vec2, radius: f32) -> Outcome {
    let spacing = spacing_for(world, std::f32::consts::PI * radius * radius, radius / POURED_SPACINGS)?;
    let known = asked.and_then(|id| world.liquid(id).ok()).or(world.liquids().next()).map(LiquidRef::id);
    let id = known.map_or_else(|| world.add_liquid(Liquid::new().spacing(spacing)), Ok)?;
    if world.pour(id, &Shape::circle(radius).offset(at), Vec2::ZERO)? == 0.0 {
        return Err("there is no room for liquid there".into());
    }
    Ok(())
}
