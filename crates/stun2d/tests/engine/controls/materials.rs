//! Material ids.

use super::*;
use stun2d::{Body, Character, QueryFilter, Result, Shape};

/// A floor with the materials 5, 6 and 7 from x = 0 to 6. A point is repeated, and the id of that edge must vanish.
fn road() -> Body {
    let points = [[0.0, 0.0], [2.0, 0.0], [2.0, 0.0], [4.0, 0.0], [6.0, 0.0]];
    Body::fixed().shape(Shape::chain(points).one_sided(true).edge_material_ids([5, 99, 6, 7]))
}

fn material_under(world: &World, x: f32) -> u16 {
    world.cast_ray([x, 1.0], [x, -1.0], QueryFilter::new()).unwrap().unwrap().material_id
}

#[test]
fn queries_report_the_material_of_each_edge_also_after_a_mirror_and_a_snapshot() -> Result {
    let mut world = earth();
    let road = add(&mut world, road());
    let (probe, all) = (world.probe(&Shape::circle(0.2))?, QueryFilter::new());
    for side in [1.0, -1.0] {
        for (x, id) in [(side, 5), (3.0 * side, 6), (5.0 * side, 7)] {
            assert_eq!(material_under(&world, x), id);
            assert_eq!(world.cast_shape(&probe, [x, 1.0], [x, -1.0], all)?.unwrap().material_id, id);
            assert_eq!(world.nearest_point([x, 1.0], 2.0, all)?.unwrap().material_id, id);
        }
        world.body_mut(road)?.scale([-1.0, 1.0])?;
        world = World::load(&world.save(&[]))?.world;
    }
    let shape = world.shapes().next().unwrap().id();
    world.shape_mut(shape)?.set_material_id(2);
    assert_eq!(material_under(&world, 3.0), 2);
    Ok(())
}

#[test]
fn hits_characters_and_pieces_report_materials() -> Result {
    let mut world = earth();
    let road = add(&mut world, road());
    let block =
        add(&mut world, Body::dynamic().at([3.0, 2.0]).shape(Shape::rect(1.0, 1.0).material_id(9).events(true)));
    let hero = add(&mut world, Body::kinematic().at([5.0, 0.6]).shape(Shape::circle(0.5)).character(Character::new()));
    let hit = run_with_copies(&mut world, 60).into_iter().find_map(|event| match event {
        Event::Hit { a, material_ids, .. } => Some((a.body.id, material_ids)),
        _ => None,
    });
    assert_eq!(hit, Some((road, [6, 9])));
    assert_eq!(world.character(hero)?.ground().unwrap().material_id, 7);
    assert_eq!(world.slice_body(block, [3.0, -1.0], [3.0, 2.0])?.len(), 2);
    assert_eq!([2.8, 3.2].map(|x| material_under(&world, x)), [9, 9]);
    Ok(())
}

#[test]
fn edge_ids_that_do_not_fit_are_refused() {
    for shape in [Shape::circle(1.0), Shape::chain([[0.0, 0.0], [1.0, 0.0]])] {
        let error = space().add_body(Body::fixed().shape(shape.edge_material_ids([1, 2]))).unwrap_err();
        assert!(error.to_string().contains("edge_material_ids"), "{error}");
    }
}
