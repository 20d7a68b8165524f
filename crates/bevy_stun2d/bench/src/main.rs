//! Times whole frames of a Bevy app with no window, with this plugin and with Avian, in one run.
//!
//! A frame is one `App::update` with one fixed step: the engine, its syncing, interpolation where that is the
//! default, and Bevy's own propagation of transforms. Both engines have one thread and four sub-steps.

mod engines;
mod scenes;

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use engines::{Avian, Engine, Stun2d};
use scenes::{AWAKE, Crowd, SLEEPING};

const STEP: Duration = Duration::from_micros(16_667);
/// Enough for both engines to put the resting bodies to sleep.
const SETTLING_FRAMES: usize = 120;
const TIMED_FRAMES: usize = 200;
/// Each frame counts with its least time among the runs.
const RUNS: usize = 3;

/// What a world holds besides its crowd.
#[derive(Clone, Copy, PartialEq)]
enum Extra {
    Nothing,
    Sleepers,
    /// As many entities with only a `Transform`, which shows what Bevy itself spends on the sleepers.
    Transforms,
}

/// Gives the milliseconds of each frame.
type Timer = fn(Crowd, Extra) -> Vec<f64>;

const CASES: [(Timer, Extra); 5] = [
    (time::<Stun2d>, Extra::Nothing),
    (time::<Stun2d>, Extra::Sleepers),
    (time::<Stun2d>, Extra::Transforms),
    (time::<Avian>, Extra::Nothing),
    (time::<Avian>, Extra::Sleepers),
];

fn main() {
    println!(
        "| {AWAKE} awake | stun2d | Avian | Lead | {SLEEPING} sleepers add | As many `Transform`s add | In Avian |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for crowd in [Crowd::Pyramids, Crowd::Heap] {
        let mut least = CASES.map(|_| vec![f64::INFINITY; TIMED_FRAMES]);
        for _ in 0..RUNS {
            for (least, (time, extra)) in least.iter_mut().zip(CASES) {
                least.iter_mut().zip(time(crowd, extra)).for_each(|(least, time)| *least = least.min(time));
            }
        }
        let means = least.map(|times| times.iter().sum::<f64>() / times.len() as f64);
        let [ours, with_sleepers, with_transforms, theirs, theirs_with_sleepers] = means;
        let percent = |more: f64, base: f64| 100.0 * (more / base - 1.0);
        println!(
            "| {crowd:?} | {ours:.2} ms | {theirs:.2} ms | {:.1}× | {:.0}% | {:.0}% | {:.0}% |",
            theirs / ours,
            percent(with_sleepers, ours),
            percent(with_transforms, ours),
            percent(theirs_with_sleepers, theirs),
        );
    }
}

fn time<E: Engine>(crowd: Crowd, extra: Extra) -> Vec<f64> {
    let sleepers = if extra == Extra::Sleepers { SLEEPING } else { 0 };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .insert_resource(Time::<Fixed>::from_duration(STEP))
        .insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
    E::install(&mut app);
    app.finish();
    app.cleanup();
    crowd.things().into_iter().chain(scenes::sleepers(sleepers)).for_each(|thing| E::spawn(app.world_mut(), thing));
    if extra == Extra::Transforms {
        app.world_mut().spawn_batch(vec![Transform::IDENTITY; SLEEPING]);
    }
    (0..SETTLING_FRAMES).for_each(|_| app.update());

    let frame = |_| {
        let start = Instant::now();
        app.update();
        start.elapsed().as_secs_f64() * 1000.0
    };
    let times = (0..TIMED_FRAMES).map(frame).collect();

    // A figure means nothing unless the engine did the work that it was given.
    let world = app.world_mut();
    assert_eq!(world.query::<&E::Sleeping>().iter(world).len(), sleepers, "bodies asleep");
    assert!(world.query::<&Transform>().iter(world).all(|at| at.translation.y > -1.0), "a body has fallen out");
    times
}
