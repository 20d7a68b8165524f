//! Definitions as plain data, and those that live things give back.

use crate::common::*;
use stun2d::{
    Body, BodyId, Explosion, Fragile, Joint, JointKind, Motor, QueryFilter, Result, Shape, Spring, Vec2, Water, World,
};

#[test]
fn a_definition_has_the_keys_of_the_scene_format_and_leaves_out_defaults() {
    let body =
        Body::kinematic().at([1.0, 2.0]).fragile(Fragile::new(4.0, 3)).shape(Shape::rect(2.0, 1.0).friction(0.25));
    let text = r#"{"type":"kinematic","position":[1.0,2.0],"fragile":{"speed":4.0,"pieces":3},"shapes":[{"type":"box","size":[2.0,1.0],"friction":0.25}]}"#;
    assert_eq!(serde_json::to_string(&body).unwrap(), text);
    assert_eq!(serde_json::from_str::<Body>(text).unwrap(), body);
    assert_eq!(serde_json::from_str::<Body>("{}").unwrap(), Body::dynamic());

    let water: Water = serde_json::from_str(r#"{"min": [0, 0], "max": [4, 1], "drag": 2}"#).unwrap();
    assert_eq!(water, Water::rect([0.0, 0.0], [4.0, 1.0]).drag(2.0));
    assert!(serde_json::from_str::<Water>(r#"{"min": [0, 0]}"#).unwrap_err().to_string().contains("needs a region"));
}

/// Two tilted bodies, and a joint of this kind between them.
fn joined(kind: JointKind) -> Result<(World, [BodyId; 2])> {
    let mut world = World::default();
    let a = world.add_body(Body::dynamic().angle(0.3).shape(Shape::rect(1.0, 1.0)))?;
    let b = world.add_body(Body::dynamic().at([3.0, 0.5]).angle(-0.8).shape(Shape::rect(1.0, 0.5)))?;
    let hinge = world.add_joint(Joint::revolute(None, a, [0.0, 0.4]))?;
    let (anchor, spring) = ([1.5, 0.2], Spring::new(2.0, 0.3));
    let joint = match kind {
        JointKind::Revolute => Joint::revolute(a, b, anchor).limit(-0.2, 0.1),
        JointKind::Prismatic => Joint::prismatic(a, b, anchor, [1.0, 2.0]).spring(spring),
        JointKind::Wheel => Joint::wheel(a, b, anchor, [1.0, 2.0]).spring(spring).motor(Motor::new(1.0, 2.0)),
        JointKind::Distance => Joint::distance(a, b, [0.2, 0.1], [3.0, 0.6]),
        JointKind::Rope => Joint::rope(a, b, [0.2, 0.1], [3.0, 0.6]).length(3.0),
        JointKind::Weld => Joint::weld(a, b, anchor),
        JointKind::Pulley => Joint::pulley(a, b, [[0.4, 0.0], [3.0, 0.6]], [[0.4, 5.0], [3.0, 5.0]]).ratio(2.0),
        JointKind::Gear => Joint::gear(hinge, world.add_joint(Joint::revolute(None, b, anchor))?, 3.0),
        JointKind::Friction => Joint::friction(a, b, anchor).max_force(2.0).max_torque(1.0),
        JointKind::Motor => Joint::motor_to(a, b, [2.0, 1.0], 0.4).max_force(30.0).max_torque(30.0),
        JointKind::Target => Joint::target(b, [3.2, 0.5], [4.0, 2.0]),
        JointKind::Elastic => Joint::elastic(a, b, anchor).spring(spring),
        other => panic!("give the kind {other:?} a joint here"),
    };
    world.add_joint(joint)?;
    Ok((world, [a, b]))
}

#[test]
fn a_joint_that_is_made_again_from_its_definition_moves_its_bodies_alike() -> Result {
    for &kind in JointKind::ALL {
        let (mut world, bodies) = joined(kind)?;
        run(&mut world, 10);
        let mut twin = world.clone();
        let joint = twin.joints().last().unwrap();
        let (id, text) = (joint.id(), serde_json::to_string(&joint.definition()).unwrap());
        twin.remove_joint(id)?;
        twin.add_joint(serde_json::from_str(&text).unwrap())?;
        run(&mut world, 20);
        run(&mut twin, 20);
        for body in bodies {
            assert_near!(twin.body(body)?.position(), world.body(body)?.position(), 0.005, "{text}");
            assert_near!(twin.body(body)?.angle(), world.body(body)?.angle(), 0.01, "{text}");
        }
    }
    Ok(())
}

#[test]
fn the_definition_of_a_wound_hinge_counts_from_its_present_turn() -> Result {
    let mut world = World::new([0.0, 0.0]);
    let wheel = world.add_body(Body::dynamic().angular_velocity(7.0).shape(Shape::circle(1.0)))?;
    let hinge = world.add_joint(Joint::revolute(None, wheel, [0.0, 0.0]).limit(0.0, 10.0))?;
    run(&mut world, 60);
    let turn = std::f32::consts::TAU;
    assert_eq!(world.joint(hinge)?.definition().options.limit, Some([-turn, 10.0 - turn]));
    Ok(())
}

#[test]
fn a_joint_with_keys_that_are_missing_foreign_or_doubled_is_refused() -> Result {
    let mut world = World::default();
    let body = serde_json::to_string(&world.add_body(Body::dynamic())?).unwrap();
    for (keys, message) in [
        (r#""type": "prismatic""#, "axis is missing"),
        (r#""type": "rope""#, "anchor_a is missing"),
        (r#""type": "gear""#, "joint_a is missing"),
        (r#""type": "weld", "target": [0, 0]"#, "target does not apply to a Weld joint, only to [Target]"),
        (r#""type": "weld", "anchor": [0, 0], "local_anchor_b": [0, 0]"#, "anchor and local_anchor_b are both given"),
    ] {
        let joint = serde_json::from_str(&format!(r#"{{"b": {body}, {keys}}}"#)).unwrap();
        let refusal = world.add_joint(joint).unwrap_err().to_string();
        assert!(refusal.starts_with(message), "{refusal}");
    }
    assert!(world.add_joint(Joint::default()).unwrap_err().to_string().starts_with("b is missing"));
    assert_eq!(world.joints().count(), 0);
    Ok(())
}

#[test]
fn one_filter_serves_rays_slices_carves_and_blasts() -> Result {
    let mut world = World::default();
    let near = world.add_body(unit_box(2.0, 0.0))?;
    let far = world.add_body(unit_box(4.0, 0.0))?;
    let (filter, from, to) = (QueryFilter::new().without(near), Vec2::ZERO, Vec2::new(9.0, 0.0));

    assert_eq!(world.cast_ray(from, to, filter)?.map(|hit| hit.collider.body.id), Some(far));
    let splits = world.clone().slice_with(from, to, filter)?;
    assert_eq!(splits.iter().map(|split| split.body.id).collect::<Vec<_>>(), [far]);
    let carvings = world.clone().carve_with(&Shape::rect(20.0, 0.2), filter)?;
    assert_eq!(carvings.iter().map(|carving| carving.body.id).collect::<Vec<_>>(), [far]);
    let blasts = world.explode_with(Explosion::new(from, 9.0, 1.0), filter)?;
    assert_eq!(blasts.iter().map(|blast| blast.body.id).collect::<Vec<_>>(), [far]);
    Ok(())
}

#[test]
fn a_gravity_that_is_not_finite_never_enters_a_world() -> Result {
    let mut world = World::new([f32::NAN, 0.0]);
    let body = world.add_body(unit_box(0.0, 0.0))?;
    assert_eq!(world.gravity(), Vec2::ZERO);
    assert!(world.step(DT).unwrap_err().to_string().starts_with("gravity is"));
    assert!(World::load(&world.save(&[]))?.world.body(body).is_ok());
    world.set_gravity([0.0, 0.0])?;
    world.step(DT)
}
