//! Each public call of the engine is in the facade's table, is offered in another form, or is left out for a reason.

use std::collections::BTreeSet;
use std::path::Path;

use stun2d_facade::{Call, EVENT_KINDS, REMOVALS, ROLES};
use syn::{File, ImplItem, Item, ReturnType, Type, UseTree, Visibility};

/// The engine's types whose methods are in the table, each with the first word of their names there.
const CALLEES: &[(&str, &str)] = &[
    ("World", "world"),
    ("BodyRef", "body"),
    ("BodyMut", "body"),
    ("ShapeRef", "shape"),
    ("ShapeMut", "shape"),
    ("JointRef", "joint"),
    ("JointMut", "joint"),
    ("CharacterRef", "character"),
    ("CharacterMut", "character"),
    ("CordRef", "cord"),
    ("TrackRef", "track"),
    ("InstanceRef", "instance"),
    ("LiquidRef", "liquid"),
    ("SoftBodyRef", "soft_body"),
    ("SoftMesh", "soft_body"),
    ("Outline", "outline"),
    ("Probe", "probe"),
    ("Geometry", "shape"),
    ("Driver", "world"),
    ("Air", "world"),
];

/// These cross as JSON. A method that returns `Self` only sets keys, so it needs no call.
const DEFINITIONS: &str = "Air Belt Body Character Cord Emitter EntryDamping Explosion Field Filter Floor Fragile \
    Joint Liquid Motor Placement Settings Shape Shatter SoftBody Spring Track Tyre Water Wave";

/// Calls that are offered in another form, by that form.
const OFFERED_OTHERWISE: &[(&str, &str)] = &[
    (
        "a method of the facade's `World`",
        "World::new World::with_settings World::step World::step_with World::save World::load World::events \
         World::next_event World::draw World::draw_at World::draw_contacts World::diff World::spawn \
         World::add_particles",
    ),
    (
        "the id that a call is made on",
        "World::body World::body_mut World::shape World::shape_mut World::joint World::joint_mut World::character \
         World::character_mut World::cord World::track World::instance BodyMut::get ShapeMut::get JointMut::get \
         CharacterMut::get World::liquid World::soft_body",
    ),
    ("the same call without `_with`", "World::slice_with World::slice_path_with World::carve_with World::explode_with"),
    (
        "the keys of an argument",
        "QueryFilter::new QueryFilter::mask QueryFilter::sensors QueryFilter::solids QueryFilter::body_types \
         QueryFilter::without Outline::new Outline::with_holes Outline::points Outline::holes World::probe Probe::new",
    ),
    ("the same call without `_at`", "LiquidRef::outlines_at SoftBodyRef::mesh_at"),
    ("`liquid.points` and `liquid.velocities`", "LiquidRef::particles Particle::position_at"),
    ("the calls that start, take and stop a recording", "World::record Recorder::write_to"),
    (
        "`world.set_dt`, `world.take_steps` and `body.transform_at`",
        "Driver::new Driver::advance Driver::advance_with Driver::transform BodyRef::sweep",
    ),
    ("`world.set_threads`, and the hook of a step", "StepOptions::new StepOptions::threads StepOptions::hook"),
    (
        "the fields of `Contact`",
        "ContactEdit::a ContactEdit::b ContactEdit::point ContactEdit::normal ContactEdit::separation \
         ContactEdit::relative_velocity ContactEdit::friction ContactEdit::restitution ContactEdit::surface_speed \
         ContactEdit::veto ContactEdit::set_friction ContactEdit::set_restitution ContactEdit::set_surface_speed",
    ),
    ("the fields of `Figure`", "Paint::new Paint::fill Paint::outline Paint::line"),
    ("the facade's `Prefab`", "Prefab::from_world Prefab::from_bodies"),
];

/// Calls that other languages do not have, by the reason.
const LEFT_OUT: &[(&str, &str)] = &[
    (
        "arithmetic on plain data, which each language does itself",
        "Vec2::* Rotation::* Transform::* Aabb::* Sweep::* Placement::point Filter::collides_with",
    ),
    ("`stun2d replay` plays a recording from any language", "Replay::*"),
    ("a call back for each shape is slow; sift the list that a query gives", "QueryFilter::matching"),
    ("they serve to measure the engine, as `stun2d bench` does", "StepOptions::simd StepOptions::times StepTimes::*"),
    ("they serve the Bevy plugin, which mirrors the world in entities", "World::take_edits World::replace_tags"),
    ("`diff` says more", "World::first_difference"),
    ("the schema has the keys, and a prefab's scene has its unit", "JointKind::keys Prefab::units_per_meter"),
];

fn parse_folder(folder: &Path, files: &mut Vec<File>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            parse_folder(&path, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap());
        }
    }
}

/// `lib.rs`, and then every file.
fn engine() -> (File, Vec<File>) {
    let (source, mut files) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../stun2d/src"), Vec::new());
    parse_folder(&source, &mut files);
    (syn::parse_file(&std::fs::read_to_string(source.join("lib.rs")).unwrap()).unwrap(), files)
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn names_in(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => names_in(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(names_in).collect(),
        UseTree::Name(name) => vec![name.ident.to_string()],
        _ => panic!("this test cannot follow a glob or a new name"),
    }
}

fn name_of(of: &Type) -> String {
    let Type::Path(path) = of else { return String::new() };
    path.path.segments.last().unwrap().ident.to_string()
}

/// Each public method as `Type::method`, and each public function, but the builders of definitions.
fn public_calls(lib: &File, files: &[File]) -> BTreeSet<String> {
    let exported: Vec<String> = (lib.items.iter())
        .flat_map(|item| match item {
            Item::Use(export) if is_public(&export.vis) => names_in(&export.tree),
            Item::Fn(function) if is_public(&function.vis) => vec![function.sig.ident.to_string()],
            Item::Mod(module) if is_public(&module.vis) => panic!("this test does not look into public modules"),
            _ => Vec::new(),
        })
        .collect();
    let mut calls: BTreeSet<_> = exported.iter().filter(|name| name.starts_with(char::is_lowercase)).cloned().collect();
    for File { items, .. } in files {
        for item in items {
            let Item::Impl(block) = item else { continue };
            let owner = name_of(&block.self_ty);
            if !exported.contains(&owner) {
                continue;
            }
            for item in &block.items {
                let ImplItem::Fn(method) = item else { continue };
                let gives_self = matches!(&method.sig.output, ReturnType::Type(_, to) if name_of(to) == "Self");
                let is_builder = gives_self && DEFINITIONS.split_whitespace().any(|definition| definition == owner);
                if is_public(&method.vis) && !is_builder {
                    calls.insert(format!("{owner}::{}", method.sig.ident));
                }
            }
        }
    }
    calls
}

fn is_in_table(call: &str) -> bool {
    let (owner, method) = call.split_once("::").unwrap_or_default();
    CALLEES.iter().any(|&(callee, word)| callee == owner && Call::named(&format!("{word}.{method}")).is_ok())
}

fn listed() -> impl Iterator<Item = &'static str> {
    OFFERED_OTHERWISE.iter().chain(LEFT_OUT).flat_map(|(_, calls)| calls.split_whitespace())
}

fn covers(entry: &str, call: &str) -> bool {
    entry.strip_suffix('*').map_or(entry == call, |owner| call.starts_with(owner))
}

fn forgotten(calls: BTreeSet<String>) -> Vec<String> {
    calls.into_iter().filter(|call| !is_in_table(call) && !listed().any(|entry| covers(entry, call))).collect()
}

#[test]
fn every_public_call_of_the_engine_is_offered_or_left_out() {
    let (lib, files) = engine();
    let calls = public_calls(&lib, &files);
    let outdated = |entry: &&str| is_in_table(entry) || !calls.iter().any(|call| covers(entry, call));
    assert_eq!(listed().filter(outdated).collect::<Vec<_>>(), [""; 0], "take these off the lists in this file");
    assert_eq!(forgotten(calls), [""; 0], "add these to `src/calls`, or to a list in this file");
}

#[test]
fn a_new_call_is_noticed() {
    let lib = syn::parse_file("pub use a::{Body, World, warp}; use b::Core;").unwrap();
    let source = "impl World { pub fn gravity(&self) {} pub fn levitate(&self) {} pub(crate) fn inner(&self) {} }
        impl Body { pub fn heavy(self) -> Self {} pub fn weigh(self) -> f32 {} }
        impl Core { pub fn inner(&self) {} }";
    let calls = public_calls(&lib, &[syn::parse_file(source).unwrap()]);
    assert_eq!(forgotten(calls), ["Body::weigh", "World::levitate", "warp"]);
}

#[test]
fn every_event_removal_and_role_has_a_name() {
    let (_, files) = engine();
    let variants = |name: &str| -> Vec<String> {
        let found = files.iter().flat_map(|file| &file.items).find_map(|item| match item {
            Item::Enum(it) if it.ident == name && is_public(&it.vis) => Some(&it.variants),
            _ => None,
        });
        found.unwrap().iter().map(|variant| variant.ident.to_string().to_lowercase()).collect()
    };
    let joined = |name: &str| name.replace('_', "");
    assert_eq!(variants("Event"), EVENT_KINDS.iter().map(|kind| joined(kind.name)).collect::<Vec<_>>());
    assert_eq!(variants("Removal"), REMOVALS.map(joined));
    assert_eq!(variants("Role"), ROLES.map(joined));
}

#[test]
fn no_two_calls_have_one_name() {
    assert_eq!(Call::all().map(|call| call.name).collect::<BTreeSet<_>>().len(), Call::all().count());
}
