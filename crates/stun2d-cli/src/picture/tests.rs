//! Pictures of figures that are drawn by hand, so that the right answer is known.

use stun2d::{Aabb, Paint, Role};

use super::*;

fn rect(canvas: &mut dyn Canvas, role: Role, variant: u32, center: [f32; 2], size: [f32; 2]) {
    let corner = |x: f32, y: f32| Vec2::new(center[0] + x * size[0], center[1] + y * size[1]);
    let mut paint = Paint::new(role);
    paint.variant = variant;
    canvas.polygon(&[&[corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)]], paint);
}

/// Five crates stacked at the origin on a floor of the given width.
fn stack(canvas: &mut dyn Canvas, floor: f32) {
    rect(canvas, Role::Static, 0, [0.0, -1.0], [floor, 2.0]);
    (0..5).for_each(|index| rect(canvas, Role::Dynamic, 1 + index, [0.0, 0.5 + index as f32], [1.0; 2]));
}

/// `draw` is given the time in seconds.
fn filmed(mut reel: Reel, steps: u64, draw: impl Fn(&mut dyn Canvas, f32)) -> Reel {
    for step in 0..=steps {
        if reel.wants(step) {
            let mut sketch = Sketch::default();
            draw(&mut sketch, step as f32 / 60.0);
            reel.push(step, sketch);
        }
    }
    reel
}

/// The regions of a still and of an animation of ten seconds.
fn regions(draw: impl Fn(&mut dyn Canvas, f32)) -> [Aabb; 2] {
    [Reel::still(600), Reel::animation(600, 1.0 / 60.0)].map(|reel| Framing::Action.region(&filmed(reel, 600, &draw)))
}

#[track_caller]
fn assert_close_up_of_the_stack(regions: [Aabb; 2]) {
    for region in regions {
        assert!(region.contains(Aabb::new([-0.5, -0.2], [0.5, 5.0])), "{region:?} cuts the stack");
        assert!(region.size().length() < 30.0, "{region:?} is too wide");
    }
}

#[test]
fn a_long_floor_or_a_wide_sea_does_not_shrink_the_action() {
    assert_close_up_of_the_stack(regions(|canvas, _| stack(canvas, 200.0)));
    assert_close_up_of_the_stack(regions(|canvas, _| {
        stack(canvas, 4.0);
        rect(canvas, Role::Water, 0, [0.0, -100.0], [1000.0, 200.0]);
    }));
}

#[test]
fn a_body_that_falls_for_ever_or_rolls_away_is_left_out() {
    assert_close_up_of_the_stack(regions(|canvas, time| {
        stack(canvas, 8.0);
        rect(canvas, Role::Dynamic, 9, [5.0, 3.0 - 5.0 * time * time], [1.0; 2]);
    }));
    assert_close_up_of_the_stack(regions(|canvas, time| {
        stack(canvas, 200.0);
        rect(canvas, Role::Dynamic, 9, [2.0 + 9.0 * time, 0.5], [1.0; 2]);
    }));
}

#[test]
fn a_small_level_is_shown_whole() {
    for region in regions(|canvas, _| stack(canvas, 24.0)) {
        assert!(region.contains(Aabb::new([-12.0, -2.0], [12.0, 5.0])), "{region:?}");
    }
}

#[test]
fn a_level_is_not_cropped_to_gain_a_little() {
    let [still, _] = regions(|canvas, _| {
        stack(canvas, 36.0);
        rect(canvas, Role::Dynamic, 9, [17.0, 0.5], [1.0; 2]);
        rect(canvas, Role::Dynamic, 10, [-3.0, 0.5], [1.0; 2]);
    });
    assert!(still.contains(Aabb::new([-18.0, -2.0], [18.0, 5.0])), "{still:?}");
}

#[test]
fn a_lone_body_is_shown_wherever_it_ends() {
    let [still, _] = regions(|canvas, time| rect(canvas, Role::Dynamic, 1, [0.0, -5.0 * time * time], [1.0; 2]));
    assert!(still.contains_point(Vec2::new(0.0, -500.0)) && still.size().length() < 30.0, "{still:?}");
}

#[test]
fn an_empty_world_has_a_frame() {
    assert_eq!(regions(|_, _| {}), [Aabb::new([-1.0, -1.0], [1.0, 1.0]); 2]);
}

#[test]
fn gravity_points_down_the_page() {
    let row_of_y_1 = |y_down| View::fit(Aabb::new([-2.0, -2.0], [2.0, 2.0]), [100, 100], y_down).pixel(Vec2::Y).y;
    assert_eq!((row_of_y_1(false), row_of_y_1(true)), (25.0, 75.0));
}

#[test]
fn a_floor_of_a_thousand_kilometres_is_still_painted() {
    let reel = filmed(Reel::still(0), 0, |canvas, _| rect(canvas, Role::Static, 0, [0.0, -1.0], [1e6, 2.0]));
    let view = View::fit(Aabb::new([-0.01, -0.01], [0.01, 0.01]), [100, 100], false);
    let colors: Vec<_> = raster::colors(&raster::render(reel.last(), &view)).collect();
    let is_background = |row: usize| colors[100 * row + 50] == style::BACKGROUND.0[..3];
    assert!(is_background(45) && !is_background(55));
}

#[test]
fn a_reel_over_its_budget_keeps_evenly_spaced_frames_and_the_end() {
    let mut reel = Reel::animation(1001, 1.0 / 60.0);
    reel.most_bytes = 10_000;
    let reel = filmed(reel, 1001, |canvas, time| rect(canvas, Role::Dynamic, 1, [60.0 * time, 0.0], [1.0; 2]));
    assert!(reel.all().iter().map(|shot| shot.rest.bytes()).sum::<usize>() <= 10_000);
    let steps: Vec<f32> = reel.all().iter().map(|shot| shot.rest.figures()[0].bounds.center().x.round()).collect();
    let (end, others) = steps.split_last().unwrap();
    assert_eq!(*end, 1001.0);
    assert!(others.len() > 50 && others.windows(2).all(|pair| pair[1] - pair[0] == steps[1]), "{steps:?}");
}

#[test]
fn a_gif_plays_at_true_speed_and_its_frames_add_up_to_the_last_picture() {
    let reel = filmed(Reel::animation(120, 1.0 / 60.0), 120, |canvas, time| {
        stack(canvas, 10.0);
        rect(canvas, Role::Dynamic, 9, [2.0 + time, 0.5], [1.0; 2]);
    });
    let view = View::fit(Framing::Action.region(&reel), [200, 200], false);
    let mut file = Vec::new();
    gif::write(&reel, &view, &mut file, || {}).unwrap();

    let mut decoder = ::gif::Decoder::new(&file[..]).unwrap();
    let table = decoder.global_palette().unwrap().to_vec();
    let (mut screen, mut delays) = (vec![0; (view.width * view.height) as usize], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(delays.is_empty() || frame.width < 30, "a later frame holds only the moving crate");
        delays.push(frame.delay);
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &index) in frame.buffer.iter().enumerate().filter(|&(_, &index)| Some(index) != frame.transparent) {
            screen[(top + at / width) * view.width as usize + left + at % width] = usize::from(index);
        }
    }
    assert_eq!(delays[..delays.len() - 1].iter().sum::<u16>(), 200);
    for (index, wanted) in screen.into_iter().zip(raster::colors(&raster::render(reel.last(), &view))) {
        assert!((0..3).all(|channel| table[3 * index + channel].abs_diff(wanted[channel]) < 10));
    }
}

#[test]
fn a_vehicle_that_drives_up_to_the_stack_is_shown_all_the_way() {
    let [_, animation] = regions(|canvas, time| {
        stack(canvas, 100.0);
        rect(canvas, Role::Dynamic, 9, [4.0 * time - 42.0, 0.5], [3.0, 1.0]);
    });
    assert!(animation.contains(Aabb::new([-43.5, 0.0], [0.5, 5.0])), "{animation:?}");
}
