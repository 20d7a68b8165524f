//! A scene as a prefab, and the names and markers of its copies.

use std::collections::HashMap;
use std::sync::Arc;

use stun2d::{
    BodyId, CordId, FieldId, InstanceId, JointId, Placement, Prefab, SoftBodyId, Spawned, TrackId, Vec2, WaterId, World,
};

use super::Stage;
use super::library::Library;
use crate::model::{Marker, Point};
use crate::{Error, Scene};

/// Metres or other units. The engine takes no greater coordinate, and a marker within this stays finite when placed.
pub(super) const LARGEST_COORDINATE: f32 = 1e9;

/// A scene that has been built once, to be spawned into any [`World`] any number of times: an enemy, a vehicle, or a
/// chunk of a large level. It is an engine's [`Prefab`] with the scene's names and markers.
///
/// ```
/// use stun2d::{Placement, World};
/// use stun2d_scene::{Scene, ScenePrefab};
///
/// let scene = Scene::parse(r#"{"bodies": [{"name": "head", "position": [1, 2]}]}"#)?;
/// let prefab = ScenePrefab::new(&scene)?;
///
/// let mut world = World::default();
/// let orc = prefab.spawn(&mut world, Placement::at([10.0, 0.0]).mirrored(true))?;
/// let head = orc.body_id("head").expect("the scene has one");
/// assert_eq!(world.body(head)?.position().x, 9.0);
/// world.remove_instance(orc.id())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ScenePrefab {
    prefab: Prefab,
    pub(super) names: Arc<MemberNames>,
    markers: Vec<Marker>,
    warnings: Vec<String>,
}

/// A copy of a [`ScenePrefab`]: its ids by name, and its markers.
///
/// The ids are those that the spawn gave. As any id does, each gives an error once its thing is removed.
#[derive(Clone, Debug)]
pub struct SceneInstance {
    pub(super) spawned: Spawned,
    names: Arc<MemberNames>,
    pub(super) markers: Vec<Marker>,
}

/// The names of the originals of one kind.
#[derive(Debug)]
pub(super) struct NameList<Id> {
    /// In order of creation.
    pub all: Vec<(Arc<str>, Id)>,
    by_name: HashMap<Arc<str>, Id>,
}

impl<'a, Id: Copy> FromIterator<(&'a str, Id)> for NameList<Id> {
    fn from_iter<T: IntoIterator<Item = (&'a str, Id)>>(named: T) -> Self {
        let all: Vec<_> = named.into_iter().map(|(name, id)| (Arc::from(name), id)).collect();
        Self { by_name: all.iter().cloned().collect(), all }
    }
}

macro_rules! member_names {
    ($($list:ident, $copy_of:ident, $getter:ident: $id:ty;)*) => {
        #[derive(Debug)]
        pub(super) struct MemberNames {
            $(pub $list: NameList<$id>,)*
            /// The bytes in the longest of them.
            pub longest: usize,
        }

        impl MemberNames {
            fn of(stage: &Stage) -> Self {
                $(let $list: NameList<$id> = stage.$list.present(&stage.world).collect();)*
                let longest = [$($list.all.iter().map(|(name, _)| name.len()).max(),)*].into_iter().flatten().max();
                Self { $($list,)* longest: longest.unwrap_or(0) }
            }
        }

        impl SceneInstance {$(
            #[doc = concat!("The copy of the ", stringify!($copy_of), " that has this name in the scene.")]
            pub fn $getter(&self, name: &str) -> Option<$id> {
                self.spawned.$copy_of(*self.names.$list.by_name.get(name)?).ok()
            }

            #[doc = concat!("The name in the scene and the copy of each ", stringify!($copy_of), " that has a name.")]
            pub fn $list(&self) -> impl Iterator<Item = (&str, $id)> {
                self.names.$list.all.iter().filter_map(|(name, id)| Some((&**name, self.spawned.$copy_of(*id).ok()?)))
            }
        )*}
    };
}

member_names! {
    bodies, body, body_id: BodyId;
    joints, joint, joint_id: JointId;
    tracks, track, track_id: TrackId;
    cords, cord, cord_id: CordId;
    waters, water, water_id: WaterId;
    fields, field, field_id: FieldId;
    soft_bodies, soft_body, soft_body_id: SoftBodyId;
}

impl ScenePrefab {
    /// Builds all that the scene starts with. Its `world` gives the units, and the way in which cords sag. Its other
    /// settings, its liquids and its actions are left out, and are listed in [`warnings`](Self::warnings).
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut prefab = Self::with_library(scene, &Library::new(scene)?)?;
        let settings = serde_json::to_value(&scene.world).unwrap_or_default();
        for key in settings.as_object().into_iter().flat_map(|keys| keys.keys()) {
            if key != "units_per_meter" {
                prefab.warnings.push(format!("world.{key}: left out; the world that is spawned into keeps its own"));
            }
        }
        if !scene.liquids.is_empty() {
            prefab.warnings.push("liquids: left out; add them to the world that is spawned into".to_owned());
        }
        if !scene.actions.is_empty() {
            prefab.warnings.push("actions: left out; only a `Stage` of the scene itself plays them".to_owned());
        }
        if !scene.controls.is_empty() {
            prefab.warnings.push("controls: left out; only a `Stage` of the scene itself has buttons".to_owned());
        }
        Ok(prefab)
    }

    pub(super) fn with_library(scene: &Scene, library: &Library) -> Result<Self, Error> {
        let stage = Stage::without_script(scene, library)?;
        let markers: Vec<_> = scene.markers.iter().chain(stage.markers()).cloned().collect();
        let is_in_range = |marker: &Marker| {
            let mut numbers = marker.points.iter().flatten().chain(&marker.position).chain([&marker.angle]);
            numbers.all(|number| number.abs() <= LARGEST_COORDINATE)
        };
        if let Some(index) = markers.iter().position(|marker| !is_in_range(marker)) {
            let cause = format_args!("it is out of range; give numbers within ±{LARGEST_COORDINATE:?}");
            return Err(Error::new(cause).in_item("markers", index));
        }
        let names = Arc::new(MemberNames::of(&stage));
        Ok(Self { prefab: Prefab::from_world(&stage.world), names, markers, warnings: Vec::new() })
    }

    /// Lines for the user about what the scene has and the prefab does not.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The engine's prefab, which has no names or markers.
    pub fn prefab(&self) -> &Prefab {
        &self.prefab
    }

    /// Does what [`World::spawn`] does. If the world has other units than the scene, the copy is converted to them.
    pub fn spawn(&self, world: &mut World, placement: Placement) -> stun2d::Result<SceneInstance> {
        let spawned = world.spawn(&self.prefab, placement)?;
        let unit = world.units_per_meter() / self.prefab.units_per_meter();
        let place = |point: &Point| placement.point(Vec2::from(*point) * unit).into();
        let place_marker = |marker: &Marker| Marker {
            position: place(&marker.position),
            angle: placement.angle + if placement.mirrored { -marker.angle } else { marker.angle },
            points: marker.points.iter().map(place).collect(),
            ..marker.clone()
        };
        let markers = self.markers.iter().map(place_marker).collect();
        Ok(SceneInstance { spawned, names: Arc::clone(&self.names), markers })
    }
}

impl SceneInstance {
    /// The instance, for [`World::instance`] and [`World::remove_instance`].
    pub fn id(&self) -> InstanceId {
        self.spawned.id()
    }

    /// The scene's markers, where the spawn has put them. A marker's angle is placed as a body's is.
    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }
}
