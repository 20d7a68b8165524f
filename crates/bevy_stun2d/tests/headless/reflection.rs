//! Reflection, as an inspector and as Bevy's scenes use it.

use crate::common::*;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::serde::{ReflectDeserializer, ReflectDeserializerProcessor};
use bevy_reflect::serde::{ReflectSerializer, ReflectSerializerProcessor};
use bevy_reflect::{GetPath, PartialReflect, TypeRegistration, TypeRegistry};
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serializer};

/// Writes and reads an entity as its bits, as `bevy_ecs` does with the feature that Bevy's scenes turn on.
struct EntityBits;

impl ReflectSerializerProcessor for EntityBits {
    fn try_serialize<S: Serializer>(
        &self,
        value: &dyn PartialReflect,
        _: &TypeRegistry,
        writer: S,
    ) -> Result<Result<S::Ok, S>, S::Error> {
        let Some(entity) = value.try_downcast_ref::<Entity>() else { return Ok(Err(writer)) };
        writer.serialize_u64(entity.to_bits()).map(Ok)
    }
}

impl ReflectDeserializerProcessor for EntityBits {
    fn try_deserialize<'de, D: Deserializer<'de>>(
        &mut self,
        kind: &TypeRegistration,
        _: &TypeRegistry,
        reader: D,
    ) -> Result<Result<Box<dyn PartialReflect>, D>, D::Error> {
        if !kind.type_info().is::<Entity>() {
            return Ok(Err(reader));
        }
        Ok(Ok(Box::new(Entity::from_bits(u64::deserialize(reader)?))))
    }
}

/// Each entity, with the text of each of its components.
type Scene = Vec<(Entity, Vec<String>)>;

fn save(world: &World, entities: &[Entity]) -> Scene {
    let registry = world.resource::<AppTypeRegistry>().read();
    let texts = |entity| {
        let kinds = registry.iter_with_data::<ReflectComponent>();
        let values = kinds.filter_map(|(_, kind)| kind.reflect(world.entity(entity)));
        let writers =
            values.map(|it| ReflectSerializer::with_processor(it.as_partial_reflect(), &registry, &EntityBits));
        writers.map(|writer| ron::to_string(&writer).unwrap()).collect()
    };
    entities.iter().map(|&entity| (entity, texts(entity))).collect()
}

/// It makes the calls that Bevy's scene spawner does.
fn load(world: &mut World, scene: &Scene) -> Vec<Entity> {
    let registry = world.resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    // So that no id is the same as before.
    (0..50).for_each(|_| _ = world.spawn_empty());
    let mut map: EntityHashMap<_> = scene.iter().map(|&(old, _)| (old, world.spawn_empty().id())).collect();
    for (old, texts) in scene {
        for text in texts {
            let mut reader = ron::Deserializer::from_str(text).unwrap();
            let value =
                ReflectDeserializer::with_processor(&registry, &mut EntityBits).deserialize(&mut reader).unwrap();
            let kind = registry.get_type_data::<ReflectComponent>(value.get_represented_type_info().unwrap().type_id());
            let mut entity = world.entity_mut(map[old]);
            kind.unwrap().apply_or_insert_mapped(&mut entity, &*value, &registry, &mut map, RelationshipHookMode::Skip);
        }
    }
    scene.iter().map(|(old, _)| map[old]).collect()
}

fn game() -> Game {
    let mut game = Game::new();
    game.app.register_type::<Transform>().register_type::<ChildOf>().register_type::<Children>();
    game
}

#[test]
fn a_saved_scene_simulates_to_the_same_bits() {
    let mut first = game();
    let root = first.spawn((block(0.0, 3.0), LockedAxes::ROTATION_LOCKED, Mass(2.0)));
    let layers = CollisionLayers::default().with_own_group(-1, root);
    let twin = first.spawn((block(0.2, 3.0), layers, Friction::new(0.2).with_combine(Combine::Min)));
    let ghost = first.spawn((block(0.0, 3.3), IgnoredBodies(vec![root, twin]), FloorFriction(Floor::new(0.5))));
    let wheels = [6.0, 8.0].map(|x| first.spawn((RigidBody::Dynamic, Collider::circle(0.5), at(x, 1.0))));
    let entities = [
        root,
        twin,
        ghost,
        wheels[0],
        wheels[1],
        first.spawn((floor(), Conveyor::from(Belt::face(Vec2::Y, 1.0)), Restitution::new(0.2))),
        first.spawn((ChildOf(root), Collider::ellipse(2.0, 0.5), at(0.5, 0.0), layers, Mass(1.0))),
        first.spawn(Joint::distance(None, twin).with_anchors(vec2(0.0, 6.0), vec2(0.2, 3.0)).with_limit(0.0, 3.2)),
        first.spawn(Joint::revolute(None, wheels[0]).with_motor(Motor::new(1.0, f32::INFINITY))),
        first.spawn(Cord::new(None, vec2(-2.0, 4.0), ghost, Vec2::ZERO, 0.1).with_links(3).with_layers(layers)),
        first.spawn(Track::new(wheels, 12, 0.1)),
        first.spawn(WaterRegion(Water::rect([-3.0, 0.0], [3.0, 2.6]).wave(Wave::new(0.1, 3.0)))),
        first.spawn(ForceField::radial(2.0, Falloff::None)),
        first.spawn((CharacterController::default(), Collider::capsule(0.3, 1.0), at(-6.0, 1.0))),
        first.spawn(Liquid::default().with_fill(Collider::circle(0.1), vec2(20.0, 5.0)).with_layers(layers)),
        first.spawn((SoftBody::skin(Collider::circle(0.5), 9.0).with_cell_size(0.5), at(30.0, 5.0))),
    ];
    let mut second = game();
    let loaded = load(second.world(), &save(first.world(), &entities));
    assert_eq!(second.get::<CollisionLayers>(loaded[1]).group_owner, Some(loaded[0]));
    assert_eq!(second.get::<Cord>(loaded[9]).layers.group_owner, Some(loaded[0]));
    first.steps(20);
    second.steps(20);
    assert_eq!(first.counts(), [7 + 3 + 12 + 6, 8 + 3 + 12 + 6, second.counts()[2]]);
    assert_eq!(second.physics().engine().state_hash(), first.physics().engine().state_hash());
}

#[test]
fn a_joint_that_is_saved_in_play_keeps_its_anchors_and_its_zero() {
    let mut first = game();
    let [cart, arm] = [0.0, 2.0].map(|x| first.spawn((block(x, 0.0), InterpolationDisabled)));
    first.entity(arm).insert(AngularVelocity(5.0));
    let hinge = first.spawn(Joint::revolute(cart, arm).with_anchor(vec2(1.0, 0.0)));
    first.steps(20);
    let mut second = game();
    let loaded = load(second.world(), &save(first.world(), &[cart, arm, hinge]));
    first.steps(1);
    second.steps(1);
    let [before, after] = [first.physics().joint(hinge).unwrap(), second.physics().joint(loaded[2]).unwrap()];
    assert_eq!(after.local_anchors(), before.local_anchors());
    assert!(before.angle() > 0.3);
    near(after.angle(), before.angle(), 1e-3);
}

#[test]
fn an_inspector_reaches_single_fields() {
    let mut game = Game::weightless();
    let ball = game.spawn((RigidBody::Dynamic, Collider::circle(1.0)));
    let hinge = game.spawn(Joint::revolute(None, ball).with_motor(Motor::new(1.0, 1e6)));
    game.steps(1);
    *game.get_mut::<Collider>(ball).path_mut::<f32>("parts[0].radius").unwrap() = 2.0;
    *game.get_mut::<Joint>(hinge).path_mut::<f32>("motor.0.speed").unwrap() = 3.0;
    *game.world().resource_mut::<Gravity>().path_mut::<f32>("0.x").unwrap() = 1.0;
    game.steps(2);
    near(game.body(ball).mass(), 4.0 * PI, 1e-4);
    near(game.body(ball).angular_velocity(), 3.0, 1e-3);
    near_point(game.physics().engine().gravity(), [1.0, 0.0], 0.0);
}

#[test]
fn every_public_component_and_resource_is_registered() {
    let game = Game::new();
    let (world, mut count) = (game.app.world(), 0);
    let registry = world.resource::<AppTypeRegistry>().read();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = folder.join("components").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for source in files.chain([folder.join("environment.rs")]).map(|path| std::fs::read_to_string(path).unwrap()) {
        for item in ["#[derive(Component", "#[derive(Resource"].iter().flat_map(|start| source.split(start).skip(1)) {
            let declaration = item.split_once("\npub ").unwrap().1;
            let name = declaration.split(|letter: char| !letter.is_alphanumeric()).nth(1).unwrap();
            let kind = registry.get_with_short_type_path(name).unwrap_or_else(|| panic!("{name} is not registered"));
            assert!(kind.contains::<ReflectComponent>(), "{name}");
            count += 1;
        }
    }
    assert!(count > 40);
}
