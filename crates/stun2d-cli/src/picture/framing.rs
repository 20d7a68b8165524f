//! Chooses the part of the world that a picture shows.
//!
//! The box around everything is often useless: a long floor, a wide sea or one body that falls for ever shrinks
//! the rest to a speck. So the frame starts from the moving bodies and the liquid, leaves out the strays, and then takes
//! in as much scenery as it can afford. Lengths are judged against the size of a typical body, so any unit
//! works.

use std::collections::BTreeMap;
use std::str::FromStr;

use stun2d::{Aabb, Role, Vec2};

use super::reel::{Reel, Shot};
use super::sketch::Figure;

/// A frame of up to this many bodies across shows each of them well.
const ROOMY: f32 = 32.0;
/// A frame is at least this many bodies across, unless the whole level is smaller.
const TIGHT: f32 = 10.0;
/// A level built mostly of scenery is shown whole if it is at most this many of its pieces across.
const MAP: f32 = 128.0;
/// Scenery may widen the frame by this factor, however small that makes the bodies.
const STRETCH: f32 = 1.6;
/// The crowd is what remains when one body in this many is left out on each side.
const FRINGE: usize = 8;
/// The empty border, as a share of the frame.
const MARGIN: f32 = 0.05;

/// What a picture should show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// The moving bodies and their surroundings.
    Action,
    /// Everything that is drawn.
    All,
    Region(Aabb),
}

impl FromStr for Framing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const REMEDY: &str = "give `action`, `all`, or two opposite corners as X0,Y0,X1,Y1";
        match text.to_ascii_lowercase().as_str() {
            "action" => Ok(Self::Action),
            "all" => Ok(Self::All),
            corners => {
                let number = |word: &str| word.trim().parse().ok().filter(|number: &f32| number.abs() <= 1e30);
                match corners.split(',').map(number).collect::<Option<Vec<_>>>().ok_or(REMEDY)?[..] {
                    [x0, y0, x1, y1] if x0 != x1 && y0 != y1 => {
                        Ok(Self::Region(Aabb::around([Vec2::new(x0, y0), Vec2::new(x1, y1)])))
                    }
                    _ => Err(REMEDY),
                }
            }
        }
    }
}

impl Framing {
    /// One region for all the frames of a picture.
    pub(super) fn region(self, reel: &Reel) -> Aabb {
        let everything = || around(reel.shown().iter().flat_map(Shot::figures).map(|figure| figure.bounds));
        let content = match self {
            Self::Region(region) => return region,
            Self::All => everything(),
            Self::Action => action_and_scenery(reel).or_else(everything),
        };
        let content = content.unwrap_or(Aabb::new(Vec2::ZERO, Vec2::ZERO));
        content.grown(if extent(content) > 0.0 { MARGIN * extent(content) } else { 1.0 })
    }
}

/// Of the shapes that move.
pub(super) fn typical_size(shot: &Shot) -> Option<f32> {
    median(shot.rest.figures().iter().filter(|figure| moves(figure)).map(|figure| extent(figure.bounds)))
}

/// Where one moving body was.
struct Trail {
    first: Aabb,
    last: Aabb,
    /// Its figures in all the frames shown.
    shown: Option<Aabb>,
}

fn action_and_scenery(reel: &Reel) -> Option<Aabb> {
    let trails = trails(reel);
    let source = reel.all().iter().find_map(|shot| around(liquid_in(shot)));
    let home = around(trails.values().map(|trail| trail.first).chain(source))?;
    let body_size = median(trails.values().map(|trail| extent(trail.first))).or(source.map(extent)).unwrap_or(1.0);
    let scenery = scenery(reel);
    let level = scenery.iter().copied().fold(home, Aabb::union);

    // A body that ends far from the level has left it for good, and counts only until it does.
    let reach = level.grown((STRETCH * extent(home)).max(ROOMY * body_size));
    let seen = trails.values().filter_map(|trail| {
        if trail.last.overlaps(reach) { trail.shown } else { clip(trail.shown?, level.grown(body_size)) }
    });
    let seen: Vec<Aabb> = seen.collect();
    let liquid = || reel.shown().iter().flat_map(liquid_in);
    if seen.is_empty() && scenery.is_empty() {
        let strays: Vec<Aabb> = trails.values().filter_map(|trail| trail.shown).chain(liquid()).collect();
        return crowd(&strays, body_size).map(|action| at_least(action, TIGHT * body_size));
    }
    // Liquid has no parts to follow, so whatever of it is outside the level is a stray.
    let held = liquid().filter_map(|part| clip(part, level));
    let action = around(crowd(&seen, body_size).into_iter().chain(held)).unwrap_or(home);

    let mut affordable = (STRETCH * extent(action)).max(ROOMY * body_size);
    if scenery.len() > ROOMY as usize && scenery.len() > trails.len() {
        affordable = affordable.max(MAP * median(scenery.iter().map(|&piece| extent(piece))).unwrap_or(0.0));
    }
    Some(with_scenery(action, &scenery, affordable, body_size))
}

fn trails(reel: &Reel) -> BTreeMap<u32, Trail> {
    let mut trails = BTreeMap::new();
    let first_shown = reel.all().len() - reel.shown().len();
    for (index, shot) in reel.all().iter().enumerate() {
        let mut bodies = BTreeMap::new();
        for figure in shot.rest.figures().iter().filter(|figure| moves(figure)) {
            let body = bodies.entry(figure.paint.variant).or_insert(figure.bounds);
            *body = body.union(figure.bounds);
        }
        for (variant, now) in bodies {
            let trail = trails.entry(variant).or_insert(Trail { first: now, last: now, shown: None });
            trail.last = now;
            if index >= first_shown {
                trail.shown = Some(trail.shown.unwrap_or(now).union(now));
            }
        }
    }
    trails
}

fn liquid_in(shot: &Shot) -> impl Iterator<Item = Aabb> {
    shot.rest.figures().iter().filter(|figure| figure.paint.role == Role::Liquid).map(|figure| figure.bounds)
}

fn moves(figure: &Figure) -> bool {
    matches!(figure.paint.role, Role::Dynamic | Role::Kinematic)
}

/// What stays put, at the start and at the end. Joints count where they begin, for the points that things hang from.
fn scenery(reel: &Reel) -> Vec<Aabb> {
    let stays = |figure: &&Figure| matches!(figure.paint.role, Role::Static | Role::Water | Role::Field);
    let placed = |figure: &&Figure| matches!(figure.paint.role, Role::Joint | Role::Sensor | Role::Disabled);
    let (start, end) = (reel.all()[0].figures().filter(placed), reel.last().figures().filter(stays));
    start.chain(end).map(|figure| figure.bounds).collect()
}

/// The box around the bodies, without the few that are far from all the others.
fn crowd(bodies: &[Aabb], body_size: f32) -> Option<Aabb> {
    let all = around(bodies.iter().copied())?;
    if extent(all) <= STRETCH * ROOMY * body_size {
        return Some(all);
    }
    let fringe = (bodies.len() / FRINGE).max(usize::from(bodies.len() > 2));
    let least = |side: fn(&Aabb) -> f32| {
        let mut sides: Vec<f32> = bodies.iter().map(side).collect();
        *sides.select_nth_unstable_by(fringe, f32::total_cmp).1
    };
    let core = Aabb::new([least(|b| b.min.x), least(|b| b.min.y)], [-least(|b| -b.max.x), -least(|b| -b.max.y)]);
    let near = core.grown(extent(core).max(TIGHT * body_size));
    around(bodies.iter().filter_map(|&body| clip(body, near)))
}

/// Takes in the whole level if it fits in `affordable`, and otherwise the parts that are near the action.
fn with_scenery(action: Aabb, scenery: &[Aabb], affordable: f32, body_size: f32) -> Aabb {
    let with = |frame: Aabb, pieces: &mut dyn Iterator<Item = Aabb>| pieces.fold(frame, Aabb::union);
    let level = with(action, &mut scenery.iter().copied());
    if extent(level) <= affordable {
        return if scenery.is_empty() { at_least(action, TIGHT * body_size) } else { level };
    }

    // Floors and seas are too big to show whole, but what stands on them may not be.
    let furnished = with(action, &mut scenery.iter().copied().filter(|&piece| extent(piece) <= affordable));
    let mut frame = if extent(furnished) <= affordable { furnished } else { action };

    // A body in mid-air is shown with what it will land on.
    let nearest_points = scenery.iter().map(|piece| frame.center().max(piece.min).min(piece.max));
    let nearest = nearest_points.min_by(|a, b| a.distance(frame.center()).total_cmp(&b.distance(frame.center())));
    let grounded = nearest.map(|point| frame.union(Aabb::new(point, point)));
    frame = grounded.filter(|&grounded| extent(grounded) <= affordable).unwrap_or(frame);

    let window = at_least(frame.grown(2.0 * MARGIN * extent(frame)), TIGHT * body_size);
    let cropped = with(frame, &mut scenery.iter().filter_map(|&piece| clip(piece, window)));
    // A crop that gains little looks like a mistake.
    if extent(level) <= STRETCH * extent(cropped) { level } else { cropped }
}

fn extent(region: Aabb) -> f32 {
    region.size().x.max(region.size().y)
}

/// Grows a region to `width` across, and half of that from top to bottom.
fn at_least(region: Aabb, width: f32) -> Aabb {
    let half = Vec2::new(width / 2.0, width / 4.0);
    region.union(Aabb::new(region.center() - half, region.center() + half))
}

fn around(boxes: impl Iterator<Item = Aabb>) -> Option<Aabb> {
    boxes.reduce(Aabb::union)
}

fn clip(region: Aabb, window: Aabb) -> Option<Aabb> {
    region.overlaps(window).then(|| Aabb::new(region.min.max(window.min), region.max.min(window.max)))
}

/// Of the lengths that are not zero.
fn median(lengths: impl Iterator<Item = f32>) -> Option<f32> {
    let mut lengths: Vec<f32> = lengths.filter(|&length| length > 0.0).collect();
    let middle = lengths.len().checked_sub(1)? / 2;
    Some(*lengths.select_nth_unstable_by(middle, f32::total_cmp).1)
}
