//! Plays the platformer example with simulated keys.

#[path = "../../examples/platformer/game.rs"]
mod game;

use crate::common::*;
use crate::levels::Studio;
use bevy_input::ButtonInput;
use bevy_input::keyboard::KeyCode::{self, ArrowLeft, ArrowRight, KeyR, KeyX, Space};
use game::{Hero, METER, PlatformerPlugin, Progress, Swing};

struct Player(Studio);

impl Player {
    fn new() -> Self {
        let mut studio = Studio::with_units(METER);
        studio.app.init_resource::<ButtonInput<KeyCode>>().add_plugins(PlatformerPlugin);
        studio.write("level.json", include_str!("../../examples/platformer/level.json"));
        studio.open("level.json");
        studio.steps(1);
        Self(studio)
    }

    fn hero(&mut self) -> Entity {
        self.0.world().query_filtered::<Entity, With<Hero>>().single(self.0.world()).unwrap()
    }

    fn body(&mut self) -> stun2d::BodyRef<'_> {
        let hero = self.hero();
        self.0.body(hero)
    }

    /// In metres.
    fn place(&mut self) -> Vec2 {
        Vec2::from(self.body().position()) / METER
    }

    fn is_grounded(&mut self) -> bool {
        self.body().character().unwrap().is_grounded()
    }

    fn progress(&mut self) -> &Progress {
        self.0.world().resource()
    }

    /// Holds these keys, and no others, for some steps.
    fn hold(&mut self, keys: &[KeyCode], steps: u32) {
        for _ in 0..steps {
            let mut input = self.0.world().resource_mut::<ButtonInput<KeyCode>>();
            input.clear();
            let released: Vec<_> = input.get_pressed().copied().filter(|key| !keys.contains(key)).collect();
            released.into_iter().for_each(|key| input.release(key));
            keys.iter().for_each(|&key| input.press(key));
            self.0.steps(1);
        }
    }

    #[track_caller]
    fn hold_until(&mut self, keys: &[KeyCode], is_done: impl Fn(&mut Self) -> bool) {
        for _ in 0..8 * RATE {
            self.hold(keys, 1);
            if is_done(self) {
                return;
            }
        }
        panic!("the hero is stuck at {}", self.place());
    }

    #[track_caller]
    fn run_to(&mut self, x: f32) {
        self.hold_until(&[ArrowRight], |player| player.place().x >= x);
    }

    #[track_caller]
    fn leap(&mut self) {
        self.hold(&[ArrowRight, Space], 3);
        self.hold_until(&[ArrowRight], Self::is_grounded);
    }

    /// The speed in m/s over a fifth of a second with these keys, once it is steady.
    fn pace(&mut self, keys: &[KeyCode]) -> f32 {
        self.hold(keys, 2 * RATE / 5);
        let start = self.place().x;
        self.hold(keys, RATE / 5);
        5.0 * (self.place().x - start)
    }

    fn teleport(&mut self, x: f32, y: f32) {
        let hero = self.hero();
        self.0.physics_mut().body_mut(hero).unwrap().set_position(vec2(x, y) * METER).unwrap();
    }

    fn bridge_angle(&mut self) -> f32 {
        let bridge = self.0.named("drawbridge");
        self.0.body(bridge).angle()
    }

    fn rope_is_whole(&mut self) -> bool {
        let rope = self.0.named("rope");
        self.0.physics().cord(rope).unwrap().is_whole()
    }
}

#[test]
fn the_level_is_played_from_the_start_to_the_goal() {
    let mut player = Player::new();
    let hero = player.hero();
    near(player.pace(&[ArrowRight]), 5.0, 0.05);

    // The belt runs against the hero at 3 m/s.
    player.run_to(11.0);
    assert_eq!(player.progress().coins, 1);
    near(player.pace(&[]), -3.0, 0.05);
    near(player.pace(&[ArrowRight]), 2.0, 0.05);

    // The pit lies from 16 m to 18.5 m, with a coin above it.
    player.run_to(15.6);
    player.leap();
    assert!(player.place().x > 18.5);
    assert_eq!(player.progress().coins, 2);

    // The hero has 0.7 of the water's density. Swimming is slower than running, and the bank takes a jump.
    player.run_to(22.6);
    player.hold(&[], 4 * RATE);
    assert!(!player.is_grounded());
    near(player.body().wet_share(), 0.7, 0.1);
    let swimming = player.pace(&[ArrowRight]);
    assert!((1.0..4.0).contains(&swimming), "{swimming}");
    player.run_to(29.0);
    player.hold(&[ArrowRight], RATE);
    assert!(player.place().x < 31.0);
    player.hold_until(&[ArrowRight], |player| {
        player.hold(&[ArrowRight, Space], 1);
        player.place().x > 31.0 && !player.body().is_wet()
    });

    // The raised bridge bars the way, and a stroke that misses the rope does nothing.
    player.run_to(37.0);
    player.hold(&[ArrowRight, Space], RATE);
    player.0.listen::<Swing>();
    player.hold(&[ArrowRight, KeyX], RATE / 2);
    assert!(player.place().x < 39.0 && player.rope_is_whole());
    near(player.bridge_angle(), 1.22, 0.05);
    let strokes = player.0.heard::<Swing>();
    assert!(matches!(strokes[..], [Swing([from, to])] if to.x > from.x));

    player.hold_until(&[ArrowLeft], |player| player.place().x < 33.5);
    player.run_to(34.0);
    player.hold(&[KeyX], 2);
    assert!(!player.rope_is_whole());
    player.hold(&[], 2 * RATE);
    near(player.bridge_angle(), 0.0, 0.01);

    player.run_to(48.0);
    assert!(!player.progress().has_won);
    player.run_to(49.5);
    assert!(player.progress().has_won && player.progress().coins >= 3);
    assert_eq!(player.hero(), hero, "the level has restarted on the way");
}

#[test]
fn lava_a_fall_and_the_key_r_restart_the_level() {
    let mut player = Player::new();
    let whole = player.0.counts();
    for (keys, [x, y]) in [(&[][..], [17.0, -1.0]), (&[], [42.0, -9.0]), (&[KeyR], [5.0, 0.8])] {
        let hero = player.hero();
        player.teleport(10.0, 0.8);
        player.hold(&[], 3);
        assert_eq!(player.progress().coins, 1);
        player.teleport(x, y);
        player.hold_until(keys, |player| !player.0.exists(hero));
        player.hold(&[], 2);
        near_point(player.place(), [0.0, 0.75], 0.06);
        assert_eq!(player.progress(), &Progress::default());
        assert_eq!(player.0.counts(), whole);
    }
}
