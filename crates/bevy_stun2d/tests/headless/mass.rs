//! The mass of child colliders.

use crate::common::*;

/// A square of 1 m, at `x` on a body.
fn part(body: Entity, x: f32) -> impl Bundle {
    (ChildOf(body), Collider::rectangle(1.0, 1.0), at(x, 0.0))
}

#[track_caller]
fn expect_mass(game: &mut Game, body: Entity, mass: f32, center: f32) {
    game.steps(1);
    near(game.body(body).mass(), mass, 1e-4);
    near_point(game.body(body).local_center(), [center, 0.0], 1e-4);
}

#[test]
fn a_childs_mass_adds_to_its_body_through_every_edit() {
    let mut game = Game::weightless();
    let body = game.spawn(block(0.0, 0.0));
    let head = game.spawn((part(body, 2.0), Mass(3.0), ColliderDensity(9.0)));
    expect_mass(&mut game, body, 4.0, 1.5);
    near(game.body(body).inertia(), 4.0 / 6.0 + 1.5 * 1.5 + 3.0 * 0.5 * 0.5, 1e-4);
    game.get_mut::<Transform>(head).scale = Vec3::splat(2.0);
    expect_mass(&mut game, body, 4.0, 1.5);
    game.entity(body).insert(Mass(5.0));
    expect_mass(&mut game, body, 8.0, 0.75);
    let tail = game.spawn(part(body, -2.0));
    expect_mass(&mut game, body, 8.0, (6.0 - 5.0) / 8.0);
    game.entity(tail).despawn();
    game.entity(head).insert(Sensor);
    expect_mass(&mut game, body, 5.0, 0.0);
    game.entity(head).remove::<Sensor>();
    game.entity(body).remove::<Mass>();
    expect_mass(&mut game, body, 4.0, 1.5);
    game.entity(head).remove::<Mass>();
    expect_mass(&mut game, body, 37.0, 72.0 / 37.0);
}

#[test]
fn a_cut_shares_out_the_masses_of_a_body_and_its_child() {
    let mut game = Game::weightless();
    game.listen::<Split>();
    let body = game.spawn((block(0.0, 0.0), Mass(5.0)));
    game.spawn((part(body, 1.0), Mass(4.0)));
    game.commands(|commands| commands.slice(vec2(1.25, -5.0), vec2(1.25, 5.0)));
    game.steps(2);
    let mut masses: Vec<_> = game.heard::<Split>()[0].pieces.iter().map(|&piece| game.body(piece).mass()).collect();
    masses.sort_by(f32::total_cmp);
    near(masses[0], 1.0, 1e-3);
    near(masses[1], 8.0, 1e-3);
}

#[test]
fn what_a_child_cannot_have_is_logged() {
    let mut game = Game::weightless();
    let body = game.spawn(block(0.0, 0.0));
    let head = game.spawn((part(body, 2.0), Mass(3.0)));
    game.steps(1);
    game.entity(head).insert(Mass(f32::NAN));
    expect_mass(&mut game, body, 4.0, 1.5);
    expect_error(&["Mass", "finite"]);
    game.spawn((ChildOf(body), Collider::segment([0.0, 0.0], [1.0, 0.0]), Mass(1.0)));
    expect_mass(&mut game, body, 4.0, 1.5);
    expect_error(&["Mass", "no area"]);
    game.entity(head).insert(AngularInertia(1.0));
    game.steps(2);
    expect_error(&["AngularInertia", "child collider"]);
}

#[test]
fn the_mass_of_a_child_of_many_parts_is_spread_over_them_by_area() {
    let mut game = Game::weightless();
    let body = game.spawn(RigidBody::Dynamic);
    let disc = |x: f32, radius| Geometry::Circle { center: [x, 0.0].into(), radius };
    game.spawn((ChildOf(body), Collider::compound([disc(0.0, 1.0), disc(5.0, 2.0)]), Mass(5.0)));
    game.spawn((ChildOf(body), Collider::compound((0..100).map(|x| disc(x as f32 - 49.5, 0.1))), Mass(15.0)));
    expect_mass(&mut game, body, 20.0, 4.0 * 5.0 / 20.0);
}
