//! A sync test of `bevy_ggrs`, which rolls back in every frame and compares the checksums.

use crate::common::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, RollbackFrameCount};

type Config = GgrsConfig<u8>;

const FRAMES: u32 = 36;

/// A body that the game knows.
#[derive(Component, Clone, Copy, Debug, Hash, PartialEq)]
#[require(Rollback)]
enum Role {
    Player,
    Plank,
    Vase,
    Despawned,
    Hidden,
}

/// What the game has heard, in frames that were not rolled back.
#[derive(Resource, Clone, Copy, Debug, Default, Hash, PartialEq)]
struct Score {
    splits: u32,
    broken_joints: u32,
    touches: u32,
    partings: u32,
}

/// What must not be rolled back.
#[derive(Resource, Default)]
struct Record {
    mismatches: u32,
    /// How often a plank has been spawned: at the start, as a piece, or by a rollback.
    planks: u32,
}

fn spawn_level(game: &mut Game) {
    game.spawn((floor(), CollisionEventsEnabled));
    game.spawn((WaterRegion::rectangle(3.0, 1.0), at(0.0, 0.5)));
    game.spawn((Role::Player, CharacterController::default(), Collider::capsule(0.3, 1.0), at(-5.0, 0.8)));
    let plank = game.spawn((Role::Plank, block(0.0, 0.5)));
    let layers = CollisionLayers::default().with_own_group(-1, plank);
    game.spawn((ChildOf(plank), Rollback, Collider::circle(0.2), at(0.6, 0.0), layers));
    game.spawn((ChildOf(plank), Collider::rectangle(0.8, 0.2), at(0.0, 0.6), Mass(1.0)));
    game.spawn((Role::Vase, block(4.0, 1.2), Fragile::new(2.0, 3)));
    let lamp = game.spawn((block(8.0, 4.0), LinearVelocity(Vec2::X)));
    game.spawn((
        Joint::rope(None, lamp).with_anchors(vec2(8.0, 5.0), vec2(8.0, 4.0)).with_length(1.3).with_break_force(5.0),
        Rollback,
    ));
    let despawned = game.spawn((Role::Despawned, block(12.0, 0.5)));
    game.spawn(Joint::revolute(None, despawned));
    game.spawn(Cord::new(None, vec2(12.0, 3.0), despawned, vec2(0.0, 0.5), 0.1).with_links(2));
    game.spawn((Role::Hidden, block(16.0, 0.5)));
}

fn read_input(mut commands: Commands, mut presses: Local<u8>) {
    *presses += 1;
    commands.insert_resource(LocalInputs::<Config>([(0, *presses % 4)].into_iter().collect()));
}

fn act(
    mut commands: Commands,
    mut physics: ResMut<Physics>,
    frame: Res<RollbackFrameCount>,
    inputs: Res<PlayerInputs<Config>>,
    roles: Query<(Entity, &Role)>,
) -> Result {
    for (entity, role) in &roles {
        match (role, frame.0) {
            (Role::Player, 2..) => physics.character_mut(entity).unwrap().walk(inputs[0].0.into())?,
            (Role::Despawned, 10) => commands.entity(entity).despawn(),
            (Role::Hidden, 12) => commands.entity(entity).despawn_rollback(),
            _ => {}
        }
    }
    match frame.0 {
        6 => commands.slice(vec2(0.0, -0.1), vec2(0.0, 2.0)),
        8 => commands.slice(vec2(-2.0, 0.3), vec2(2.0, 0.2)),
        14 => _ = commands.spawn((block(20.0, 0.6), Rollback)),
        20 => commands.explode(Explosion::new([0.0, 2.0], 4.0, 1.0)),
        _ => {}
    }
    Ok(())
}

/// It rolls back `distance` frames in each frame.
fn session(distance: usize) -> Game {
    let mut game = Game::with((GgrsPlugin::<Config>::default(), GgrsPhysicsPlugin::default()));
    game.app
        .insert_resource(RollbackFrameRate(RATE as usize))
        .init_resource::<Score>()
        .init_resource::<Record>()
        .rollback_component_with_copy::<Role>()
        .checksum_component_with_hash::<Role>()
        .checksum_component::<Transform>(|it| {
            it.translation.x.to_bits() as u64 ^ (it.rotation.z.to_bits() as u64) << 32
        })
        .rollback_resource_with_copy::<Score>()
        .checksum_resource_with_hash::<Score>()
        .add_systems(bevy_ggrs::ReadInputs, read_input)
        .add_systems(GgrsSchedule, act.before(PhysicsSystems::Sync))
        .add_observer(|_: On<Split>, mut score: ResMut<Score>| score.splits += 1)
        .add_observer(|_: On<JointBroken>, mut score: ResMut<Score>| score.broken_joints += 1)
        .add_observer(|_: On<CollisionStart>, mut score: ResMut<Score>| score.touches += 1)
        .add_observer(|_: On<CollisionEnd>, mut score: ResMut<Score>| score.partings += 1)
        .add_observer(|_: On<SyncTestMismatch>, mut record: ResMut<Record>| record.mismatches += 1)
        .add_observer(|added: On<Add, Role>, roles: Query<&Role>, mut record: ResMut<Record>| {
            record.planks += u32::from(roles.get(added.entity) == Ok(&Role::Plank));
        });
    spawn_level(&mut game);
    let builder = SessionBuilder::<Config>::new().with_num_players(1).unwrap().with_check_distance(distance);
    game.app.insert_resource(Session::SyncTest(builder.start_synctest_session().unwrap()));
    game
}

#[test]
fn a_sync_test_agrees_with_itself_and_with_a_game_that_never_rolls_back() {
    let [plain, rolled] = [0, 4].map(|distance| {
        let mut game = session(distance);
        game.steps(FRAMES);
        let world = game.app.world();
        let Record { mismatches, planks } = *world.resource();
        assert_eq!((mismatches, world.resource::<RollbackFrameCount>().0), (0, FRAMES as i32));
        let (score, hash) = (*world.resource::<Score>(), game.physics().engine().state_hash());
        let colliders = game.world().query::<&Collider>().iter(game.app.world()).count();
        (planks, (score, hash, colliders))
    });
    assert_eq!(rolled.1, plain.1);
    let (score, ..) = plain.1;
    assert_eq!((score.splits, score.broken_joints), (4, 1));
    assert!(rolled.0 > 2 * plain.0, "too little came back under a new id");
}

#[test]
fn the_checksum_covers_the_engine() {
    let mut game = session(2);
    // A `Local` is not rolled back, and the bodies' transforms do not show this.
    let cheat = |mut physics: ResMut<Physics>, mut runs: Local<f32>| {
        *runs += 1.0;
        physics.engine_mut().add_field(Field::uniform([90.0, 0.0], [91.0, *runs], Vec2::X)).unwrap();
    };
    game.app.add_systems(GgrsSchedule, cheat.before(act));
    game.steps(6);
    assert!(game.app.world().resource::<Record>().mismatches > 0);
    forget_errors_about("checksum");
}
