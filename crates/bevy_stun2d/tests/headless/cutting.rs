//! Slicing, shattering and carving entities.

use crate::colliders::area;
use crate::common::*;

#[derive(Component, Clone, Debug, PartialEq)]
struct Flavour(&'static str);

/// The pieces of the one split since the last call, from left to right.
pub fn pieces(game: &mut Game, of: Entity) -> Vec<Entity> {
    game.frame(0);
    let mut splits = game.heard::<Split>();
    assert_eq!(splits.iter().map(|split| split.body).collect::<Vec<_>>(), [of]);
    assert!(!game.exists(of));
    splits[0].pieces.sort_by(|&a, &b| game.body(a).aabb().min.x.total_cmp(&game.body(b).aabb().min.x));
    splits.remove(0).pieces
}

pub fn slice_at(game: &mut Game, x: f32) {
    game.commands(|commands| commands.slice(vec2(x, -50.0), vec2(x, 50.0)));
}

fn game() -> Game {
    let mut game = Game::weightless();
    game.listen::<Split>();
    game
}

#[test]
fn pieces_are_clones_with_their_own_share_and_motion() {
    let mut game = game();
    let level = game.spawn(Transform::IDENTITY);
    let plank =
        (Collider::rectangle(2.0, 1.0), Transform::from_xyz(0.0, 0.0, 3.0).with_scale(Vec3::new(2.0, 1.0, 1.0)));
    let push = ExternalForce { force: vec2(8.0, 0.0), torque: 0.0 };
    let plank =
        game.spawn((RigidBody::Dynamic, plank, Mass(8.0), AngularVelocity(1.0), push, Flavour("oak"), ChildOf(level)));
    slice_at(&mut game, 1.0);
    let pieces = pieces(&mut game, plank);
    assert_eq!(game.get::<Children>(level).len(), 2);
    for (&piece, (mass, center)) in pieces.iter().zip([(6.0, -0.5), (2.0, 1.5)]) {
        assert_eq!((game.get::<Flavour>(piece), game.get::<Transform>(piece).translation.z), (&Flavour("oak"), 3.0));
        near(game.get::<Mass>(piece).0, mass, 1e-4);
        near(area(game.get(piece)), 2.0 * mass / 8.0, 1e-4);
        near_point(game.velocity(piece), [0.0, center], 1e-4);
    }
    game.steps(2);
    assert_eq!((game.counts(), game.heard::<Split>().len()), ([2, 2, 0], 0));
    near(game.body(pieces[0]).mass(), 6.0, 1e-4);
    near(game.velocity(pieces[1]).x, 2.0 * DT, 0.01);
}

#[test]
fn a_slice_between_steps_does_not_jolt_the_picture_and_pieces_can_be_sliced_again() {
    let mut game = game();
    let [whole, bystander] = [0.0, 9.0].map(|x| game.spawn((block(x, 0.0), LinearVelocity(Vec2::Y / DT))));
    game.frame(250);
    slice_at(&mut game, 0.0);
    near(game.get::<Transform>(bystander).translation.y, 1.5, 1e-4);
    let halves = pieces(&mut game, whole);
    slice_at(&mut game, 0.25);
    let quarters = pieces(&mut game, halves[1]);
    near(game.drawn(quarters[0]).y, 1.5, 1e-4);
    game.steps(2);
    for (piece, mass) in [(halves[0], 0.5), (quarters[0], 0.25), (quarters[1], 0.25)] {
        near(game.drawn(piece).y, 3.5, 1e-3);
        near(game.body(piece).mass(), mass, 1e-5);
    }
}

#[test]
fn a_slice_respects_masks_and_cuttable_and_works_while_paused() {
    let mut game = game();
    game.physics_mut().set_paused(true);
    game.spawn(block(0.0, 0.0));
    game.spawn((block(0.0, 2.0), CollisionLayers::new(0b10, !0), Cuttable(false)));
    let wall =
        game.spawn((Collider::rectangle(1.0, 1.0), at(0.0, 4.0), CollisionLayers::new(0b10, !0), Cuttable(true)));
    game.commands(|commands| commands.slice_masked(vec2(0.0, -9.0), vec2(0.0, 9.0), 0b10));
    let pieces = pieces(&mut game, wall);
    game.steps(1);
    assert!(pieces.len() == 2 && pieces.iter().all(|&piece| !game.has::<RigidBody>(piece)));
    assert_eq!(game.counts(), [4, 4, 0]);
}

#[test]
fn children_are_divided_or_go_with_their_piece() {
    let mut game = game();
    let dumbbell = game.spawn(RigidBody::Dynamic);
    let grip = game.spawn((turned(at(0.0, 0.0), FRAC_PI_2), Flavour("grip"), ChildOf(dumbbell)));
    game.spawn((Collider::rectangle(0.5, 4.0), ColliderDensity(2.0), ChildOf(grip)));
    let weights = [-2.5, 2.5].map(|x| game.spawn((Collider::circle(1.0), at(x, 0.0), ChildOf(dumbbell))));
    let label = game.spawn((at(3.0, 2.0), ChildOf(dumbbell)));
    slice_at(&mut game, 1.0);
    let pieces = pieces(&mut game, dumbbell);
    game.steps(1);
    assert_eq!(
        [weights[0], weights[1], label].map(|child| game.get::<ChildOf>(child).0),
        [pieces[0], pieces[1], pieces[1]]
    );
    assert_eq!(game.get::<Collider>(weights[0]), &Collider::circle(1.0));
    assert_eq!(game.counts(), [2, 4, 0]);
    for (&piece, length) in pieces.iter().zip([3.0, 1.0]) {
        near(game.body(piece).mass(), PI + length, 1e-3);
        let grip = game.get::<Children>(piece).iter().find(|&child| game.has::<Flavour>(child)).unwrap();
        let bar = game.get::<Children>(grip)[0];
        near(area(game.get(bar)), 0.5 * length, 1e-4);
        assert!(game.get::<Collider>(bar).triangles().as_flattened().iter().all(|corner| corner.x.abs() < 0.251));
    }
    game.entity(weights[1]).despawn();
    game.steps(1);
    assert_eq!(game.counts(), [2, 3, 0]);
}

#[test]
fn joints_follow_their_anchors() {
    let mut game = game();
    let plank = game.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 1.0)));
    let left = game.spawn(Joint::revolute(None, plank).with_anchor(vec2(-1.5, 0.0)));
    game.entity(plank).insert(Joint::revolute(None, plank).with_anchor(vec2(1.5, 0.0)));
    game.steps(1);
    let id = game.physics().joint(left).unwrap().id();
    slice_at(&mut game, 0.0);
    let pieces = pieces(&mut game, plank);
    game.steps(2);
    assert_eq!((game.get::<Joint>(left).body2, game.physics().joint(left).unwrap().id()), (pieces[0], id));
    assert_eq!(pieces.iter().map(|&piece| game.body(piece).joints().count()).collect::<Vec<_>>(), [1, 1]);
    game.entity(pieces[1]).despawn();
    game.steps(1);
    let joints: Vec<_> = game.world().query_filtered::<Entity, With<Joint>>().iter(game.app.world()).collect();
    assert_eq!(joints, [left]);
}

#[test]
fn a_fragile_pane_becomes_dynamic_shards_that_take_the_hit() {
    #[derive(Resource, Default)]
    struct Diary(Vec<&'static str>);
    let mut game = game();
    game.app.init_resource::<Diary>();
    game.listen::<Hit>();
    let pane =
        game.spawn((Collider::rectangle(0.2, 3.0), Fragile::new(3.0, 8), CollisionEventsEnabled, Flavour("glass")));
    game.entity(pane).observe(|_: On<Hit>, mut diary: ResMut<Diary>| diary.0.push("hit")).observe(
        |split: On<Split>, flavours: Query<&Flavour>, mut diary: ResMut<Diary>| {
            diary.0.push(flavours.get(split.body).unwrap().0)
        },
    );
    let stone = game.spawn((block(-2.0, 0.0), LinearVelocity(vec2(10.0, 0.0))));
    game.steps(20);
    let shards = pieces(&mut game, pane);
    assert_eq!(game.app.world().resource::<Diary>().0, ["glass"]);
    let hits = game.heard::<Hit>();
    let struck = [hits[0].body1, hits[0].body2];
    assert!(struck.contains(&stone) && struck.iter().any(|body| shards.contains(body)), "{hits:?}");
    near(hits[0].speed, 10.0, 1e-3);
    assert_eq!((shards.len(), game.counts()[0]), (8, 9));
    near(shards.iter().map(|&shard| area(game.get(shard))).sum(), 0.6, 1e-3);
    assert!(
        shards.iter().all(|&shard| game.get::<RigidBody>(shard) == &RigidBody::Dynamic && !game.has::<Fragile>(shard))
    );
    assert!(shards.iter().any(|&shard| game.drawn(shard).x > 0.5));
}

#[test]
fn an_observer_can_shatter_what_was_hit() {
    let mut game = game();
    game.listen::<CollisionStart>();
    game.listen::<CollisionEnd>();
    game.spawn(floor());
    let vase = game.spawn((block(0.0, 1.0), LinearVelocity(vec2(0.0, -5.0)), CollisionEventsEnabled));
    game.entity(vase).observe(|hit: On<Hit>, mut commands: Commands| {
        commands.shatter(hit.body1, Shatter::new(5).at(hit.point).seed(1))
    });
    game.steps(20);
    let shards = pieces(&mut game, vase);
    near(shards.iter().map(|&shard| game.body(shard).mass()).sum(), 1.0, 1e-4);
    shards.into_iter().for_each(|shard| game.entity(shard).despawn());
    game.steps(1);
    assert_eq!(game.heard::<CollisionStart>().len(), game.heard::<CollisionEnd>().len());
    assert_eq!(game.counts(), [1, 1, 0]);
}

#[test]
fn a_carve_rewrites_only_the_colliders_that_it_bites() {
    let mut game = game();
    let terrain = game.spawn((RigidBody::Static, Cuttable(true), at(10.0, 0.0)));
    let tiles =
        [0.0, 4.0, 8.0].map(|x| game.spawn((Collider::rectangle(4.0, 4.0), turned(at(x, 0.0), PI), ChildOf(terrain))));
    game.commands(|commands| commands.carve(Collider::rectangle(2.0, 2.0), vec2(10.0, 2.0)));
    near(area(game.get(tiles[0])), 16.0 - 2.0, 1e-3);
    assert_eq!(game.get::<Collider>(tiles[1]), &Collider::rectangle(4.0, 4.0));

    game.commands(|commands| commands.carve(Collider::rectangle(4.2, 5.0), vec2(18.0, 0.0)));
    assert!(!game.has::<Collider>(tiles[2]));

    game.get_mut::<Transform>(terrain).scale *= 2.0;
    game.steps(1);
    let hit = game.query(|query| query.cast_ray(vec2(10.0, 9.0), vec2(10.0, 0.0), &Default::default())).unwrap();
    assert_eq!(hit.collider, tiles[0]);
    near(hit.point.y, 2.0, 1e-3);
}

#[test]
fn a_carve_can_split_a_body_or_leave_nothing() {
    let mut game = game();
    game.listen::<BodyRemoved>();
    let beam = game.spawn((RigidBody::Dynamic, Collider::rectangle(6.0, 1.0)));
    game.commands(|commands| commands.carve(Collider::rectangle(2.0, 2.0), Vec2::ZERO));
    let ends = pieces(&mut game, beam);
    near(area(game.get(ends[0])), 2.0, 1e-3);
    game.commands(|commands| commands.carve(Collider::circle(2.0), vec2(2.0, 0.0)));
    assert_eq!((game.exists(ends[0]), game.exists(ends[1])), (true, false));
    game.steps(2);
    let removals: Vec<_> = game.heard::<BodyRemoved>().iter().map(|removed| (removed.body, removed.reason)).collect();
    assert_eq!(removals, [(ends[1], Removal::CarvedAway)]);
}

#[test]
fn slices_made_in_the_engine_reach_the_entities_after_a_step() {
    let mut game = game();
    let [kept, dropped] = [0.0, 5.0].map(|y| game.spawn(block(0.0, y)));
    game.steps(1);
    for x in [-0.25, 0.25] {
        game.physics_mut().engine_mut().slice([x, -9.0], [x, 9.0]).unwrap();
    }
    game.entity(dropped).despawn();
    game.steps(1);
    let masses: Vec<_> = pieces(&mut game, kept).iter().map(|&piece| game.body(piece).mass()).collect();
    assert_eq!((masses, game.counts()), (vec![0.25, 0.5, 0.25], [3, 3, 0]));
}

#[test]
fn what_is_despawned_between_a_shatter_and_its_events_leaves_nothing_behind() {
    for despawn_body in [true, false] {
        let mut game = game();
        let pane = game.spawn((RigidBody::Static, Fragile::new(3.0, 4)));
        let glass = game.spawn((Collider::rectangle(0.2, 3.0), ChildOf(pane)));
        game.spawn((block(-2.0, 0.0), LinearVelocity(vec2(10.0, 0.0))));
        let despawn = move |mut commands: Commands, physics: Res<Physics>| {
            if physics.body(pane).is_none() {
                commands.entity(if despawn_body { pane } else { glass }).try_despawn();
            }
        };
        game.app.add_systems(FixedPostUpdate, despawn.after(PhysicsSystems::Step).before(PhysicsSystems::Writeback));
        game.steps(20);
        let bodies = game.world().query::<&RigidBody>().iter(game.app.world()).count();
        assert!(!game.exists(pane));
        assert_eq!(game.counts(), [bodies, 1, 0]);
    }
}

#[test]
fn an_observer_that_despawns_a_body_while_it_is_cloned_leaves_nothing_behind() {
    let mut game = game();
    let whole = game.spawn((block(0.0, 0.0), Flavour("oak")));
    game.app.add_observer(move |_: On<Add, Flavour>, mut commands: Commands| commands.entity(whole).try_despawn());
    game.commands(|commands| commands.shatter(whole, Shatter::new(4).at(Vec2::ZERO)));
    let survivors = pieces(&mut game, whole).len();
    game.steps(1);
    assert_eq!((survivors, game.counts()), (1, [1, 1, 0]));
}

#[test]
fn a_touch_ends_under_the_names_that_began_it_though_its_shape_has_gone_to_a_piece() {
    let mut game = game();
    game.listen::<CollisionStart>();
    game.listen::<CollisionEnd>();
    game.spawn((Collider::circle(0.2), Sensor, at(3.0, 0.0)));
    let bar = Collider::rectangle(4.0, 0.5).parts()[0].clone();
    let knob = Geometry::Circle { center: [2.5, 0.0].into(), radius: 0.6 };
    let club = game.spawn((RigidBody::Dynamic, Collider::compound([bar, knob])));
    game.steps(2);
    slice_at(&mut game, 0.0);
    let head = pieces(&mut game, club)[1];
    game.steps(2);
    game.entity(head).despawn();
    game.steps(1);
    let starts: Vec<_> = game.heard::<CollisionStart>().iter().map(|it| (it.collider2, it.body2)).collect();
    let ends: Vec<_> = game.heard::<CollisionEnd>().iter().map(|it| (it.collider2, it.body2)).collect();
    assert_eq!(starts, [(club, club), (head, head)]);
    assert_eq!(ends, starts);
}

#[test]
fn a_body_whose_scale_was_refused_is_cut_as_it_was() {
    let mut game = game();
    let whole = game.spawn(block(0.0, 0.0));
    game.steps(1);
    game.get_mut::<Transform>(whole).scale = Vec3::ZERO;
    slice_at(&mut game, 0.0);
    expect_error(&["Collider", "no area"]);
    for piece in pieces(&mut game, whole) {
        near(area(game.get(piece)), 0.5, 1e-4);
    }
}

#[test]
fn anchored_land_keeps_its_entity_and_can_be_filled_again() {
    let mut game = game();
    let land = game.spawn((
        RigidBody::Static,
        Cuttable(true),
        TerrainAnchors(vec![vec2(-3.0, 0.0)]),
        Collider::rectangle(8.0, 2.0),
    ));
    game.commands(|commands| commands.slice_path([vec2(2.0, 3.0), vec2(2.0, 0.0), vec2(5.0, 0.0)]));
    game.steps(1);
    let [Split { body, pieces, .. }] = &game.heard::<Split>()[..] else { panic!("not one split") };
    assert_eq!((*body, pieces.len(), game.has::<TerrainAnchors>(pieces[0])), (land, 1, false));
    assert_eq!([land, pieces[0]].map(|it| *game.get::<RigidBody>(it)), [RigidBody::Static, RigidBody::Dynamic]);
    near(area(game.get(land)), 14.0, 1e-3);
    near(game.body(pieces[0]).mass(), 2.0, 1e-3);

    game.entity(pieces[0]).despawn();
    game.commands(|commands| commands.fill(land, Collider::rectangle(8.0, 2.0), Vec2::ZERO));
    game.steps(1);
    near(area(game.get(land)), 16.0, 1e-3);
    assert_eq!(game.counts(), [1, 1, 0]);
}

#[test]
fn a_slice_of_one_body_spares_the_others_on_its_way() {
    let mut game = Game::weightless();
    let [cut, spared] = [0.0, 2.0].map(|x| game.spawn(block(x, 0.0)));
    game.commands(|commands| commands.slice_body(cut, vec2(-9.0, 0.0), vec2(9.0, 0.0)));
    assert!(!game.exists(cut));
    assert_eq!((game.counts()[0], game.body(spared).mass()), (3, 1.0));
}
