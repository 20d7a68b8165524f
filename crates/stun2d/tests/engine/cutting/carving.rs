//! Carving bodies and terrain.

use crate::common::*;
use stun2d::{Body, BodyId, BodyRef, Event, Filter, Joint, JointId, Removal, Shape, World};

fn terrain(world: &mut World) -> BodyId {
    add(world, Body::fixed().at([0.0, -5.0]).shape(Shape::rect(80.0, 10.0)).cuttable(true))
}

fn carve_disc(world: &mut World, x: f32, y: f32, radius: f32) -> Vec<stun2d::Carving> {
    let carvings = world.carve(&Shape::circle(radius).offset([x, y])).unwrap();
    assert_eq!(world.validate(), Ok(()));
    carvings
}

#[test]
fn a_sleeper_falls_into_the_hole_that_is_dug_under_it() {
    let mut world = earth();
    let (hill, cargo) = (terrain(&mut world), add(&mut world, unit_box(0.0, 0.5).cuttable(false)));
    run(&mut world, 90);
    assert!(!world.body(cargo).unwrap().is_awake());
    let carvings = world.carve(&Shape::rect(2.0, 6.0)).unwrap();
    assert_eq!((carvings.len(), carvings[0].body.id, carvings[0].area), (1, hill, 6.0));
    run(&mut world, 120);
    assert_near!(world.body(cargo).unwrap().position(), [0.0, -2.5], 0.02);
}

#[test]
fn a_body_left_in_one_part_keeps_its_ids_and_loses_its_share_of_an_overridden_mass() {
    let mut world = space();
    let id = add(&mut world, Body::dynamic().shape(Shape::rect(4.0, 1.0)).mass(40.0).angular_velocity(1.0));
    let shape = world.body(id).unwrap().shapes().next().unwrap().id();
    world.carve(&Shape::rect(2.0, 2.0).offset([2.0, 0.0])).unwrap();
    let body = world.shape(shape).unwrap().body();
    assert_eq!(body.id(), id);
    assert_near!(body.mass(), 30.0, 1e-4);
    assert_near!(body.velocity(), [0.0, -0.5], 1e-5);
}

#[test]
fn a_body_falls_apart_or_goes_and_crumbs_are_reported() {
    let mut world = space();
    add(&mut world, Body::dynamic().shape(Shape::rect(4.0, 1.0)).tag(3));
    let pieces = world.carve(&Shape::rect(1.0, 2.0)).unwrap().remove(0).pieces;
    assert!(pieces.iter().map(|piece| world.body(piece.body).unwrap().mass()).eq([1.5, 1.5]));
    let last = world.carve(&Shape::rect(1.998, 2.0).offset([1.0, 0.0])).unwrap().remove(0);
    assert_near!(last.area, 1.5, 1e-5);
    assert_near!(last.crumbs[0].area(), 0.001, 1e-5);
    let events = run(&mut world, 1);
    assert!(matches!(events[2..], [Event::Removed { body, reason: Removal::CarvedAway, .. }] if body.tag == 3));
}

#[test]
fn terrain_splits_only_when_the_last_bridge_goes() {
    let mut world = space();
    let hill = terrain(&mut world);
    // These divide the terrain into many shapes, so that the way round is a long one.
    (0..30).for_each(|hole| drop(carve_disc(&mut world, 2.5 * hole as f32 - 36.0, -8.0, 0.8)));
    assert!(world.body(hill).unwrap().shapes().count() > 8);
    for step in 0..=40 {
        assert!(carve_disc(&mut world, step as f32 - 20.0, -3.0, 0.8)[0].pieces.is_empty());
    }
    assert!(carve_disc(&mut world, -20.0, -1.0, 1.6)[0].pieces.is_empty());
    assert_eq!(carve_disc(&mut world, 20.0, -1.0, 1.6)[0].pieces.len(), 2);
    assert!(world.body(hill).is_err());
}

#[test]
fn platforms_that_were_apart_already_stay_one_body() {
    let mut world = space();
    let ledges = [-2.0, 2.0].map(|x| Shape::rect(3.0, 1.0).offset([x, 0.0]));
    let level = add(&mut world, Body::fixed().shapes(ledges).cuttable(true));
    assert_near!(world.carve(&Shape::rect(2.0, 2.0)).unwrap()[0].area, 1.0, 1e-5);
    assert_eq!(world.body(level).unwrap().shapes().count(), 2);
}

#[test]
fn a_box_slides_over_carved_terrain_without_catching() {
    let mut world = earth();
    add(&mut world, Body::fixed().at([0.0, -5.0]).shape(Shape::rect(80.0, 10.0).friction(0.0)).cuttable(true));
    (0..30).for_each(|hole| drop(carve_disc(&mut world, 2.5 * hole as f32 - 36.0, -2.0, 0.8)));
    let sled = add(&mut world, unit_box(-35.0, 0.5).velocity([10.0, 0.0]));
    run(&mut world, 400);
    assert_near!(world.body(sled).unwrap().velocity(), [10.0, 0.0], 0.01);
}

#[test]
fn a_tool_spares_what_is_outside_its_mask_and_needs_an_area() {
    let mut world = space();
    add(&mut world, unit_box(0.0, 0.0));
    assert_eq!(world.carve_with(&Shape::circle(5.0), stun2d::QueryFilter::new().mask(2)), Ok(Vec::new()));
    let refusal = world.carve(&Shape::circle(5.0).filter(Filter::new().mask(2))).unwrap_err();
    assert!(refusal.to_string().starts_with("shape.mask does not choose"));
    let error = |shape| world.clone().carve(&shape).unwrap_err().to_string();
    assert!(error(Shape::segment([0.0, -1.0], [0.0, 1.0])).starts_with("shape has no area"));
    assert!(error(Shape::circle(-1.0)).starts_with("shape.radius is -1"));
}

#[test]
fn terrain_that_loses_an_island_is_a_new_body_that_still_holds_what_stood_on_it() -> stun2d::Result {
    let mut world = World::default();
    let slabs = (0..5).map(|index| Shape::rect(2.0, 1.0).offset([2.0 * index as f32, -0.5]).events(true));
    let terrain = world.add_body(Body::fixed().shapes(slabs).cuttable(true).tag(3))?;
    let old_shapes: Vec<_> = world.body(terrain)?.shapes().map(|shape| shape.id()).collect();
    let cargo = add(&mut world, unit_box(2.0, 0.5));
    run(&mut world, 60);

    let pieces = world.carve(&Shape::rect(1.0, 4.0).offset([6.0, 0.0]))?.remove(0).pieces;
    assert_eq!(world.validate(), Ok(()));
    assert!(world.body(terrain).is_err() && old_shapes.iter().all(|&shape| world.shape(shape).is_err()));
    let bodies = pieces.iter().map(|piece| world.body(piece.body).unwrap());
    assert_eq!(bodies.map(|body| (body.tag(), body.area())).collect::<Vec<_>>(), [(3, 6.5), (3, 2.5)]);

    let events = run(&mut world, 60);
    let is_of = |pair: [&stun2d::Collider; 2], body| pair.iter().any(|collider| collider.body.id == body);
    assert!(events.iter().any(|event| matches!(event, Event::ContactEnd { a, b, .. } if is_of([a, b], terrain))));
    assert!(events.iter().any(|it| matches!(it, Event::ContactBegin { a, b, .. } if is_of([a, b], pieces[0].body))));
    assert_near!(world.body(cargo)?.position(), [2.0, 0.5], 0.01);
    Ok(())
}

#[test]
fn a_body_that_was_added_asleep_falls_when_its_ground_goes() {
    let edits: [fn(&mut World, BodyId); 4] = [
        |world, _| drop(world.carve(&Shape::rect(2.0, 6.0)).unwrap()),
        |world, hill| world.remove_body(hill).unwrap(),
        |world, hill| world.body_mut(hill).unwrap().set_enabled(false),
        |world, hill| world.body_mut(hill).unwrap().set_position([0.0, -20.0]).unwrap(),
    ];
    for (edit, steps) in edits.into_iter().flat_map(|edit| [(edit, 0), (edit, 5)]) {
        let mut world = earth();
        let hill = terrain(&mut world);
        let [lower, upper] = [0.5, 1.5].map(|y| add(&mut world, unit_box(0.0, y).cuttable(false).awake(false)));
        run(&mut world, steps);
        edit(&mut world, hill);
        run(&mut world, 30);
        // Half a second's fall is 1.25 m.
        assert_near!(world.body(lower).unwrap().position().y, -0.75, 0.1);
        assert_near!(world.body(upper).unwrap().position().y, 0.25, 0.1);
    }
}

#[test]
fn a_carve_ends_only_the_contacts_that_it_takes_away() {
    let mut world = earth();
    terrain(&mut world);
    let cargo = |x| Body::dynamic().at([x, 0.5]).shape(Shape::rect(1.0, 1.0).events(true)).cuttable(false);
    let [over, _] = [0.0, 30.0].map(|x| add(&mut world, cargo(x)));
    run(&mut world, 90);
    carve_disc(&mut world, 0.0, 0.0, 2.0);
    assert!(matches!(run(&mut world, 5)[..], [Event::ContactEnd { b, .. }] if b.body.id == over));
}

#[test]
fn a_carve_holes_a_boat() {
    let mut world = space();
    let hull = [[-2.0, -0.5], [2.0, -0.5], [2.0, 0.5], [-2.0, 0.5]];
    let boat = add(&mut world, Body::dynamic().shape(Shape::rect(4.0, 1.0)).hull(hull));
    carve_disc(&mut world, 2.0, 0.0, 1.0);
    assert_eq!(world.body(boat).unwrap().hull(), None);
}

fn removed_joints(events: &[Event]) -> Vec<JointId> {
    let removed = |event: &Event| if let Event::JointRemoved { joint, .. } = event { Some(joint.id) } else { None };
    events.iter().filter_map(removed).collect()
}

#[test]
fn a_lamp_falls_only_when_the_ceiling_at_its_anchor_is_carved_out() {
    let mut world = earth();
    let ceiling = add(&mut world, Body::fixed().at([0.0, 5.0]).shape(Shape::rect(10.0, 2.0)).cuttable(true));
    let lamp = add(&mut world, unit_box(0.0, 1.0));
    let rope = world.add_joint(Joint::rope(ceiling, lamp, [0.0, 4.0], [0.0, 1.5])).unwrap();
    carve_disc(&mut world, 1.0, 4.0, 0.95);
    assert_eq!(removed_joints(&run(&mut world, 60)), []);
    assert!(!world.body(lamp).unwrap().is_awake());
    carve_disc(&mut world, 0.0, 4.0, 0.1);
    assert_eq!(removed_joints(&run(&mut world, 30)), [rope]);
    assert_near!(world.body(lamp).unwrap().velocity().y, -0.5 * G, 0.01);
}

#[test]
fn a_carve_leaves_joints_that_were_not_fastened_to_what_it_took() {
    let mut world = space();
    let id = add(&mut world, unit_box(0.0, 0.0));
    world.add_joint(Joint::friction(None, id, [0.0, 0.0])).unwrap();
    world.add_joint(Joint::revolute(None, id, [0.0, 0.6])).unwrap();
    carve_disc(&mut world, 0.0, 0.3, 0.45);
    assert_eq!(world.counts().joints, 2);
}

fn energy(world: &World) -> f32 {
    let of_body = |body: BodyRef<'_>| {
        body.mass() * (0.5 * body.velocity().length_squared() + G * body.center().y)
            + 0.5 * body.inertia() * body.angular_velocity().powi(2)
    };
    world.bodies().map(of_body).sum()
}

#[test]
fn a_bridge_swings_down_whatever_a_carve_leaves_of_a_plank() {
    for radius in (0..40).map(|step| 0.6 + 0.01 * step as f32) {
        let (mut world, mut last) = (earth(), None);
        for x in (0..8).map(|x| x as f32) {
            let plank = add(&mut world, Body::dynamic().at([x + 0.5, 0.0]).shape(Shape::rect(1.0, 0.25)));
            world.add_joint(Joint::revolute(last.replace(plank), plank, [x, 0.0])).unwrap();
        }
        world.add_joint(Joint::revolute(None, last.unwrap(), [8.0, 0.0])).unwrap();
        run(&mut world, 60);
        carve_disc(&mut world, 2.74, 0.29, radius);
        // The stretch of the taut hinges holds a few tenths of a joule more.
        let before = energy(&world);
        for _ in 0..90 {
            run(&mut world, 1);
            assert!(energy(&world) < before + 0.5, "{} J from {before} J, with a radius of {radius}", energy(&world));
        }
    }
}

#[test]
fn a_chip_that_is_left_on_a_hinge_is_not_flung_by_the_load_of_the_whole() {
    for carves in [true, false] {
        let mut world = earth();
        let door = add(&mut world, Body::dynamic().at([0.0, -2.0]).shape(Shape::rect(2.0, 4.0)).can_sleep(false));
        world.add_joint(Joint::revolute(None, door, [1.0, 0.0])).unwrap();
        run(&mut world, 10);
        let [from, to] = [[0.0, 2.97], [2.0, 0.97]].map(|point| world.body(door).unwrap().world_point(point));
        if carves {
            let (center, angle) = (world.body(door).unwrap().center(), world.body(door).unwrap().angle());
            let corners = [[-2.0, 4.97], [4.0, -1.03], [-9.0, -9.0]];
            world.carve(&Shape::polygon(corners).angle(angle).offset(center)).unwrap();
        } else {
            world.slice(from, to).unwrap();
        }
        let chip = world.bodies().find(|body| body.mass() < 0.001 && body.joints().count() == 1).unwrap().id();
        for _ in 0..10 {
            run(&mut world, 1);
            assert_near!(world.body(chip).unwrap().velocity(), [0.0, 0.0], 1.0, "carved: {carves}");
        }
    }
}
