//! The rules of the platformer. They need no window, so a test plays them too.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_input::prelude::*;
use bevy_math::{Vec2, vec2};
use bevy_stun2d::prelude::*;

/// Pixels in a metre.
pub const METER: f32 = 48.0;
/// Pixels a second.
const RUN_SPEED: f32 = 5.0 * METER;
/// Pixels a second. Under the level's gravity, the hero jumps 1.8 m high.
const JUMP_SPEED: f32 = 8.5 * METER;
/// The two ends of a stroke of the sword, from the middle of a hero who faces right.
const STROKE: [Vec2; 2] = [vec2(0.1 * METER, 1.1 * METER), vec2(1.3 * METER, -0.6 * METER)];

/// Steers a hero through whatever level is spawned. The level's things get their roles from their property `class`.
pub struct PlatformerPlugin;

#[derive(Component)]
pub struct Hero {
    /// 1 for right, and −1 for left.
    facing: f32,
}

/// How the present try is going.
#[derive(Resource, Debug, Default, PartialEq)]
pub struct Progress {
    pub coins: u32,
    pub has_won: bool,
}

/// The hero has swung the sword between these points.
#[derive(Message, Clone)]
pub struct Swing(pub [Vec2; 2]);

/// What the player has asked for since the last step. A frame may have no step, so a press is kept until one uses it.
#[derive(Resource, Default)]
struct Intent {
    run: f32,
    jump: bool,
    swing: bool,
}

impl Plugin for PlatformerPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Intent>()
            .init_resource::<Progress>()
            .add_message::<Swing>()
            .add_systems(RunFixedMainLoop, read_keys.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
            .add_systems(FixedUpdate, (steer, swing, touch).chain())
            .add_observer(spawn_hero)
            .add_observer(|_: On<LevelSpawned>, mut progress: ResMut<Progress>| *progress = Progress::default());
    }
}

/// The hero is a part of the level, so a restart or a reload replaces it too.
fn spawn_hero(added: On<Add, LevelProperties>, parts: Query<&LevelProperties>, mut commands: Commands) -> Result {
    if parts.get(added.entity)?.class() == Some("start") {
        commands
            .spawn((
                Hero { facing: 1.0 },
                // A physical character floats.
                CharacterController(Character::new().physical(true).air_control(1.0)),
                Collider::capsule(0.3 * METER, 0.9 * METER),
                ColliderDensity(0.7),
                Cuttable(false),
                CollidingEntities::default(),
                LevelPart,
                ChildOf(added.entity),
            ))
            .observe(|_: On<BodyRemoved>, mut commands: Commands| commands.run_system_cached(restart));
    }
    Ok(())
}

fn restart(mut level: Single<&mut LevelRoot>) {
    level.set_changed();
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut intent: ResMut<Intent>, mut commands: Commands) {
    let held = |codes: [KeyCode; 2]| f32::from(keys.any_pressed(codes));
    intent.run = held([KeyCode::ArrowRight, KeyCode::KeyD]) - held([KeyCode::ArrowLeft, KeyCode::KeyA]);
    intent.jump |= keys.any_just_pressed([KeyCode::Space, KeyCode::ArrowUp, KeyCode::KeyW]);
    intent.swing |= keys.just_pressed(KeyCode::KeyX);
    if keys.just_pressed(KeyCode::KeyR) {
        commands.run_system_cached(restart);
    }
}

fn steer(mut intent: ResMut<Intent>, mut physics: ResMut<Physics>, hero: Single<(Entity, &mut Hero)>) -> Result {
    let (entity, mut hero) = hero.into_inner();
    let wants_jump = std::mem::take(&mut intent.jump);
    let Some(mut character) = physics.character_mut(entity) else { return Ok(()) };
    character.walk(intent.run * RUN_SPEED)?;
    if wants_jump && (character.get().is_grounded() || character.get().body().is_wet()) {
        character.jump(JUMP_SPEED)?;
    }
    if intent.run != 0.0 {
        hero.facing = intent.run;
    }
    Ok(())
}

fn swing(mut intent: ResMut<Intent>, physics: Res<Physics>, hero: Single<(Entity, &Hero)>, mut commands: Commands) {
    let (entity, Hero { facing }) = *hero;
    if let Some(body) = physics.body(entity).filter(|_| std::mem::take(&mut intent.swing)) {
        let [from, to] = STROKE.map(|end| Vec2::from(body.position()) + end * vec2(*facing, 1.0));
        commands.slice(from, to);
        commands.write_message(Swing([from, to]));
    }
}

fn touch(
    touched: Single<&CollidingEntities, With<Hero>>,
    parts: Query<&LevelProperties>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    for &entity in *touched {
        match parts.get(entity).ok().and_then(LevelProperties::class) {
            Some("coin") => {
                progress.coins += 1;
                commands.entity(entity).despawn();
            }
            Some("hazard") => commands.run_system_cached(restart),
            Some("goal") => progress.has_won = true,
            _ => {}
        }
    }
}
