//! The records and arrays of each frame.

use stun2d_facade::{Contact, Drawing, EVENT_KINDS, ErrorKind, FigureKind, Hit, ROLES, Reading, Writing};

use crate::{add, add_ball, run, with_floor};

#[test]
fn rows_are_written_and_read() {
    let (mut world, _) = with_floor();
    let balls = [add_ball(&mut world, [0.0, 9.0]), add_ball(&mut world, [5.0, 9.0])];
    world.write(Writing::Velocity, &balls, &[[1.0, 0.0, 2.0], [0.0, 0.0, 0.0]]).unwrap();
    world.write(Writing::Impulse, &balls[1..], &[[-4.0, 0.0, 0.0]]).unwrap();
    world.write(Writing::Force, &balls, &[[0.0, 20.0, 0.0]; 2]).unwrap();
    world.step(Some(0.1), None).unwrap();
    let expected = [
        (Reading::Velocity, [[1.0, 0.0, 2.0], [-2.0, 0.0, 0.0]]),
        (Reading::Pose, [[0.1, 9.0, 0.2], [4.8, 9.0, 0.0]]),
        (Reading::PoseAt(0.5), [[0.05, 9.0, 0.1], [4.9, 9.0, 0.0]]),
    ];
    for (reading, expected) in expected {
        let mut rows = [[0.0; 3]; 2];
        world.read(reading, &balls, &mut rows).unwrap();
        let is_near = rows.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-3);
        assert!(is_near, "{reading:?}: {rows:?}");
    }
}

#[test]
fn a_bad_row_changes_no_body() {
    let (mut world, _) = with_floor();
    let ball = add_ball(&mut world, [0.0, 9.0]);
    let (before, good) = (world.clone(), [1.0, 2.0, 3.0]);
    let stale = world.write(Writing::Pose, &[ball, 0], &[good; 2]).unwrap_err();
    assert!(stale.kind == ErrorKind::Stale && stale.message.starts_with("row 1"));
    for bad in [f32::NAN, 1e35] {
        for writing in [Writing::Pose, Writing::Velocity, Writing::Force, Writing::Impulse] {
            assert!(world.write(writing, &[ball; 2], &[good, [1.0, 1.0, bad]]).is_err());
        }
    }
    assert!(world.write(Writing::Pose, &[ball], &[good; 2]).is_err());
    assert_eq!(world.diff(&before), [""; 0]);
}

#[test]
fn a_ray_that_misses_ends_where_it_was_aimed() {
    let (world, floor) = with_floor();
    let mut hits = [Hit::default(); 2];
    world.cast_rays(&[[0.0, 3.0, 0.0, -1.0], [0.0, 3.0, 3.0, 7.0]], None, &mut hits).unwrap();
    let [hit, miss] = hits;
    assert_eq!((hit.is_hit, hit.collider.id, hit.fraction, hit.normal), (1, floor, 0.75, [0.0, 1.0]));
    assert_eq!((miss.is_hit, miss.collider.id, miss.distance, miss.point), (0, 0, 5.0, [3.0, 7.0]));
}

#[test]
fn a_hit_has_its_subjects_and_its_speed() {
    let (mut world, floor) = with_floor();
    let ball = add_ball(&mut world, [0.0, 5.5]);
    let mut hits = Vec::new();
    for _ in 0..90 {
        run(&mut world, 1);
        hits.extend(world.events().filter(|event| EVENT_KINDS[event.kind as usize].name == "hit"));
    }
    let [hit] = hits[..] else { panic!("{hits:?}") };
    let mut subjects = hit.subjects.map(|subject| (subject.tag, subject.shape_tag, subject.id));
    subjects.sort_unstable();
    assert_eq!(subjects, [(0, 0, ball), (5, 6, floor)]);
    assert!((hit.speed - 10.0).abs() < 0.2, "{hit:?}");
}

#[test]
fn a_hook_vetoes_a_contact_and_its_bad_value_is_reported() {
    let (mut world, _) = with_floor();
    let ball = add_ball(&mut world, [0.0, 0.5]);
    let error = world.step(None, Some(&mut |contact: &mut Contact| contact.friction = -1.0)).unwrap_err();
    assert!(error.message.contains("friction"), "{error}");
    for _ in 0..60 {
        world.step(None, Some(&mut |contact: &mut Contact| contact.is_vetoed = 1)).unwrap();
    }
    let mut pose = [[0.0; 3]];
    world.read(Reading::Pose, &[ball], &mut pose).unwrap();
    assert!((pose[0][1] + 4.5).abs() < 0.1, "{pose:?}");
}

#[test]
fn a_drawing_has_holes_after_their_polygon() {
    let (mut world, _) = with_floor();
    let frame = r#"{"tag": 9, "shapes": [{"type": "polygon", "points": [[0, 1], [4, 1], [4, 5], [0, 5]],
        "holes": [[[1, 2], [2, 2], [2, 3]]]}]}"#;
    add(&mut world, frame);
    let mut drawing = Drawing::default();
    for _ in 0..2 {
        world.draw(1.0, false, &mut drawing);
    }
    let figures = drawing.figures.iter().map(|it| (it.kind, ROLES[it.role as usize], it.tag, it.count, it.holes));
    let (polygon, hole) = (FigureKind::Polygon as u32, FigureKind::Hole as u32);
    let expected = [(polygon, "static", 5, 4, 0), (polygon, "dynamic", 9, 4, 1), (hole, "dynamic", 9, 3, 0)];
    assert_eq!(figures.collect::<Vec<_>>(), expected);
    assert!(drawing.points[drawing.figures[2].first as usize..].contains(&[2.0, 3.0]));
}
