//! All that a player can do to a level, as changes to the JSON tree of its scene file.

use serde_json::{Value, json};
use stun2d::{Aabb, Vec2};

use super::document::Document;
use super::picking::solids_at;
use super::soft::{skin_pressure, spacing_to_draw};
use super::stroke::{outline, simplified};
use super::things::{BODY, CORD, INSTANCE, JOINT, Kind, LIQUID, SOFT_BODY, Thing, WATER, remove_orphans, rename};
use super::toys::typical_density;

pub const NOT_IN_THE_LEVEL: &str = "that was made in play, and is not in the level; use \"Start the level from here\"";
/// The keys of a definition that are points in the world.
const PLACES: [&str; 10] =
    ["position", "min", "max", "points", "center", "anchor", "anchor_a", "anchor_b", "ground_a", "ground_b"];
/// In metres.
const CORD_THICKNESS: f32 = 0.08;

/// A change to the level. Points are the world's, before the first step.
#[derive(Clone, Debug, PartialEq)]
pub enum Build {
    /// A line or an outline may leave the stroke by `tolerance`.
    Draw {
        figure: Figure,
        stroke: Vec<Vec2>,
        tolerance: f32,
    },
    /// Joins what is within `reach` of the two ends. If the ends are one point, it joins what overlaps there.
    Join {
        tie: Tie,
        ends: [Vec2; 2],
        reach: f32,
    },
    Move(Thing, Vec2),
    /// Also removes whatever refers to the thing.
    Delete(Thing),
    /// Replaces the definition of a thing, or else the whole level.
    Set(Option<Thing>, Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Box,
    Circle,
    Outline,
    Wall,
    Ground,
    Water,
    Liquid,
    Jelly,
    Skin,
}

impl Figure {
    pub const ALL: [Self; 9] = [
        Self::Box,
        Self::Circle,
        Self::Outline,
        Self::Wall,
        Self::Ground,
        Self::Water,
        Self::Liquid,
        Self::Jelly,
        Self::Skin,
    ];
}

/// A way to join two bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Hinge,
    Weld,
    Elastic,
    Slider,
    Wheel,
    Rod,
    Spring,
    Rope,
    Cord,
}

impl Tie {
    pub const ALL: [Self; 9] = [
        Self::Hinge,
        Self::Weld,
        Self::Elastic,
        Self::Slider,
        Self::Wheel,
        Self::Rod,
        Self::Spring,
        Self::Rope,
        Self::Cord,
    ];
}

impl Build {
    /// The tree of the changed level, and the thing that is new or changed in it.
    pub fn apply(self, document: &Document) -> Result<(Value, Option<Thing>), String> {
        let (mut tree, index) = (document.tree().clone(), document.index());
        let owner = |thing: &Thing| index.owner(thing).ok_or(NOT_IN_THE_LEVEL);
        let mut add = |stem: String, (kind, mut entry): (&'static Kind, Value)| {
            let thing = index.new_thing(kind, &stem.to_lowercase());
            entry["name"] = thing.name.clone().into();
            match &mut tree[kind.list] {
                Value::Array(list) => list.push(entry),
                absent => *absent = json!([entry]),
            }
            Some(thing)
        };
        let thing = match self {
            Self::Draw { figure, stroke, tolerance } => {
                add(format!("{figure:?}"), drawing(document, figure, &stroke, tolerance)?)
            }
            Self::Join { tie, ends, reach } => add(format!("{tie:?}"), joint(document, tie, ends, reach)?),
            Self::Move(thing, by) => {
                let (owner, pointer) = owner(&thing)?;
                move_thing(&mut tree, owner, pointer, by)?;
                Some(owner.clone())
            }
            Self::Delete(thing) => {
                let (list, place) = owner(&thing)?.1.rsplit_once('/').expect("it is in a list");
                at(&mut tree, list)
                    .as_array_mut()
                    .expect("it is a list")
                    .remove(place.parse().expect("it is an index"));
                remove_orphans(&mut tree, index);
                None
            }
            Self::Set(None, level) => return Ok((level, None)),
            Self::Set(Some(thing), mut entry) => {
                let (owner, pointer) = owner(&thing)?;
                let name = entry["name"].as_str().unwrap_or(&owner.name).to_owned();
                entry["name"] = name.clone().into();
                *at(&mut tree, pointer) = entry;
                rename(&mut tree, index, owner, &name);
                Some(if name == owner.name { thing } else { owner.kind.named(&name) })
            }
        };
        Ok((tree, thing))
    }
}

fn at<'a>(tree: &'a mut Value, pointer: &str) -> &'a mut Value {
    tree.pointer_mut(pointer).expect("the index is of this tree")
}

fn pair(point: Vec2) -> [f32; 2] {
    point.into()
}

fn drawing(
    document: &Document,
    figure: Figure,
    stroke: &[Vec2],
    tolerance: f32,
) -> Result<(&'static Kind, Value), String> {
    let line = simplified(stroke, tolerance);
    let &[from, .., to] = &line[..] else { return Err("drag to draw".into()) };
    let world = document.stage.world();
    let (rect, density) = (Aabb::around([from, to]), typical_density(world));
    let around = |center, points: &[Vec2]| points.iter().map(|&point| pair(point - center)).collect::<Vec<_>>();
    let (position, mut shape) = match figure {
        Figure::Box | Figure::Wall | Figure::Water | Figure::Liquid if rect.size().x.min(rect.size().y) < tolerance => {
            return Err("drag from one corner to the opposite corner".into());
        }
        Figure::Water => return Ok((WATER, json!({"min": pair(rect.min), "max": pair(rect.max)}))),
        Figure::Liquid => {
            let spacing = spacing_to_draw(world, rect.size().x * rect.size().y)?;
            return Ok((LIQUID, json!({"min": pair(rect.min), "max": pair(rect.max), "spacing": spacing})));
        }
        Figure::Box | Figure::Wall => (rect.center(), json!({"type": "box", "size": pair(rect.size())})),
        Figure::Circle => (from, json!({"type": "circle", "radius": from.distance(to)})),
        Figure::Ground => (from, json!({"type": "chain", "points": around(from, &line)})),
        Figure::Outline | Figure::Jelly | Figure::Skin => {
            let ring = outline(stroke, tolerance);
            if ring.len() < 3 {
                return Err("draw all the way around the shape".into());
            }
            let center = Aabb::around(ring.iter().copied()).center();
            (center, json!({"type": "polygon", "points": around(center, &ring)}))
        }
    };
    if matches!(figure, Figure::Jelly | Figure::Skin) {
        let mut entry = json!({"position": pair(position), "shape": shape, "density": density});
        if figure == Figure::Skin {
            entry["pressure"] = skin_pressure(world, density, Aabb::around(line).size().x).into();
        }
        return Ok((SOFT_BODY, entry));
    }
    let is_static = matches!(figure, Figure::Wall | Figure::Ground);
    if !is_static {
        shape["density"] = density.into();
    }
    let kind = if is_static { "static" } else { "dynamic" };
    Ok((BODY, json!({"type": kind, "position": pair(position), "shapes": [shape]})))
}

fn joint(document: &Document, tie: Tie, [from, to]: [Vec2; 2], reach: f32) -> Result<(&'static Kind, Value), String> {
    let (stage, world) = (&document.stage, document.stage.world());
    let b = solids_at(stage, to, reach).into_iter().next();
    let a = solids_at(stage, from, reach).into_iter().find(|body| Some(body) != b.as_ref());
    // Only `a` may be the world.
    let (a, b, [on_a, on_b]) = if b.is_some() { (a, b, [from, to]) } else { (b, a, [to, from]) };
    let b = b.ok_or("there is no body there; drag from a body to another, or to the background")?;
    let axis = if from == to { Vec2::X } else { (to - from).normalize_or_zero() };
    let (kind, mut entry) = match tie {
        Tie::Hinge => (JOINT, json!({"type": "revolute"})),
        Tie::Weld => (JOINT, json!({"type": "weld"})),
        Tie::Elastic => (JOINT, json!({"type": "elastic"})),
        Tie::Slider => (JOINT, json!({"type": "prismatic", "axis": pair(axis)})),
        Tie::Wheel => (JOINT, json!({"type": "wheel", "axis": [0, 1], "spring": {"hertz": 5, "damping": 0.7}})),
        _ if from == to => return Err("drag from one end to the other".into()),
        Tie::Rod => (JOINT, json!({"type": "distance"})),
        Tie::Spring => (JOINT, json!({"type": "distance", "spring": {"hertz": 1.5, "damping": 0.2}})),
        Tie::Rope => (JOINT, json!({"type": "rope"})),
        Tie::Cord => (CORD, json!({"thickness": CORD_THICKNESS * world.units_per_meter()})),
    };
    if matches!(tie, Tie::Hinge | Tie::Weld | Tie::Elastic | Tie::Slider | Tie::Wheel) {
        entry["anchor"] = json!(pair(to));
    } else {
        entry["anchor_a"] = json!(pair(on_a));
        entry["anchor_b"] = json!(pair(on_b));
    }
    entry["b"] = b.name.into();
    if let Some(a) = a {
        entry["a"] = a.name.into();
    }
    Ok((kind, entry))
}

/// A body takes its ends of joints and cords with it.
fn move_thing(tree: &mut Value, thing: &Thing, pointer: &str, by: Vec2) -> Result<(), String> {
    let entry = at(tree, pointer);
    if [BODY, SOFT_BODY, INSTANCE].contains(&thing.kind) && entry["position"].is_null() {
        entry["position"] = json!([0, 0]);
    }
    if thing.kind == LIQUID {
        move_liquid(entry, by);
    } else if !shift_keys(entry, &PLACES, by) {
        return Err(format!("this {} goes where its bodies go; move them", thing.kind.noun));
    }
    let is_moved = |name: &Value| {
        name.as_str().is_some_and(|name| match thing.kind {
            INSTANCE => name.split_once('/').is_some_and(|(instance, _)| instance == thing.name),
            SOFT_BODY => name == thing.name || name.rsplit_once('.').is_some_and(|(whole, _)| whole == thing.name),
            kind => kind == BODY && name == thing.name,
        })
    };
    for list in [JOINT.list, CORD.list] {
        for tie in tree.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
            for (end, anchors) in [("a", &["anchor_a"][..]), ("b", &["anchor_b", "anchor"])] {
                if is_moved(&tie[end]) {
                    shift_keys(tie, anchors, by);
                }
            }
        }
    }
    Ok(())
}

/// Moves what it starts with, its emitters and its drains.
fn move_liquid(liquid: &mut Value, by: Vec2) {
    shift_keys(liquid, &PLACES, by);
    for (list, keys) in [("shapes", &["offset"][..]), ("emitters", &PLACES), ("drains", &PLACES)] {
        for part in liquid.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
            if list == "shapes" && part["offset"].is_null() {
                part["offset"] = json!([0, 0]);
            }
            shift_keys(part, keys, by);
        }
    }
}

/// Tells whether the entry has any of the keys.
fn shift_keys(entry: &mut Value, keys: &[&str], by: Vec2) -> bool {
    keys.iter().filter_map(|&key| entry.get_mut(key).map(|points| shift(points, by))).count() > 0
}

/// Moves a point, or a list of points.
fn shift(points: &mut Value, by: Vec2) {
    match (points[0].as_f64(), points[1].as_f64()) {
        (Some(x), Some(y)) => *points = json!(pair(Vec2::new(x as f32, y as f32) + by)),
        _ => points.as_array_mut().into_iter().flatten().for_each(|point| shift(point, by)),
    }
}
