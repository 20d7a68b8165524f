//! Prefabs, and the instances that are spawned from them.

use std::ffi::CString;
use std::mem::MaybeUninit;

use bytemuck::cast_slice;
use stun2d::{BodyRef, CordRef, JointRef, TrackRef};
use stun2d_scene::{SceneInstance, ScenePrefab};

use crate::access::{World, WorldMut, change, edit, give, lend, view};
use crate::convert::{ToC, plain, required, take};
use crate::ids::{BodyId, CordId, FieldId, InstanceId, JointId, SoftBodyId, TrackId, WaterId};
use crate::math::Vec2;
use crate::scenes::{ImportOptions, Marker, not_found, open_scene};
use crate::status::{Result, Status, guard};
use crate::values::{Flag, List, Loans, Text, c_string};
use crate::world::{Contents, Inventory};

/// Bodies, with what joins them, to spawn into any world any number of times. It never changes, so threads may share
/// it. Free it with `stun2d_prefab_free`.
pub struct Prefab {
    facade: stun2d_facade::Prefab,
    warnings: CString,
}

/// Where and how a prefab is spawned. It is mirrored and scaled, then turned, and then moved. Start from
/// `stun2d_placement`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Placement {
    /// Where the prefab's origin goes.
    pub position: Vec2,
    /// How far it is turned about its origin.
    pub angle: f32,
    /// The factor on its lengths.
    pub scale: f32,
    /// Whether its left and right change places.
    pub mirrored: Flag,
    /// A velocity that is added to every body that is not static.
    pub velocity: Vec2,
    /// Whether its filter groups are those of the world. By default it gets groups of its own.
    pub shared_groups: Flag,
}

definition! { Placement = stun2d::Placement, stun2d::Placement::default(), {
    position, angle, scale, mirrored, velocity, shared_groups,
}}

/// One thing that a spawn has made.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Member<Id> {
    /// The new thing.
    pub id: Id,
    /// Its original, if the prefab was copied from a world; or else none.
    pub original: Id,
    /// Its name, if the prefab came from a scene; or else "".
    pub name: Text,
}

/// What a spawn has made.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Spawned {
    /// The new instance.
    pub instance: InstanceId,
    /// Its bodies.
    pub bodies: List<Member<BodyId>>,
    /// Its joints.
    pub joints: List<Member<JointId>>,
    /// Its cords.
    pub cords: List<Member<CordId>>,
    /// Its tracks.
    pub tracks: List<Member<TrackId>>,
    /// Its soft bodies.
    pub soft_bodies: List<Member<SoftBodyId>>,
    /// Its regions of water.
    pub waters: List<Member<WaterId>>,
    /// Its force fields.
    pub fields: List<Member<FieldId>>,
    /// The markers of the prefab's scene, where the spawn has put them.
    pub markers: List<Marker>,
}

/// What the engine gives for each kind of prefab.
enum NewInstance {
    OfWorld(stun2d::Spawned),
    OfScene(SceneInstance),
}

fn copied<E, Id: From<E> + 'static>(pairs: impl Iterator<Item = (E, E)>, loans: &mut Loans) -> List<Member<Id>> {
    let member = |(original, id): (E, E)| Member { id: id.into(), original: original.into(), name: Text::of(c"") };
    loans.keep(pairs.map(member).collect())
}

fn named<'a, E, Id: From<E> + Default + 'static>(
    pairs: impl Iterator<Item = (&'a str, E)>,
    loans: &mut Loans,
) -> List<Member<Id>> {
    let member = |(name, id): (&str, E)| Member { id: id.into(), original: Id::default(), name: name.to_c(loans) };
    let members = pairs.map(member).collect();
    loans.keep(members)
}

impl ToC<Spawned> for NewInstance {
    fn to_c(&self, loans: &mut Loans) -> Spawned {
        macro_rules! spawned {
            ($new:ident, $members:ident, $markers:expr) => {
                Spawned {
                    instance: $new.id().into(),
                    bodies: $members($new.bodies(), loans),
                    joints: $members($new.joints(), loans),
                    cords: $members($new.cords(), loans),
                    tracks: $members($new.tracks(), loans),
                    soft_bodies: $members($new.soft_bodies(), loans),
                    waters: $members($new.waters(), loans),
                    fields: $members($new.fields(), loans),
                    markers: $markers,
                }
            };
        }

        match self {
            Self::OfWorld(new) => spawned!(new, copied, List::default()),
            Self::OfScene(new) => spawned!(new, named, new.markers().to_c(loans)),
        }
    }
}

fn create(out: Option<&mut MaybeUninit<*mut Prefab>>, work: impl FnOnce() -> Result<stun2d_facade::Prefab>) -> Status {
    give(out, || {
        let facade = work()?;
        Ok(Box::into_raw(Box::new(Prefab { warnings: c_string(&facade.warnings().join("\n")), facade })))
    })
}

fn member<Id: Copy>(members: &List<Member<Id>>, kind: &str, name: Text) -> Result<Id> {
    let name = name.get("name")?;
    let is_wanted = |member: &&Member<Id>| member.name.get("name").is_ok_and(|its| its == name && !its.is_empty());
    members.get("spawned")?.iter().find(is_wanted).map(|member| member.id).ok_or_else(|| not_found(kind, name))
}

/// With the prefab's origin at a point, and nothing else changed.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_placement(position: Vec2) -> Placement {
    plain(stun2d::Placement::at(position))
}

/// Copies all that is in a world, with its water and its fields, but not its settings, air, bounds or liquids.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_prefab_from_world(
    world: Option<&World>,
    out: Option<&mut MaybeUninit<*mut Prefab>>,
) -> Status {
    create(out, || view(world, "world", |world| Ok(stun2d_facade::Prefab::from_world(world))))
}

/// Copies `count` bodies and what joins them. The point `origin` of the world becomes the prefab's origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_prefab_from_bodies(
    world: Option<&World>,
    bodies: *const BodyId,
    count: usize,
    origin: Vec2,
    out: Option<&mut MaybeUninit<*mut Prefab>>,
) -> Status {
    // SAFETY: By the contract.
    let bodies = unsafe { List::new(bodies, count) };
    create(out, || {
        let bodies = cast_slice(bodies.get("bodies")?);
        view(world, "world", |world| Ok(stun2d_facade::Prefab::from_bodies(world, bodies, origin.into())?))
    })
}

/// Builds a prefab from the text of a scene file, with its names and markers.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_prefab_from_scene(text: Text, out: Option<&mut MaybeUninit<*mut Prefab>>) -> Status {
    create(out, || Ok(stun2d_facade::Prefab::from_scene(text.get("text")?)?))
}

/// Builds a prefab from any file that `stun2d_world_open` takes. `options` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_prefab_open(
    path: Text,
    options: Option<&ImportOptions>,
    out: Option<&mut MaybeUninit<*mut Prefab>>,
) -> Status {
    create(out, || Ok(stun2d_facade::Prefab::Built(ScenePrefab::new(&open_scene(path, options)?)?)))
}

/// Gives a line for each thing in its scene that a prefab cannot hold. The prefab owns the text.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_prefab_warnings(prefab: Option<&Prefab>, out: Option<&mut MaybeUninit<Text>>) -> Status {
    give(out, || Ok(Text::of(&required(prefab, "prefab")?.warnings)))
}

/// Frees a prefab. What was spawned from it stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stun2d_prefab_free(prefab: *mut Prefab) -> Status {
    guard(|| {
        let prefab = required(std::ptr::NonNull::new(prefab), "prefab")?;
        // SAFETY: By the contract, it came from `create`, and has not been freed.
        drop(unsafe { Box::from_raw(prefab.as_ptr()) });
        Ok(())
    })
}

/// Adds a copy of a prefab, as a new instance. `out` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_spawn(
    world: WorldMut,
    prefab: Option<&Prefab>,
    placement: Placement,
    out: Option<&mut MaybeUninit<Spawned>>,
) -> Status {
    change(world, out, |world| {
        let (world, placement) = (world.engine_mut(), take(&placement, "placement")?);
        Ok(match &required(prefab, "prefab")?.facade {
            stun2d_facade::Prefab::Copied(prefab) => NewInstance::OfWorld(world.spawn(prefab, placement)?),
            stun2d_facade::Prefab::Built(prefab) => NewInstance::OfScene(prefab.spawn(world, placement)?),
        })
    })
}

/// Finds the copy of the body that has this name in the prefab's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_spawned_body(
    spawned: Option<&Spawned>,
    name: Text,
    out: Option<&mut MaybeUninit<BodyId>>,
) -> Status {
    give(out, || member(&required(spawned, "spawned")?.bodies, "body", name))
}

/// Finds the copy of the joint that has this name in the prefab's scene.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_spawned_joint(
    spawned: Option<&Spawned>,
    name: Text,
    out: Option<&mut MaybeUninit<JointId>>,
) -> Status {
    give(out, || member(&required(spawned, "spawned")?.joints, "joint", name))
}

/// Lists what an instance still has, with the pieces of what has been cut.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_instance_contents(
    world: WorldMut,
    instance: InstanceId,
    out: Option<&mut MaybeUninit<Contents>>,
) -> Status {
    lend(world, out, |world| {
        let instance = world.engine().instance(instance.into())?;
        Ok(Inventory {
            bodies: instance.bodies().map(BodyRef::id).collect(),
            joints: instance.joints().map(JointRef::id).collect(),
            cords: instance.cords().map(CordRef::id).collect(),
            tracks: instance.tracks().map(TrackRef::id).collect(),
            waters: instance.waters().collect(),
            fields: instance.fields().collect(),
        })
    })
}

/// Removes an instance with all that it still has.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_world_remove_instance(world: WorldMut, instance: InstanceId) -> Status {
    edit(world, |world| Ok(world.engine_mut().remove_instance(instance.into())?))
}
