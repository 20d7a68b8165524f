//! Land that keeps its id, and lets loose pieces fall.

use crate::common::*;
use stun2d::{Aabb, Body, BodyId, BodyType, Character, Event, Joint, Piece, Removal, Shape, Vec2, World};

/// Ground whose top is y = 0, with a tower 2 m wide and 6 m high on it.
fn tower(anchors: &[[f32; 2]]) -> Body {
    let shapes = [Shape::rect(40.0, 2.0).offset([0.0, -1.0]), Shape::rect(2.0, 6.0).offset([0.0, 3.0])];
    Body::fixed().shapes(shapes).cuttable(true).tag(5).anchors(anchors.iter().copied())
}

fn masses(world: &World, pieces: &[Piece]) -> Vec<f32> {
    pieces.iter().map(|piece| (100.0 * world.body(piece.body).unwrap().mass()).round() / 100.0).collect()
}

/// Takes 1 m out of the tower, or slices it, so that 4 m of it come loose.
fn topple(world: &mut World, way: usize) -> (Vec<Piece>, Aabb) {
    if way == 0 {
        let carving = world.carve(&Shape::rect(4.0, 1.0).offset([0.0, 1.5])).unwrap().remove(0);
        return (carving.pieces, carving.changed);
    }
    let paths = [&[[-2.0, 2.0], [2.0, 2.0]][..], &[[-2.0, 2.0], [0.0, 2.0], [2.0, 2.0]]];
    let split = world.slice_path(paths[way - 1].iter().copied()).unwrap().remove(0);
    (split.pieces, split.changed)
}

#[test]
fn a_loose_piece_falls_and_the_land_keeps_its_ids_and_its_sleepers() -> stun2d::Result {
    for (way, is_settled) in (0..3).flat_map(|way| [(way, false), (way, true)]) {
        let mut world = earth();
        let land = add(&mut world, tower(&[[-19.0, -1.0]]));
        let shapes: Vec<_> = world.body(land)?.shapes().map(|shape| shape.id()).collect();
        let cargo = add(&mut world, Body::dynamic().at([9.0, 0.5]).shape(Shape::rect(1.0, 1.0).events(true)));
        if is_settled {
            world.carve(&Shape::circle(0.3).offset([15.0, 0.0]))?;
        }
        run(&mut world, 90);
        let (pieces, changed) = topple(&mut world, way);
        assert_eq!((masses(&world, &pieces), world.validate()), (vec![8.0], Ok(())));
        assert!(changed.contains(Aabb::new([-1.0, 2.0], [1.0, 6.0])) && changed.min.y >= 1.0);
        assert!(world.body(land)?.shapes().map(|shape| shape.id()).eq(shapes));
        let events = run(&mut world, 1);
        assert!(matches!(events[..], [Event::Split { body, piece, .. }] if body.id == land && piece.tag == 5));
        assert_resumes(&mut world, 90);
        assert_near!(world.body(pieces[0].body)?.center(), [0.0, if way == 0 { 3.0 } else { 4.0 }], 0.02);
        assert!(!world.body(cargo)?.is_awake());
    }
    Ok(())
}

#[test]
fn areas_that_each_hold_an_anchor_stay_on_one_body() -> stun2d::Result {
    let mut world = earth();
    let land = add(&mut world, tower(&[[0.0, -1.0], [0.0, 5.0]]));
    assert_eq!(world.slice([-2.0, 3.0], [2.0, 3.0])?, []);
    assert_eq!(topple(&mut world, 0).0, []);
    assert_eq!((world.body(land)?.outlines().len(), world.counts().bodies), (2, 1));
    // The top falls when its own anchor goes, although this carve separates nothing.
    let pieces = world.carve(&Shape::rect(4.0, 2.0).offset([0.0, 5.5]))?.remove(0).pieces;
    assert_eq!(masses(&world, &pieces), [5.0]);
    Ok(())
}

#[test]
fn all_falls_when_the_last_anchor_goes() -> stun2d::Result {
    let mut world = earth();
    let land = add(&mut world, tower(&[[-19.5, -1.0]]));
    let pieces = world.carve(&Shape::rect(2.0, 4.0).offset([-20.0, 0.0]))?.remove(0).pieces;
    assert_eq!((masses(&world, &pieces), pieces[0].outlines.len()), (vec![78.0 + 12.0], 1));
    let events = run(&mut world, 1);
    assert!(matches!(events[1..], [Event::Removed { body, reason: Removal::CarvedAway, .. }] if body.id == land));
    Ok(())
}

#[test]
fn the_large_side_falls_if_the_anchor_is_on_the_small_side() -> stun2d::Result {
    for slices in [false, true] {
        let mut world = earth();
        let tiles = (0..60).map(|x| Shape::rect(1.0, 1.0).offset([x as f32, 0.0]));
        add(&mut world, Body::fixed().shapes(tiles).cuttable(true).anchors([[0.0, 0.0]]));
        world.carve(&Shape::rect(1.0, 2.0).offset([59.0, 0.0]))?;
        let pieces = match slices {
            true => world.slice([9.5, -1.0], [9.5, 1.0])?.remove(0).pieces,
            false => world.carve(&Shape::rect(1.0, 2.0).offset([9.0, 0.0]))?.remove(0).pieces,
        };
        assert_eq!(masses(&world, &pieces), [49.0]);
    }
    Ok(())
}

#[test]
fn a_fill_in_the_air_falls_only_from_land_with_anchors() -> stun2d::Result {
    for (anchors, fallen) in [(&[][..], vec![]), (&[[0.0, -1.0]][..], vec![2.0])] {
        let mut world = earth();
        let land = add(&mut world, tower(anchors));
        assert_eq!(world.fill(land, &Shape::rect(4.0, 1.0).offset([0.0, 3.0]))?.pieces, []);
        let filling = world.fill(land, &Shape::rect(1.0, 1.0).offset([9.0, 3.0]).density(2.0))?;
        assert_eq!((masses(&world, &filling.pieces), world.validate()), (fallen, Ok(())));
    }
    Ok(())
}

#[test]
fn joints_and_riders_go_with_the_material_that_they_are_on() -> stun2d::Result {
    let mut world = earth();
    let land = add(&mut world, tower(&[[0.0, -1.0]]));
    let hang = |world: &mut World, x: f32, y: f32| {
        let lamp = add(
            world,
            Body::dynamic().at([x, y - 1.0]).shape(Shape::circle(0.1).filter(stun2d::Filter::new().mask(0))),
        );
        world.add_joint(Joint::rope(land, lamp, [x, y], [x, y - 1.0])).unwrap();
        lamp
    };
    let lamps = [hang(&mut world, 1.0, 5.0), hang(&mut world, 9.0, -2.0)];
    let rider = add(&mut world, unit_box(0.0, 6.5));
    let walker = Body::kinematic().at([9.0, 0.5]).shape(Shape::circle(0.5)).character(Character::default());
    let walker = add(&mut world, walker);
    run(&mut world, 90);
    let top = topple(&mut world, 0).0[0].body;
    assert_eq!([top, land].map(|id| world.body(id).unwrap().joints().count()), [1, 1]);
    assert_eq!(world.body(walker)?.character().and_then(|it| it.ground()).map(|it| it.collider.body.id), Some(land));
    assert!(!world.body(lamps[1])?.is_awake());
    run(&mut world, 120);
    let height = |id: BodyId| world.body(id).unwrap().position().y;
    assert_near!(height(rider), 5.5, 0.03);
    assert_near!(height(lamps[0]), 3.0, 0.05);
    Ok(())
}

#[test]
fn anchors_follow_scaling_and_are_checked() -> stun2d::Result {
    let mut world = earth();
    let land = add(&mut world, tower(&[[3.0, -1.0]]));
    world.body_mut(land)?.scale([-2.0, 1.0])?;
    world.shift_origin([100.0, 0.0])?;
    let loaded = World::load(&world.save(&[]))?.world;
    assert_eq!(loaded.body(land)?.definition().anchors, [Vec2::new(-6.0, -1.0)]);

    let error = world.body_mut(land)?.set_anchors(&[Vec2::new(f32::NAN, 0.0)]).unwrap_err();
    assert!(error.to_string().starts_with("anchors") && world.body(land)?.anchors().len() == 1);
    let error = world.add_body(Body::dynamic().anchors([[0.0, 0.0]])).unwrap_err();
    assert!(error.to_string().starts_with("anchors is only for static bodies"));
    world.body_mut(land)?.set_body_type(BodyType::Dynamic);
    assert!(world.add_body(world.body(land)?.definition()).is_ok());
    Ok(())
}
