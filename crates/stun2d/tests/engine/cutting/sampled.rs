//! Random fills and carves of terrain, compared with a model that only tests points against discs and boxes.

use super::random::{between, vector};
use crate::common::*;
use fastrand::Rng;
use stun2d::{Aabb, Body, BodyId, Outline, QueryFilter, Rotation, Shape, Vec2, World};

/// Points that are this near to the edge of an edit are not compared. It covers the polygons of curves, and crumbs.
const MARGIN: f32 = 0.015;

/// A disc, or a turned box.
#[derive(Clone, Copy)]
struct Brush {
    center: Vec2,
    half: Vec2,
    angle: Option<f32>,
    /// The tag of what it adds, or `None` if it carves.
    tag: Option<u64>,
}

impl Brush {
    const LAND: Self = Self { center: Vec2::ZERO, half: Vec2::new(8.0, 3.0), angle: Some(0.0), tag: Some(0) };

    fn random(rng: &mut Rng) -> Self {
        let center = Vec2::new(between(rng, -7.0, 7.0), between(rng, -1.0, 4.0));
        let half = Vec2::new(between(rng, 0.2, 1.2), between(rng, 0.2, 1.2));
        let tag = rng.bool().then(|| rng.u64(0..2));
        if rng.u32(0..4) == 0 {
            // These boxes share edges and corners.
            let center = Vec2::new(center.x.round(), center.y.round());
            return Self { center, half: Vec2::new(1.0, 0.5), angle: Some(0.0), tag };
        }
        Self { center, half, angle: rng.bool().then(|| between(rng, 0.0, 3.0)), tag }
    }

    fn shape(self) -> Shape {
        let rect = |angle| Shape::rect(2.0 * self.half.x, 2.0 * self.half.y).angle(angle);
        self.angle.map_or(Shape::circle(self.half.x), rect).offset(self.center).tag(self.tag.unwrap_or(0))
    }

    /// Negative inside.
    fn distance(self, point: Vec2) -> f32 {
        let Some(angle) = self.angle else { return point.distance(self.center) - self.half.x };
        let local = Rotation::new(-angle) * (point - self.center);
        (local.x.abs() - self.half.x).max(local.y.abs() - self.half.y)
    }
}

/// The tag of the material at a point, if the point is clear of every edge.
fn expected(brushes: &[Brush], point: Vec2) -> Option<Option<u64>> {
    let covering = brushes.iter().filter(|brush| brush.distance(point) < 0.0);
    let tag = covering.fold(None, |old, brush| brush.tag.map(|new| old.unwrap_or(new)));
    brushes.iter().all(|brush| brush.distance(point).abs() > MARGIN).then_some(tag)
}

fn tags_at(world: &World, point: Vec2) -> Vec<u64> {
    let mut found = Vec::new();
    world.overlap_point(point, QueryFilter::new(), &mut found).unwrap();
    found.iter().map(|collider| collider.shape.tag).collect()
}

/// Makes an edit, checks that it changes only the box that it reports, and returns the pieces that fall.
fn edit(world: &mut World, land: BodyId, rng: &mut Rng, brush: Brush) -> Vec<BodyId> {
    let samples: Vec<Vec2> = (0..20).map(|_| brush.center + vector(rng, 2.0)).collect();
    let before: Vec<_> = samples.iter().map(|&point| tags_at(world, point)).collect();
    let (changed, pieces) = match brush.tag {
        Some(_) => world.fill(land, &brush.shape()).map(|it| (it.changed, it.pieces)).unwrap(),
        None => {
            let carving = world.carve(&brush.shape()).unwrap().pop();
            carving.map_or((Aabb::EMPTY, Vec::new()), |it| (it.changed, it.pieces))
        }
    };
    for (point, before) in samples.into_iter().zip(before).filter(|(point, _)| !changed.contains_point(*point)) {
        assert_eq!(tags_at(world, point), before, "at {point}");
    }
    pieces.into_iter().map(|piece| piece.body).collect()
}

#[test]
fn fills_and_carves_agree_with_sampled_points() -> stun2d::Result {
    for seed in 0..30 {
        let (mut world, mut rng, mut brushes) = (space(), Rng::with_seed(seed), vec![Brush::LAND]);
        let land = add(&mut world, Body::fixed().shape(Brush::LAND.shape()).cuttable(true).anchors([[0.0, -2.9]]));
        for _ in 0..80 {
            // An edit that lets something fall is taken back, since the model knows nothing of connections.
            let (brush, saved) = (Brush::random(&mut rng), world.clone());
            if edit(&mut world, land, &mut rng, brush).is_empty() {
                brushes.push(brush);
            } else {
                world = saved;
            }
        }
        assert_eq!(world.validate(), Ok(()));
        let (body, chunk) = (world.body(land)?, Aabb::new([-3.3, 0.1], [2.7, 3.4]));
        let (outlines, in_chunk) = (body.outlines(), body.outlines_in(chunk)?);
        assert_near!(outlines.iter().map(Outline::area).sum::<f32>(), body.area(), 0.05, "seed {seed}");
        for _ in 0..1500 {
            let point = Vec2::new(between(&mut rng, -9.0, 9.0), between(&mut rng, -3.5, 5.5));
            let Some(tag) = expected(&brushes, point) else { continue };
            let mut tags = tags_at(&world, point);
            // A point on a seam is in two shapes.
            tags.dedup();
            assert_eq!(tags, Vec::from_iter(tag), "seed {seed}, at {point}");
            let covers = |outlines: &[Outline]| outlines.iter().any(|outline| outline.contains(point));
            assert_eq!(covers(&outlines), tag.is_some(), "seed {seed}, at {point}");
            assert_eq!(covers(&in_chunk), tag.is_some() && chunk.contains_point(point), "seed {seed}, at {point}");
        }
        // A seam would be an edge with material on its outer side too. An outline may be 2.5 mm from the surface.
        for ring in outlines.iter().flat_map(|it| it.holes().iter().map(Vec::as_slice).chain([it.points()])) {
            for (&start, &end) in ring.iter().zip(&ring[1..]).filter(|(start, end)| start.distance(**end) > 0.05) {
                let beyond = |gap: f32| start.lerp(end, 0.5) + (start - end).perp().normalize_or_zero() * gap;
                let is_open = [0.001, 0.002, 0.003].into_iter().any(|gap| tags_at(&world, beyond(gap)).is_empty());
                assert!(is_open, "seed {seed}, a seam from {start} to {end}");
            }
        }
    }
    Ok(())
}

#[test]
fn the_search_around_a_cut_lets_fall_what_a_search_of_the_whole_land_does() -> stun2d::Result {
    let mut fallen = 0;
    for seed in 0..12 {
        let (mut world, mut rng) = (space(), Rng::with_seed(seed));
        let tiles = (0..96).map(|tile| [(tile % 16) as f32 - 7.5, (tile / 16) as f32 - 2.5]);
        let land = Body::fixed().shapes(tiles.map(|at| Shape::rect(1.0, 1.0).offset(at))).cuttable(true);
        let anchors = [Vec2::new(-7.9, -2.9), vector(&mut rng, 3.0), vector(&mut rng, 3.0)];
        let land = add(&mut world, land.anchors(anchors));
        for round in 0..150 {
            let brush = Brush { tag: (round % 5 == 0).then_some(1), ..Brush::random(&mut rng) };
            let path = [0; 3].map(|_| brush.center + vector(&mut rng, 2.0));
            // Setting the anchors makes the next cut visit the whole land.
            let mut whole = world.clone();
            whole.body_mut(land)?.set_anchors(&anchors)?;
            let [local, global] = [&mut world, &mut whole].map(|world| {
                match round % 5 {
                    0 => drop(world.fill(land, &brush.shape()).unwrap()),
                    1 => drop(world.slice_path(path[..2 + round % 2].iter().copied()).unwrap()),
                    _ => drop(world.carve(&brush.shape()).unwrap()),
                }
                world.bodies().map(|body| body.mass()).sum::<f32>()
            });
            assert_near!(local, global, 0.01, "seed {seed}, round {round}");
            let pieces: Vec<_> = world.bodies().map(|body| body.id()).filter(|&id| id != land).collect();
            fallen += pieces.len();
            pieces.into_iter().try_for_each(|piece| world.remove_body(piece))?;
        }
        assert_eq!(world.validate(), Ok(()));
    }
    assert!(fallen > 200, "{fallen}");
    Ok(())
}
