//! The table of calls: arguments, replies and errors.

use stun2d_facade::{Call, ErrorKind, Kind, Reply, Thing, Value, World};

use crate::{add, add_ball, call, id_of, run, with_floor};

#[test]
fn an_argument_crosses_as_itself_or_as_json() {
    let (mut world, _) = with_floor();
    let ball = add_ball(&mut world, [0.0, 5.0]);
    call(&mut world, "body.apply_impulse", ball, &[Value::Vector([6.0, 0.0])]).unwrap();
    call(&mut world, "body.apply_impulse", ball, &[Value::Json("[0, 8]")]).unwrap();
    assert_eq!(call(&mut world, "body.velocity", ball, &[]), Ok(Reply::Vector([3.0, 4.0])));

    for (given, tag) in [(Value::Integer(u64::MAX), u64::MAX), (Value::Json("9007199254740993"), (1 << 53) + 1)] {
        call(&mut world, "body.set_tag", ball, &[given]).unwrap();
        assert_eq!(call(&mut world, "body.tag", ball, &[]), Ok(Reply::Integer(tag)));
    }
}

#[test]
fn an_optional_argument_may_be_left_out() {
    let (mut world, _) = with_floor();
    let ball = add_ball(&mut world, [0.0, 5.0]);
    for nothing in [&[][..], &[Value::None], &[Value::Json("null")]] {
        call(&mut world, "body.set_max_speed", ball, &[Value::Number(3.0)]).unwrap();
        assert_eq!(call(&mut world, "body.max_speed", ball, &[]), Ok(Reply::Number(3.0)));
        call(&mut world, "body.set_max_speed", ball, nothing).unwrap();
        assert_eq!(call(&mut world, "body.max_speed", ball, &[]), Ok(Reply::None));
    }
}

#[test]
fn a_pose_has_the_same_numbers_as_a_position() {
    let (mut world, _) = with_floor();
    let ball = add_ball(&mut world, [0.1, 5.0]);
    let Ok(Reply::Json(pose)) = call(&mut world, "body.transform", ball, &[]) else { panic!() };
    assert!(pose.contains(&format!("[{},", f64::from(0.1_f32))), "{pose}");
}

#[test]
fn a_joint_names_its_bodies_by_id() {
    let (mut world, _) = with_floor();
    let ball = add_ball(&mut world, [0.0, 5.0]);
    let joint = format!(r#"{{"type": "revolute", "b": [{}, {}], "anchor": [0, 6]}}"#, ball as u32, ball >> 32);
    let joint = id_of(call(&mut world, "world.add_joint", 0, &[Value::Json(&joint)]));
    run(&mut world, 10);
    assert_eq!(call(&mut world, "body.joints", ball, &[]), Ok(Reply::Ids(Thing::Joint, vec![joint])));
    let Ok(Reply::Vector([_, lift])) = call(&mut world, "joint.force", joint, &[]) else { panic!() };
    assert!((lift - 20.0).abs() < 0.1, "{lift}");
}

#[test]
fn an_infinite_cap_stays_in_a_definition() {
    let (mut world, _) = with_floor();
    let ball = stun2d::BodyId::from_bits(add_ball(&mut world, [0.0, 5.0]));
    let hinge = stun2d::Joint::revolute(None, ball, [0.0, 6.0]).motor(stun2d::Motor::new(1.0, f32::INFINITY));
    let hinge = world.engine_mut().add_joint(hinge).unwrap().to_bits();
    let Ok(Reply::Json(definition)) = call(&mut world, "joint.definition", hinge, &[]) else { panic!() };
    let copy = id_of(call(&mut world, "world.add_joint", 0, &[Value::Json(&definition)]));
    assert!(world.engine().joint(stun2d::JointId::from_bits(copy)).unwrap().motor().unwrap().max >= 1e30);
}

#[test]
fn a_query_obeys_its_filter() {
    let (mut world, _) = with_floor();
    let ball = add_ball(&mut world, [0.0, 5.0]);
    let without = format!(r#"{{"without": [{}, {}]}}"#, ball as u32, ball >> 32);
    for (filter, distance) in [("{}", 4.5), (&without, 10.0), (r#"{"body_types": ["static"]}"#, 10.0)] {
        let ray = [Value::Vector([0.0, 10.0]), Value::Vector([0.0, -6.0]), Value::Json(filter)];
        let Ok(Reply::Json(hit)) = call(&mut world, "world.cast_ray", 0, &ray) else { panic!() };
        let hit: serde_json::Value = hit.parse().unwrap();
        assert!((hit["distance"].as_f64().unwrap() - distance).abs() < 1e-4, "{filter}: {hit}");
    }
}

#[test]
fn an_error_names_the_value() {
    let (mut world, floor) = with_floor();
    let cases = [
        ("world.add_body", Value::Json(r#"{"veloctiy": [1, 0]}"#), "did you mean `velocity`"),
        ("world.add_body", Value::Json(r#"{"shapes": [{"type": "circle"}]}"#), "body.shapes[0]"),
        ("world.add_body", Value::Json(r#"{"name": "ball"}"#), "unknown key `name`"),
        ("world.add_body", Value::Json("{"), "body"),
        ("world.add_body", Value::None, "body is missing"),
        ("body.set_velocity", Value::Number(1.0), "velocity is of the wrong type"),
        ("body.set_velocity", Value::Vector([f32::NAN, 0.0]), "velocity"),
        ("body.velocity", Value::None, "give at most 0"),
        ("world.set_max_steps", Value::Integer(1 << 40), "max_steps is 1099511627776"),
        ("body.fly", Value::None, "no call `body.fly`"),
    ];
    for (name, value, words) in cases {
        let error = call(&mut world, name, floor, &[value]).unwrap_err();
        assert!(error.kind == ErrorKind::Invalid && error.message.contains(words), "{name}: {error}");
    }
    for (filter, end) in
        [(r#"{"mask": -3}"#, "mask is -3; give 64 bits with no sign"), (r#"{"sensor": 1}"#, "`without`")]
    {
        let error = call(&mut world, "world.overlap_point", 0, &[Value::Vector([0.0; 2]), Value::Json(filter)]);
        assert!(error.as_ref().is_err_and(|error| error.message.ends_with(end)), "{error:?}");
    }
    call(&mut world, "world.remove_body", 0, &[Value::Id(floor)]).unwrap();
    assert_eq!(call(&mut world, "body.position", floor, &[]).unwrap_err().kind, ErrorKind::Stale);
}

#[test]
fn no_value_makes_a_call_panic_and_a_refusal_changes_nothing() {
    let (mut start, _) = with_floor();
    let hero =
        add(&mut start, r#"{"type": "kinematic", "character": {}, "shapes": [{"type": "circle", "radius": 1}]}"#);
    let circle = r#"{"type": "circle", "radius": 1}"#;
    let odd = |kind, round: usize| match kind {
        Kind::Bool => Value::Bool(round.is_multiple_of(2)),
        Kind::Number => Value::Number([f32::NAN, f32::INFINITY, -1.0, 0.0, 1e30, 0.5][round % 6]),
        Kind::Integer => Value::Integer([0, 1, 2, u64::MAX][round % 4]),
        Kind::Vector => Value::Vector([[f32::NAN, 0.0], [0.0, 0.0], [1e30, 1.0], [1.0, 2.0], [-3.0, 0.5]][round % 5]),
        Kind::Id(_) => Value::Id([0, hero, u64::MAX][round % 3]),
        Kind::Bytes => Value::Bytes(&[0, 255, 255, 0]),
        Kind::Json => Value::Json(["{}", "[]", "", "null", circle, "\"é\"", r#"{"points": [[0,0]]}"#][round % 7]),
    };
    let mut refusals = 0;
    for line in Call::all() {
        let own = match line.target {
            Some(Thing::Shape) => match call(&mut start, "body.shapes", hero, &[]) {
                Ok(Reply::Ids(_, shapes)) => shapes[0],
                other => panic!("{other:?}"),
            },
            _ => hero,
        };
        for round in 0..42 {
            let mut world: World = start.clone();
            let values: Vec<_> = line.parameters.iter().zip(round..).map(|(it, round)| odd(it.kind, round)).collect();
            if world.call(line, if round < 40 { own } else { u64::MAX }, &values).is_err() {
                assert_eq!(world.diff(&start), [""; 0], "{}({values:?})", line.name);
                refusals += 1;
            }
        }
    }
    assert!(refusals > 1000);
}
