//! Explosions, and cover from them.

use crate::common::*;
use stun2d::{Body, BodyId, Explosion, Filter, QueryFilter, Shape, Vec2, World};

/// So far that the blast has not fallen off where the bodies are.
const FAR: f32 = 1e5;

fn velocity(world: &World, id: BodyId) -> Vec2 {
    world.body(id).unwrap().velocity()
}

#[test]
fn a_face_takes_the_impulse_for_its_width_less_the_falloff() {
    let mut world = space();
    let id = add(&mut world, unit_box(-20.5, 0.0).awake(false).tag(5));
    let blasts = world.explode(Explosion::new([0.0, 0.0], 50.0, 10.0)).unwrap();
    assert_near!(velocity(&world, id), [-6.0, 0.0], 0.01);
    assert_eq!((blasts.len(), blasts[0].body.tag, blasts[0].impulse), (1, 5, velocity(&world, id)));
    assert!(world.body(id).unwrap().is_awake());
}

#[test]
fn a_wide_body_takes_the_impulse_for_its_width_however_near_it_is() {
    for gap in [0.1, 1.0, 3.0] {
        let mut world = space();
        add(&mut world, Body::dynamic().at([gap + 0.1, 0.0]).shape(Shape::rect(0.2, 4.0)));
        let blasts = world.explode(Explosion::new([0.0, 0.0], FAR, 10.0)).unwrap();
        assert_near!(blasts[0].impulse, [40.0, 0.0], 1.0, "the impulse at {gap} m");
    }
}

#[test]
fn a_disc_takes_the_impulse_for_the_width_that_can_be_seen() {
    let mut world = space();
    add(&mut world, Body::dynamic().at([0.0, 2.6]).shape(Shape::circle(1.0)));
    let blasts = world.explode(Explosion::new([0.0, 0.0], FAR, 10.0)).unwrap();
    // The tangents touch it 12/13 m to each side.
    assert_near!(blasts[0].impulse, [0.0, 240.0 / 13.0], 0.6);
    assert_near!(blasts[0].angular_impulse, 0.0, 0.01);
}

#[test]
fn a_distant_pebble_is_not_missed() {
    let mut world = space();
    let id = add(&mut world, Body::dynamic().at([60.0, 80.0]).shape(Shape::circle(0.05)).mass(1.0));
    world.explode(Explosion::new([0.0, 0.0], FAR, 10.0)).unwrap();
    assert_near!(velocity(&world, id), [0.6, 0.8], 0.01);
}

#[test]
fn a_half_covered_box_takes_half_and_spins() {
    let mut world = space();
    let id = add(&mut world, unit_box(20.5, 0.0));
    add(&mut world, Body::fixed().shape(Shape::segment([10.0, 0.0], [10.0, -5.0])));
    world.explode(Explosion::new([0.0, 0.0], FAR, 2.0)).unwrap();
    assert_near!(velocity(&world, id).x, 1.0, 0.01);
    // 1 N·s, a quarter of a metre above the centre and tilted by 1/80, on an inertia of 1/6.
    assert_near!(world.body(id).unwrap().angular_velocity(), -6.0 * (0.25 + 0.5 / 80.0), 0.01);
}

#[test]
fn bodies_are_cover_but_sensors_and_what_is_outside_the_mask_are_not() {
    let screen = Shape::rect(0.2, 3.0);
    let screens = [screen.clone(), screen.clone().sensor(true), screen.filter(Filter::new().category(2))];
    for (screen, covers) in screens.into_iter().zip([true, false, false]) {
        let mut world = space();
        let front = add(&mut world, Body::dynamic().at([2.0, 0.0]).shape(screen));
        let back = add(&mut world, unit_box(4.0, 0.0));
        world.explode_with(Explosion::new([0.0, 0.0], 9.0, 1.0), QueryFilter::new().mask(1)).unwrap();
        assert_eq!([front, back].map(|id| velocity(&world, id).x > 0.0), [covers, !covers]);
    }
}

#[test]
fn a_grenade_is_no_cover_from_itself() {
    let mut world = space();
    let grenade = add(&mut world, Body::dynamic().shape(Shape::circle(0.1)));
    let id = add(&mut world, unit_box(3.0, 0.0));
    world.explode(Explosion::new([0.0, 0.0], 9.0, 1.0)).unwrap();
    assert!(velocity(&world, grenade) == Vec2::ZERO && velocity(&world, id).x > 0.5);
}

#[test]
fn a_blast_on_the_face_of_a_wall_stays_on_its_side() {
    let mut world = space();
    add(&mut world, Body::fixed().at([0.5, 0.0]).shape(Shape::rect(1.0, 9.0)));
    let [near, behind] = [-3.0, 3.0].map(|x| add(&mut world, unit_box(x, 0.0)));
    world.explode(Explosion::new([0.003, 0.0], 9.0, 1.0)).unwrap();
    assert!(velocity(&world, near).x < -0.5 && velocity(&world, behind) == Vec2::ZERO);
}

#[test]
fn a_refused_explosion_moves_nothing() {
    let mut world = space();
    add(&mut world, unit_box(3.0, 0.0).mass(1e15));
    add(&mut world, unit_box(-3.0, 0.0));
    let before = world.state_hash();
    for (radius, impulse, place) in [(0.0, 1.0, "radius"), (9.0, f32::NAN, "impulse"), (9.0, 1e20, "impulse")] {
        let error = world.explode(Explosion::new([0.0, 0.0], radius, impulse)).unwrap_err();
        assert!(error.to_string().starts_with(place), "{error}");
    }
    assert_eq!(world.state_hash(), before);
}

/// What a unit box takes, 3 m out from the point where a ray hits a slope, and what one takes 3 m behind that point.
fn rocket(slope: &Shape, x: f32) -> [f32; 2] {
    let mut world = space();
    add(&mut world, Body::fixed().shape(slope.clone()));
    let hit = world.cast_ray([x, 9.0], [x, -9.0], QueryFilter::new()).unwrap().unwrap();
    let boxes = [3.0, -3.0].map(|out| {
        let at = hit.point + hit.normal * out;
        add(&mut world, unit_box(at.x, at.y).angle(0.2f32.atan()))
    });
    world.explode(Explosion::new(hit.point, FAR, 1.0)).unwrap();
    boxes.map(|id| velocity(&world, id).length())
}

#[test]
fn a_blast_at_the_hit_of_a_ray_goes_off_in_front_of_any_kind_of_slope() {
    let line = [[10.0, 3.0], [0.0, 1.0], [-10.0, -1.0]];
    let strip = |thickness: f32| Shape::polygon([line[0], line[2], [-10.0, -1.0 - thickness], [10.0, 3.0 - thickness]]);
    let slopes = [
        (strip(1.0), 0.0),
        (strip(0.008), 0.0),
        (Shape::chain(line.into_iter().rev()).one_sided(true), 0.0),
        (Shape::chain(line), 1.0),
        (Shape::segment(line[0], line[2]), 1.0),
    ];
    for (slope, behind) in slopes {
        for x in (-40..=40).map(|x| 0.1 * x as f32) {
            assert_near!(Vec2::from(rocket(&slope, x)), [1.0, behind], 0.02, "at {x} on {slope:?}");
        }
    }
}

#[test]
fn a_blast_on_the_face_of_a_body_pushes_it_from_either_side_of_the_face() {
    for thickness in [1.0, 0.008] {
        for depth in [-0.01, -1e-4, -1e-6, 0.0, 1e-6, 1e-4, 0.002] {
            let mut world = space();
            let id = add(
                &mut world,
                Body::dynamic().at([0.5 * thickness, 0.0]).mass(1.0).shape(Shape::rect(thickness, 1.0)),
            );
            world.explode(Explosion::new([depth, 0.0], FAR, 10.0)).unwrap();
            assert_near!(velocity(&world, id), [10.0, 0.0], 0.5, "{depth} m into {thickness} m");
        }
    }
}
