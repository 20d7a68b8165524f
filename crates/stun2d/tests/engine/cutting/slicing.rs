//! What the pieces of a slice are, and what they inherit.

use super::{Totals, halve};
use crate::common::*;
use std::f32::consts::PI;
use stun2d::{Belt, Body, BodyType, Event, Filter, Fragile, Geometry, Joint, QueryFilter, Shape, Vec2, World};

fn plank() -> Body {
    Body::dynamic().shape(Shape::rect(4.0, 1.0))
}

fn halve_at(world: &mut World, x: f32) -> [stun2d::BodyId; 2] {
    halve(world, [x, -9.0], [x, 9.0])
}

#[test]
fn a_cut_that_grazes_stops_inside_or_has_no_length_changes_nothing() {
    let mut world = space();
    add(&mut world, plank());
    let before = world.state_hash();
    for (from, to) in
        [([-9.0, 0.5], [9.0, 0.5]), ([1.0, 1.5], [3.0, -0.5]), ([0.0, 9.0], [0.0, 0.0]), ([0.0; 2], [0.0; 2])]
    {
        assert_eq!(world.slice(from, to), Ok(Vec::new()));
    }
    assert!(world.slice([f32::NAN, 0.0], [1.0, 1.0]).unwrap_err().to_string().starts_with("from is"));
    assert_eq!(world.state_hash(), before);
}

#[test]
fn pieces_have_the_frame_of_their_parent_and_come_with_outlines_in_it() {
    let mut world = space();
    let parent = add(&mut world, plank().at([10.0, 5.0]).angle(0.5 * PI).tag(7));
    let pose = world.body(parent).unwrap().transform();
    let split = world.slice([0.0, 6.0], [20.0, 6.0]).unwrap().remove(0);
    assert_eq!((split.body.id, split.body.tag), (parent, 7));
    for (piece, (area, centroid)) in split.pieces.iter().zip([(1.0, [1.5, 0.0]), (3.0, [-0.5, 0.0])]) {
        assert_near!(piece.outlines[0].area(), area, 1e-5);
        assert_near!(piece.outlines[0].centroid(), centroid, 1e-5);
        let body = world.body(piece.body).unwrap();
        assert_near!(body.position(), pose.position, 1e-5);
        assert_eq!((body.transform().rotation, body.mass_override()), (pose.rotation, None));
    }
    let events = run(&mut world, 1);
    assert!(
        matches!(events[..], [Event::Split { body, .. }, Event::Split { piece, .. }] if body.id == parent && piece.tag == 7)
    );
}

#[test]
fn the_halves_of_a_disc_have_the_mass_centre_and_inertia_of_true_semicircles() {
    let mut world = space();
    add(&mut world, Body::dynamic().shape(Shape::circle(1.0).density(2.0)));
    let [_, right] = halve_at(&mut world, 0.0);
    let (half, arm) = (world.body(right).unwrap(), 4.0 / (3.0 * PI));
    assert_near!(half.mass(), PI, 1e-4);
    assert_near!(half.center(), [arm, 0.0], 1e-4);
    assert_near!(half.inertia(), PI * (0.5 - arm * arm), 1e-4);
}

#[test]
fn momentum_is_conserved_whatever_is_overridden() {
    let weightless_end = Body::dynamic()
        .shapes([Shape::rect(2.0, 1.0).offset([-1.0, 0.0]), Shape::rect(2.0, 1.0).offset([1.0, 0.0]).density(0.0)]);
    let bodies = [
        plank().mass(50.0),
        plank().inertia(0.5),
        plank().inertia(90.0),
        plank().mass(2.0).center_of_mass([0.5, -0.25]).inertia(3.0),
        weightless_end,
    ];
    for body in bodies {
        let mut world = space();
        add(&mut world, body.at([0.0, 1.0]).velocity([1.0, 2.0]).angular_velocity(3.0));
        let before = Totals::of(&world);
        halve_at(&mut world, 0.7);
        before.assert_kept(&world, 1e-5);
    }
}

#[test]
fn a_force_on_the_whole_speeds_up_each_piece_as_it_would_have_in_the_whole() {
    let mut whole = space();
    let id = add(&mut whole, plank());
    whole.body_mut(id).unwrap().apply_force_at([0.0, 12.0], [2.0, 0.0]).unwrap();
    let mut world = whole.clone();
    let [left, right] = halve_at(&mut world, 0.0).map(|id| world.body(id).unwrap());
    // 3 m/s², and 24 N·m on an inertia of 17/3, at 1 m from the centre.
    assert_near!(left.force(), [0.0, 2.0 * (3.0 - 72.0 / 17.0)], 1e-4);
    assert_near!(right.force(), [0.0, 2.0 * (3.0 + 72.0 / 17.0)], 1e-4);
    assert_near!(left.torque() + right.torque() + right.force().y - left.force().y, 24.0, 1e-4);
    run(&mut world, 2);
    assert_near!(Totals::of(&world).momentum, [0.0, 12.0 * DT], 1e-5);
}

#[test]
fn pieces_inherit_material_filter_flags_and_belts_with_their_travel() {
    let (filter, belt) = (Filter::new().category(4).group(-2), Belt::face(Vec2::Y, 2.0));
    let shape = Shape::rect(4.0, 1.0).friction(0.1).restitution(0.4).density(3.0).filter(filter).belt(belt).tag(9);
    let body = Body::dynamic().shape(shape).linear_damping(0.5).gravity_scale(0.0).lock_rotation(true);
    let mut world = earth();
    add(&mut world, body.fragile(Fragile::new(5.0, 4)));
    run(&mut world, 30);
    for body in halve_at(&mut world, 0.0).map(|id| world.body(id).unwrap()) {
        assert!(body.is_rotation_locked() && body.fragile() == Some(Fragile::new(5.0, 4)));
        assert_eq!((body.linear_damping(), body.gravity_scale(), body.mass()), (0.5, 0.0, 6.0));
        let shape = body.shapes().next().unwrap();
        assert_eq!((shape.friction(), shape.restitution(), shape.filter(), shape.tag()), (0.1, 0.4, filter, 9));
        assert!(shape.belts().eq([belt]));
        assert_near!(shape.belt_distance(0).unwrap() as f32, 1.0, 1e-5);
    }
}

#[test]
fn shapes_that_are_not_cut_go_whole_to_the_piece_that_holds_them() {
    let mut world = space();
    let extras = [
        Shape::circle(0.5).offset([2.2, 0.0]),
        Shape::circle(3.0).offset([1.0, 0.0]).sensor(true),
        Shape::chain([[-2.0, 0.5], [-2.0, 2.0], [-1.0, 2.0]]),
    ];
    add(&mut world, plank().shapes(extras));
    let splits = world.slice([0.0, -9.0], [0.0, 9.0]).unwrap();
    let forms = |piece: usize| world.body(splits[0].pieces[piece].body).unwrap().shapes().map(|shape| shape.geometry());
    assert!(matches!(forms(0).collect::<Vec<_>>()[..], [Geometry::Polygon { .. }, Geometry::Chain { .. }]));
    assert!(matches!(
        forms(1).collect::<Vec<_>>()[..],
        [Geometry::Polygon { .. }, Geometry::Circle { radius: 0.5, .. }, Geometry::Circle { radius: 3.0, .. }]
    ));
}

#[test]
fn a_shape_outside_the_mask_holds_its_body_together() {
    let mut world = space();
    let steel = Shape::rect(2.0, 0.2).filter(Filter::new().category(2));
    add(&mut world, plank().shape(steel));
    assert_eq!(world.slice_with([0.0, -9.0], [0.0, 9.0], QueryFilter::new().mask(1)), Ok(Vec::new()));
    assert_eq!(world.slice_with([1.5, -9.0], [1.5, 9.0], QueryFilter::new().mask(2)), Ok(Vec::new()));
    assert_eq!(world.slice_with([1.5, -9.0], [1.5, 9.0], QueryFilter::new().mask(1)).unwrap().len(), 1);
}

#[test]
fn one_body_can_be_sliced_by_name_even_if_it_is_not_cuttable() {
    let mut world = space();
    let (wall, other) =
        (add(&mut world, Body::fixed().shape(Shape::rect(4.0, 1.0))), add(&mut world, unit_box(0.0, 3.0)));
    let pieces = world.slice_body(wall, [0.0, -9.0], [0.0, 9.0]).unwrap();
    assert!(pieces.iter().map(|piece| world.body(piece.body).unwrap().body_type()).eq([BodyType::Static; 2]));
    assert!(world.body(other).is_ok() && world.slice_body(wall, [0.0, -9.0], [0.0, 9.0]).is_err());
}

#[test]
fn joints_and_the_gears_on_them_keep_their_ids_and_follow_their_anchors() {
    let mut world = earth();
    let (beam, wheel) = (add(&mut world, plank()), add(&mut world, unit_box(9.0, 0.0)));
    let hinge = world.add_joint(Joint::revolute(None, beam, [-1.0, 0.0])).unwrap();
    let axle = world.add_joint(Joint::revolute(None, wheel, [9.0, 0.0])).unwrap();
    let rope = world.add_joint(Joint::rope(beam, wheel, [2.0, 0.5], [9.0, 0.0])).unwrap();
    world.add_joint(Joint::gear(hinge, axle, 2.0)).unwrap();
    let [left, right] = halve_at(&mut world, 0.0);
    assert_eq!(world.joint(hinge).unwrap().b().id(), left);
    assert_eq!(world.joint(rope).unwrap().a().unwrap().id(), right);

    world.remove_body(right).unwrap();
    world.body_mut(left).unwrap().apply_angular_impulse(1.0).unwrap();
    run(&mut world, 10);
    let spin = |id| world.body(id).unwrap().angular_velocity();
    // An inertia of 5/6, and a quarter of 1/6.
    assert_near!(spin(left), 8.0 / 7.0, 0.01);
    assert_near!(spin(wheel), -4.0 / 7.0, 0.01);
}

#[test]
fn the_pieces_of_a_kinematic_body_go_on_turning_as_one() {
    let mut world = space();
    add(&mut world, Body::kinematic().shape(Shape::rect(4.0, 1.0)).angular_velocity(1.0).cuttable(true));
    let halves = halve_at(&mut world, 1.0);
    run(&mut world, 60);
    for half in halves.map(|id| world.body(id).unwrap()) {
        assert_near!(half.position(), Vec2::ZERO, 1e-5);
        assert_near!(half.angle(), 1.0, 1e-3);
    }
}

#[test]
fn contacts_and_sensor_visits_of_the_parent_end_and_those_of_the_pieces_begin() {
    let mut world = grounded();
    add(&mut world, Body::fixed().shape(Shape::rect(9.0, 9.0).sensor(true)));
    let parent = add(&mut world, Body::dynamic().at([0.0, 0.5]).shape(Shape::rect(4.0, 1.0).events(true)));
    run(&mut world, 90);
    assert!(!world.body(parent).unwrap().is_awake());
    let halves = halve_at(&mut world, 0.0);
    let (mut ended, mut begun) = (Vec::new(), Vec::new());
    for event in run(&mut world, 30) {
        match event {
            Event::ContactEnd { a, b, .. } => ended.extend([a.body.id, b.body.id]),
            Event::ContactBegin { a, b, .. } => begun.extend([a.body.id, b.body.id]),
            Event::SensorEnd { visitor, .. } => ended.push(visitor.body.id),
            Event::SensorBegin { visitor, .. } => begun.push(visitor.body.id),
            _ => {}
        }
    }
    assert_eq!(ended.iter().filter(|&&id| id == parent).count(), 2);
    for half in halves {
        // The ground, the sensor and the other half.
        assert_eq!(begun.iter().filter(|&&id| id == half).count(), 3);
        assert_near!(world.body(half).unwrap().position(), [0.0, 0.5], 0.01);
    }
}
