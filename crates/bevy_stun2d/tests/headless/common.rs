//! A game that the tests play step by step.

pub use bevy_app::prelude::*;
pub use bevy_ecs::prelude::*;
pub use bevy_math::{Quat, Vec2, Vec3, vec2};
pub use bevy_stun2d::prelude::*;
pub use bevy_transform::prelude::*;
pub use std::f32::consts::{FRAC_PI_2, PI};

use bevy_ecs::system::RunSystemOnce;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use std::cell::RefCell;
use std::time::Duration;

pub const G: f32 = 10.0;
/// Steps in a second.
pub const RATE: u32 = 50;
pub const DT: f32 = 1.0 / RATE as f32;

#[track_caller]
pub fn near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn near_point(found: impl Into<Vec2>, expected: [f32; 2], tolerance: f32) {
    let found = found.into();
    assert!(found.distance(expected.into()) <= tolerance, "{found} is not {expected:?} ± {tolerance}");
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

pub fn turned(transform: Transform, angle: f32) -> Transform {
    transform.with_rotation(Quat::from_rotation_z(angle))
}

/// A dynamic square of 1 m and 1 kg.
pub fn block(x: f32, y: f32) -> impl Bundle {
    (RigidBody::Dynamic, Collider::rectangle(1.0, 1.0), at(x, y))
}

/// Static ground whose top is at y = 0.
pub fn floor() -> impl Bundle {
    (Collider::rectangle(100.0, 1.0), at(0.0, -0.5))
}

/// The seeds of a random test: `STUN2D_SEEDS` of them, or else `count`.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("STUN2D_SEEDS").map_or(count, |count| count.parse().unwrap())
}

thread_local!(static ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        ERRORS.with_borrow_mut(|errors| errors.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// Checks that one error has been logged since the last call, and that it has these words.
#[track_caller]
pub fn expect_error(words: &[&str]) {
    let errors = ERRORS.take();
    assert!(errors.len() == 1 && words.iter().all(|word| errors[0].contains(word)), "{errors:?} for {words:?}");
}

pub fn forget_errors_about(words: &str) {
    ERRORS.with_borrow_mut(|errors| errors.retain(|error| !error.contains(words)));
}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

/// It fails its test if anything is logged that the test does not expect.
pub struct Game {
    pub app: App,
}

impl Drop for Game {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(ERRORS.take(), [""; 0]);
        }
    }
}

impl Game {
    pub fn new() -> Self {
        let mut game = Self::with(PhysicsPlugin::default());
        game.app.insert_resource(Gravity(vec2(0.0, -G)));
        game
    }

    pub fn weightless() -> Self {
        let mut game = Self::new();
        game.app.insert_resource(Gravity(Vec2::ZERO));
        game
    }

    pub fn with<M>(plugins: impl bevy_app::Plugins<M>) -> Self {
        let _ = log::set_logger(&Recorder);
        log::set_max_level(log::LevelFilter::Warn);
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin)).add_plugins(plugins);
        app.insert_resource(Time::<Fixed>::from_hz(RATE.into()));
        // The first frame has no length.
        app.update();
        Self { app }
    }

    /// One frame, as long as this many hundredths of a step.
    pub fn frame(&mut self, percent: u32) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / RATE * percent / 100));
        self.app.update();
    }

    pub fn steps(&mut self, count: u32) {
        (0..count).for_each(|_| self.frame(100));
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    pub fn exists(&self, entity: Entity) -> bool {
        self.app.world().get_entity(entity).is_ok()
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.app.world().entity(entity).contains::<C>()
    }

    #[track_caller]
    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    #[track_caller]
    pub fn get_mut<C: Component<Mutability = bevy_ecs::component::Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world().get_mut(entity).unwrap()
    }

    pub fn commands(&mut self, queue: impl FnOnce(&mut Commands)) {
        queue(&mut self.world().commands());
        self.world().flush();
    }

    pub fn query<T: 'static>(&mut self, ask: impl Fn(&SpatialQuery) -> T + Send + Sync + 'static) -> T {
        self.world().run_system_once(move |query: SpatialQuery| ask(&query)).unwrap()
    }

    pub fn physics(&self) -> &Physics {
        self.app.world().resource()
    }

    pub fn physics_mut(&mut self) -> Mut<'_, Physics> {
        self.world().resource_mut()
    }

    #[track_caller]
    pub fn body(&self, entity: Entity) -> stun2d::BodyRef<'_> {
        self.physics().body(entity).unwrap()
    }

    #[track_caller]
    pub fn shape(&self, entity: Entity) -> stun2d::ShapeRef<'_> {
        self.physics().shapes(entity).next().unwrap()
    }

    /// The engine's bodies, shapes and joints.
    pub fn counts(&self) -> [usize; 3] {
        let counts = self.physics().engine().counts();
        [counts.bodies, counts.shapes, counts.joints]
    }

    /// Where the entity is drawn. After whole steps, that is where it was one step ago.
    #[track_caller]
    pub fn drawn(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).translation().truncate()
    }

    #[track_caller]
    pub fn velocity(&self, entity: Entity) -> Vec2 {
        self.get::<LinearVelocity>(entity).0
    }

    /// Collects these messages from now on, as a system in `Update` reads them.
    pub fn listen<M: Message + Clone>(&mut self) {
        let collect =
            |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(messages.read().cloned());
        self.app.insert_resource(Heard::<M>(Vec::new())).add_systems(Update, collect);
    }

    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world().resource_mut::<Heard<M>>().0)
    }
}
