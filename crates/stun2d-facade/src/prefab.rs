//! Things to spawn many times.

use serde::Serialize;
use stun2d::{BodyId, CordId, FieldId, InstanceId, JointId, Placement, SoftBodyId, TrackId, WaterId};
use stun2d_scene::model::Marker;
use stun2d_scene::{Scene, ScenePrefab};

use crate::argument::Argument;
use crate::reply::to_json;
use crate::{Result, Value, World};

/// Bodies, with what joins them, to be spawned into any world.
#[derive(Clone, Debug)]
pub enum Prefab {
    /// One that was copied from a world.
    Copied(stun2d::Prefab),
    /// One that was built from a scene, and has its names and markers.
    Built(ScenePrefab),
}

/// A new instance. Each list pairs a member's name in the scene, or its id in the world that was copied, with its copy.
#[derive(Serialize)]
struct Spawned<'a> {
    instance: InstanceId,
    bodies: Vec<(Original<'a, BodyId>, BodyId)>,
    joints: Vec<(Original<'a, JointId>, JointId)>,
    tracks: Vec<(Original<'a, TrackId>, TrackId)>,
    cords: Vec<(Original<'a, CordId>, CordId)>,
    soft_bodies: Vec<(Original<'a, SoftBodyId>, SoftBodyId)>,
    waters: Vec<(Original<'a, WaterId>, WaterId)>,
    fields: Vec<(Original<'a, FieldId>, FieldId)>,
    markers: &'a [Marker],
}

#[derive(Serialize)]
#[serde(untagged)]
enum Original<'a, Id> {
    Named(&'a str),
    Copied(Id),
}

macro_rules! spawned {
    ($new:ident, $original:path, $markers:expr) => {
        spawned!($new, $original, $markers, bodies joints tracks cords soft_bodies waters fields)
    };
    ($new:ident, $original:path, $markers:expr, $($list:ident)*) => {
        to_json(&Spawned {
            instance: $new.id(),
            $($list: $new.$list().map(|(original, copy)| ($original(original), copy)).collect(),)*
            markers: $markers,
        })
    };
}

impl Prefab {
    /// Builds the text of a scene file.
    pub fn from_scene(text: &str) -> Result<Self> {
        Ok(Self::Built(ScenePrefab::new(&Scene::from_json(text)?)?))
    }

    /// Copies all that is in a world.
    pub fn from_world(world: &World) -> Self {
        Self::Copied(stun2d::Prefab::from_world(world.engine()))
    }

    /// Copies some bodies and what joins them. `origin` is the point that a placement puts at its position.
    pub fn from_bodies(world: &World, bodies: &[u64], origin: [f32; 2]) -> Result<Self> {
        let bodies = bodies.iter().map(|&id| BodyId::from_bits(id));
        Ok(Self::Copied(stun2d::Prefab::from_bodies(world.engine(), bodies, origin)?))
    }

    /// What its scene has that a prefab cannot hold.
    pub fn warnings(&self) -> &[String] {
        match self {
            Self::Copied(_) => &[],
            Self::Built(prefab) => prefab.warnings(),
        }
    }

    /// The engine's prefab.
    pub fn engine(&self) -> &stun2d::Prefab {
        match self {
            Self::Copied(prefab) => prefab,
            Self::Built(prefab) => prefab.prefab(),
        }
    }
}

impl World {
    /// Adds a copy of a prefab, given the JSON of a `Placement`.
    ///
    /// It gives JSON with the keys `instance` and `markers`, and `bodies`, `joints`, `tracks`, `cords`, `soft_bodies`,
    /// `waters` and `fields`. Those are lists of pairs: a member's name in the scene or its id in the copied world, and
    /// its new id.
    pub fn spawn(&mut self, prefab: &Prefab, placement: &str) -> Result<String> {
        let placement = Placement::read(Value::Json(placement), "placement")?;
        Ok(match prefab {
            Prefab::Copied(prefab) => {
                let new = self.engine_mut().spawn(prefab, placement)?;
                spawned!(new, Original::Copied, &[])
            }
            Prefab::Built(prefab) => {
                let new = prefab.spawn(self.engine_mut(), placement)?;
                spawned!(new, Original::Named, new.markers())
            }
        })
    }
}
