//! Rays, casts, overlaps, nearest points and the contacts of a body.

mod pairs;
mod prediction;
mod reference;

use crate::common::*;
use fastrand::Rng;
use reference::{Figure, random_shape, spread};
use stun2d::{Aabb, Body, BodyType, CastHit, Collider, Filter, QueryFilter, Shape, Transform, Vec2, World};

const ALL: QueryFilter = QueryFilter::new();
/// Metres by which the engine, in single precision, may differ from the reference.
const PRECISION: f32 = 1e-4;

fn at(x: f32, y: f32) -> Transform {
    Transform::new([x, y], 0.0)
}

fn with_shape(shape: Shape) -> World {
    let mut world = space();
    add(&mut world, Body::fixed().shape(shape));
    world
}

fn hits(world: &World, from: [f32; 2], to: [f32; 2], filter: QueryFilter) -> Vec<CastHit> {
    let mut hits = Vec::new();
    world.cast_ray_all(from, to, filter, &mut hits).unwrap();
    hits
}

fn tags(hits: &[CastHit]) -> Vec<u64> {
    hits.iter().map(|hit| hit.collider.body.tag).collect()
}

/// Every kind of shape on every type of body, after some steps and edits, and a filter with the figures that it sees.
fn random_level(rng: &mut Rng) -> (World, QueryFilter<'static>, Vec<(Collider, Figure)>) {
    let mut world = space();
    let mut ids = Vec::new();
    for _ in 0..60 {
        let mut body = rng.choice([Body::fixed(), Body::kinematic(), Body::dynamic()]).unwrap();
        for _ in 0..rng.usize(1..3) {
            let shape = random_shape(rng).offset(spread(rng, 1.0)).angle(6.0 * rng.f32());
            body = body.shape(shape.sensor(rng.u8(..5) == 0).filter(Filter::new().category(1 << rng.u8(..3))));
        }
        ids.push(add(&mut world, body.at(spread(rng, 20.0)).angle(6.0 * rng.f32()).velocity(spread(rng, 3.0))));
    }
    run(&mut world, rng.usize(..3));
    world.remove_body(ids[0]).unwrap();
    world.body_mut(ids[1]).unwrap().set_enabled(false);
    world.body_mut(ids[2]).unwrap().set_transform(spread(rng, 20.0), 1.0).unwrap();

    let (mask, sensors, without) = (rng.choice([u64::MAX, 3, 6]).unwrap(), rng.bool(), ids[3]);
    let types = &[BodyType::Static, BodyType::Dynamic, BodyType::Kinematic][rng.usize(..2)..rng.usize(2..4)];
    let filter = ALL.mask(mask).sensors(sensors).without(without).body_types(types);
    let bodies =
        world.bodies().filter(|body| body.is_enabled() && body.id() != without && types.contains(&body.body_type()));
    let shapes = bodies.flat_map(|body| body.shapes());
    let seen = shapes.filter(|shape| shape.filter().category & mask != 0 && (sensors || !shape.is_sensor()));
    let figures = seen.map(|shape| (shape.id(), Figure::new(&shape.geometry(), shape.body().transform())));

    let mut colliders = Vec::new();
    world.overlap_aabb(Aabb::new([-1e3; 2], [1e3; 2]), ALL.sensors(true), &mut colliders).unwrap();
    let collider = |id| *colliders.iter().find(|collider| collider.shape.id == id).unwrap();
    let figures = figures.map(|(id, figure)| (collider(id), figure)).collect();
    (world, filter, figures)
}

fn for_random_levels(queries: usize, mut check: impl FnMut(&mut Rng, &World, QueryFilter, &[(Collider, Figure)])) {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let (world, filter, figures) = random_level(&mut rng);
        (0..queries).for_each(|_| check(&mut rng, &world, filter, &figures));
    }
}

/// Checks the hits of `probe`, which is where it starts, against every figure; and gives their number.
fn check_cast(hits: &[CastHit], probe: &Figure, travel: Vec2, figures: &[(Collider, Figure)]) -> usize {
    assert!(hits.is_sorted_by_key(|hit| hit.fraction));
    assert!(hits.iter().all(|hit| figures.iter().any(|(collider, _)| *collider == hit.collider)));
    for (collider, figure) in figures {
        let mut own = hits.iter().filter(|hit| hit.collider == *collider);
        let (hit, expected) = (own.next(), figure.first_touch(probe, travel));
        assert_eq!((own.count(), hit.is_some()), (0, expected.is_some()), "{hit:?} on {figure:?}");
        let (Some(hit), Some(fraction)) = (hit, expected) else { continue };
        assert_near!(hit.distance, fraction * travel.length(), 20.0 * PRECISION);
        assert!(figure.gap(&Figure::point(hit.point)) < PRECISION, "{hit:?}");
        assert!(probe.moved(travel * hit.fraction).gap(&Figure::point(hit.point)) < PRECISION, "{hit:?}");
        if fraction == 0.0 {
            assert_eq!(hit.normal, Vec2::ZERO);
        } else {
            // Only along a true normal does the gap open as fast as the probe moves.
            assert_near!(figure.gap(&probe.moved(travel * hit.fraction + hit.normal * 1e-3)), 1e-3, 0.2 * PRECISION);
        }
    }
    hits.len()
}

#[test]
fn rays_agree_with_brute_force() {
    let (mut found, mut count) = (Vec::new(), 0);
    for_random_levels(60, |rng, world, filter, figures| {
        let (from, to) = (spread(rng, 22.0), spread(rng, 22.0));
        world.cast_ray_all(from, to, filter, &mut found).unwrap();
        count += check_cast(&found, &Figure::point(from), to - from, figures);
        assert_eq!(world.cast_ray(from, to, filter), Ok(found.first().copied()));
        assert_eq!(world.cast_ray_any(from, to, filter), Ok(!found.is_empty()));
    });
    assert!(count > 500, "only {count} hits");
}

#[test]
fn shape_casts_agree_with_brute_force() {
    let (mut found, mut count) = (Vec::new(), 0);
    for_random_levels(15, |rng, world, filter, figures| {
        let (shape, to) = (random_shape(rng), spread(rng, 22.0));
        let (probe, from) = (world.probe(&shape).unwrap(), Transform::new(spread(rng, 22.0), 6.0 * rng.f32()));
        world.cast_shape_all(&probe, from, to, filter, &mut found).unwrap();
        count += check_cast(&found, &Figure::of(shape, from), to - from.position, figures);
        let first = world.cast_shape(&probe, from, to, filter).unwrap();
        let place = |hit: &CastHit| (hit.collider, hit.fraction);
        assert_eq!(first.as_ref().map(place), found.first().map(place));
    });
    assert!(count > 200, "only {count} hits");
}

#[test]
fn overlaps_agree_with_brute_force() {
    let (mut found, mut counts) = (Vec::new(), [0; 3]);
    for_random_levels(60, |rng, world, filter, figures| {
        let mut check = |kind: usize, found: &[Collider], probe: Figure| {
            let inside = figures.iter().filter(|(_, figure)| figure.gap(&probe) <= 0.0);
            let mut expected = Vec::from_iter(inside.map(|(collider, _)| *collider));
            expected.sort_by_key(|collider| collider.shape.id);
            assert_eq!(found, expected, "{probe:?}");
            counts[kind] += found.len();
        };
        let (point, size) = (spread(rng, 20.0), Vec2::new(0.1 + 6.0 * rng.f32(), 0.1 + 6.0 * rng.f32()));
        world.overlap_point(point, filter, &mut found).unwrap();
        check(0, &found, Figure::point(point));
        world.overlap_aabb(Aabb::new(point - size * 0.5, point + size * 0.5), filter, &mut found).unwrap();
        check(1, &found, Figure::of(Shape::rect(size.x, size.y), Transform::new(point, 0.0)));
        let (shape, pose) = (random_shape(rng), Transform::new(point, 6.0 * rng.f32()));
        world.overlap_shape(&world.probe(&shape).unwrap(), pose, filter, &mut found).unwrap();
        check(2, &found, Figure::of(shape, pose));
    });
    assert!(counts.iter().all(|&count| count > 20), "only {counts:?} overlaps");
}

#[test]
fn nearest_points_agree_with_brute_force() {
    for_random_levels(60, |rng, world, filter, figures| {
        let (point, within) = (spread(rng, 25.0), rng.choice([1.0, f32::INFINITY]).unwrap());
        let gaps = figures.iter().map(|(collider, figure)| (figure.gap(&Figure::point(point)), collider));
        let least = gaps.min_by_key(|(gap, collider)| (gap.to_bits(), collider.shape.id));
        let (nearest, least) = (world.nearest_point(point, within, filter).unwrap(), least.filter(|x| x.0 <= within));
        assert_eq!(nearest.map(|nearest| nearest.collider), least.map(|(_, collider)| *collider));
        if let (Some(nearest), Some((gap, collider))) = (nearest, least) {
            assert_near!(nearest.distance, gap, PRECISION);
            assert_near!(nearest.point + nearest.normal * gap, point, PRECISION);
            let (_, figure) = figures.iter().find(|(other, _)| other == collider).unwrap();
            assert!(figure.gap(&Figure::point(nearest.point)) < PRECISION);
        }
    });
}

/// A slab with teeth on top, from y = 0 to 1, so that inner edges end at many of its corners.
fn comb() -> Shape {
    let top = (-4..=4).rev().map(|x| [x as f32, if x % 2 == 0 { 0.0 } else { 1.0 }]);
    Shape::polygon([[-4.0, -2.0], [0.0, -1.0], [4.0, -2.0]].into_iter().chain(top))
}

#[test]
fn a_ray_through_a_corner_never_shows_an_inner_edge() {
    let world = with_shape(comb());
    for corner in -3..=3 {
        let corner = Vec2::new(corner as f32, if corner % 2 == 0 { 0.0 } else { 1.0 });
        for lean in -7..=7 {
            let back = Vec2::new(0.25 * lean as f32, 2.0);
            let found = hits(&world, (corner + back).into(), (corner - back * 2.0).into(), ALL);
            assert_eq!(found.len(), 1);
            assert_near!(found[0].point, corner, 1e-5);
            // Every face of the top slopes at 45°.
            assert!(found[0].normal.y > 0.7, "{:?}", found[0]);
        }
    }
}

#[test]
fn a_ray_that_starts_anywhere_inside_a_concave_shape_hits_it_once_at_distance_zero() {
    let world = with_shape(comb());
    for (x, y) in (-39..40).flat_map(|x| (1..10).map(move |y| (0.1 * x as f32, -0.1 * y as f32))) {
        for to in [[9.0, y], [x, 9.0], [-9.0, -3.0], [x, y]] {
            let found = hits(&world, [x, y], to, ALL);
            assert_eq!(Vec::from_iter(found.iter().map(|hit| (hit.distance, hit.normal))), [(0.0, Vec2::ZERO)]);
        }
    }
}

#[test]
fn a_box_cast_onto_a_join_finds_the_flat_floor() {
    for one_sided in [false, true] {
        let world = with_shape(Shape::chain((-5..=5).map(|x| [x as f32, 0.0])).one_sided(one_sided));
        let probe = world.probe(&Shape::rect(1.0, 1.0)).unwrap();
        for side in [-1.0, 1.0] {
            // Its leading corner comes down exactly on the join at the origin.
            let hit = world.cast_shape(&probe, at(side * 2.5, 1.5), [side * -1.5, -0.5], ALL).unwrap().unwrap();
            assert_near!(hit.fraction, 0.5, 1e-6);
            assert_near!(hit.normal, Vec2::Y, 1e-5);
        }
    }
}

#[test]
fn a_one_sided_chain_is_hit_only_from_its_open_side() {
    let world = with_shape(Shape::chain([[-4.0, 4.0], [0.0, 0.0], [4.0, 4.0], [8.0, 0.0]]).one_sided(true));
    assert_near!(hits(&world, [1.0, 5.0], [1.0, -5.0], ALL)[0].point, [1.0, 1.0], 1e-6);
    assert_eq!(hits(&world, [1.0, -5.0], [1.0, 5.0], ALL), []);
    let ball = world.probe(&Shape::circle(0.5)).unwrap();
    let cast = |from, to: [f32; 2]| world.cast_shape(&ball, from, to, ALL).unwrap();
    assert_near!(cast(at(0.0, 5.0), [0.0, -5.0]).unwrap().distance, 5.0 - 0.5_f32.sqrt(), 1e-5);
    assert_near!(cast(at(4.0, 9.0), [4.0, 0.0]).unwrap().normal, Vec2::Y, 1e-5);
    for (from, to) in [(at(1.0, -5.0), [1.0, 5.0]), (at(0.0, -5.0), [0.0, 5.0]), (at(-5.0, -0.2), [3.0, -0.2])] {
        assert_eq!(cast(from, to), None, "from {from:?}");
    }
}

#[test]
fn equal_hits_come_in_the_order_of_their_ids_whatever_the_trees_history() {
    let mut world = space();
    let types = [Body::kinematic(), Body::fixed()].into_iter().cycle();
    let ids =
        Vec::from_iter(types.zip(0..40).map(|(body, tag)| add(&mut world, body.tag(tag).shape(Shape::rect(2.0, 2.0)))));
    let mut rng = Rng::with_seed(1);
    for _ in 0..20 {
        let mut body = world.body_mut(ids[rng.usize(..40)]).unwrap();
        body.set_position(spread(&mut rng, 50.0)).unwrap();
        body.set_position([0.0, 0.0]).unwrap();
        run(&mut world, rng.usize(..2));
        for from in [-4.0, -4e6] {
            assert_eq!(tags(&hits(&world, [from, 0.5], [4.0, 0.5], ALL)), Vec::from_iter(0..40));
            assert_eq!(world.cast_ray([from, 0.5], [4.0, 0.5], ALL).unwrap().unwrap().collider.body.tag, 0);
            assert_eq!(world.nearest_point([from, 0.5], f32::INFINITY, ALL).unwrap().unwrap().collider.body.tag, 0);
        }
    }
}

#[test]
fn a_filter_picks_sensors_alone_or_asks_a_predicate() {
    let mut world = space();
    for tag in 0..4 {
        add(&mut world, Body::fixed().at([2.0 * tag as f32, 0.0]).tag(tag).shape(Shape::circle(0.5).sensor(tag == 2)));
    }
    let seen = |filter| tags(&hits(&world, [-2.0, 0.0], [9.0, 0.0], filter));
    assert_eq!(seen(ALL), [0, 1, 3]);
    assert_eq!(seen(ALL.sensors(true).solids(false)), [2]);
    assert_eq!(seen(ALL.matching(&|collider| collider.body.tag % 2 == 1)), [1, 3]);
}

#[test]
fn bad_arguments_are_named_and_leave_the_results_alone() {
    let (world, nan) = (grounded(), f32::NAN);
    let (probe, mut found) = (world.probe(&Shape::circle(1.0)).unwrap(), Vec::new());
    world.overlap_point([0.0, -0.5], ALL, &mut found).unwrap();
    let errors = [
        ("from", world.cast_ray([nan, 0.0], [0.0, 0.0], ALL).err()),
        ("to", world.cast_ray_any([0.0, 0.0], [0.0, f32::INFINITY], ALL).err()),
        ("from.angle", world.cast_shape(&probe, Transform::new([0.0, 0.0], nan), [1.0, 1.0], ALL).err()),
        ("pose.position", world.overlap_shape(&probe, at(nan, 0.0), ALL, &mut found).err()),
        ("point", world.overlap_point([nan, nan], ALL, &mut found).err()),
        ("max", world.overlap_aabb(Aabb::new([1.0, 1.0], [0.0, 2.0]), ALL, &mut found).err()),
        ("within", world.nearest_point([0.0, 0.0], -1.0, ALL).err()),
        ("radius", world.probe(&Shape::circle(-1.0)).err()),
    ];
    for (place, error) in errors {
        assert!(error.as_ref().is_some_and(|error| error.to_string().starts_with(&format!("{place} is"))), "{error:?}");
    }
    assert_eq!(found.len(), 1);
}

#[test]
fn the_contacts_of_a_crate_on_a_slope_carry_its_weight() {
    let mut world = World::new([3.0, -G]);
    let floor = add(&mut world, ground());
    let cargo = add(&mut world, unit_box(0.0, 0.5));
    for (steps, awake) in [(25, true), (100, false)] {
        run(&mut world, steps);
        assert_eq!(world.body(cargo).unwrap().is_awake(), awake);
        for (body, other, sign) in [(cargo, floor, -1.0), (floor, cargo, 1.0)] {
            let mut contacts = Vec::from_iter(world.body(body).unwrap().contacts());
            contacts.sort_by(|a, b| a.point.x.total_cmp(&b.point.x));
            assert_eq!(contacts.len(), 2);
            // The pull of 3 N, half a metre up, moves 1.5 N of the weight from one corner to the other.
            for (contact, (x, force)) in contacts.iter().zip([(-0.5, 3.5), (0.5, 6.5)]) {
                assert_eq!((contact.own.body.id, contact.other.body.id), (body, other));
                assert_near!(contact.point, [x, 0.0], 0.01);
                assert_near!(contact.normal, [0.0, sign], 1e-3);
                assert_near!(contact.impulse / DT, force, 0.1);
            }
            assert_near!(contacts[0].friction_force + contacts[1].friction_force, [3.0 * sign, 0.0], 0.1);
        }
    }
    world.body_mut(cargo).unwrap().set_position([0.0, 3.0]).unwrap();
    assert_eq!([cargo, floor].map(|body| world.body(body).unwrap().contacts().count()), [0, 0]);
}

#[test]
fn a_body_that_is_only_near_has_no_contacts() {
    let mut world = space();
    add(&mut world, ground());
    let hovering = add(&mut world, unit_box(0.0, 0.515));
    run(&mut world, 2);
    assert_eq!((world.counts().contacts, world.body(hovering).unwrap().contacts().count()), (1, 0));
}

#[test]
fn queries_allocate_nothing() {
    let (world, filter, _) = random_level(&mut Rng::with_seed(1));
    let (probe, mut hits, mut found) =
        (world.probe(&comb()).unwrap(), Vec::with_capacity(999), Vec::with_capacity(999));
    let allocations = allocation_counter::measure(|| {
        world.cast_ray_all([-20.0, -20.0], [20.0, 20.0], filter, &mut hits).unwrap();
        world.cast_shape_all(&probe, at(-20.0, -20.0), [20.0, 20.0], filter, &mut hits).unwrap();
        world.overlap_aabb(Aabb::new([-20.0; 2], [20.0; 2]), filter, &mut found).unwrap();
        assert!(world.nearest_point([0.0, 0.0], f32::INFINITY, filter).unwrap().is_some());
    });
    assert_eq!(allocations.count_total, 0);
    assert!(!hits.is_empty() && !found.is_empty());
}
