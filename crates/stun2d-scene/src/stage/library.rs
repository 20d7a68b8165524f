//! Builds the prefabs that a scene defines, unless their instances would be too large.
//!
//! Ten prefabs that each hold ten of the one before are a small file and ten thousand million bodies. So the size of
//! every instance is added up first, and nothing is built until the sum is known.

use std::collections::HashMap;
use std::sync::Arc;

use stun2d::Cord;

use super::prefab::ScenePrefab;
use super::settings;
use crate::model::{Command, Instance, Prefab};
use crate::place::Place;
use crate::text::{nearest, quoted};
use crate::{Error, Scene};

/// Megabytes: the most that the instances of a scene may come to, written out in full.
const LARGEST_SUM: u64 = 100;
/// Bytes that each body, joint and so on counts for besides its text, since the text of a body may be only `{}`.
const BYTES_PER_THING: u64 = 200;
/// The links that a cord counts for if it does not say. It then has no more.
const DEFAULT_LINKS: u32 = 100;

/// The prefabs of a scene, by name.
#[derive(Default)]
pub(super) struct Library(HashMap<String, Arc<ScenePrefab>>);

impl Library {
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        check_sizes(scene)?;
        let mut library = Self::default();
        // Each prefab is built with the scene's settings, and a fault in those is not the prefab's.
        settings::build(&scene.world).map_err(|error| error.under("world"))?;
        for (index, given) in scene.prefabs.iter().enumerate() {
            let prefab = ScenePrefab::with_library(&given.to_scene(&scene.world), &library);
            library.0.insert(given.name.clone(), prefab.map_err(|error| error.in_item("prefabs", index))?.into());
        }
        Ok(library)
    }

    pub fn find(&self, instance: &Instance) -> Result<&Arc<ScenePrefab>, Error> {
        find(&self.0, instance)
    }
}

fn find<'a, T>(prefabs: &'a HashMap<String, T>, instance: &Instance) -> Result<&'a T, Error> {
    prefabs.get(&instance.prefab).ok_or_else(|| {
        let mut names: Vec<_> = prefabs.keys().map(String::as_str).collect();
        names.sort_unstable();
        let remedy = match nearest(&instance.prefab, names) {
            Some(known) => format!("did you mean {}?", quoted(known)),
            None => "define it in `prefabs`, before any prefab that holds it".to_owned(),
        };
        Error::new(format_args!("no prefab is named {}; {remedy}", quoted(&instance.prefab))).under("prefab")
    })
}

/// The `spawn` commands of a scene.
pub(super) fn spawned_later(scene: &Scene) -> impl Iterator<Item = (Place, &Instance)> {
    scene.commands().filter_map(|(place, command)| match command {
        Command::Spawn { instance } => Some((place, instance)),
        _ => None,
    })
}

/// The size of a prefab or an instance, with all that is nested in it.
#[derive(Clone, Copy)]
struct Size {
    things: u64,
    bytes: u64,
}

impl Size {
    /// Without what its instances hold.
    fn of(prefab: &Prefab) -> Self {
        let Prefab { instances, bodies, joints, tracks, cords, water, fields, markers, .. } = prefab;
        let listed = [instances.len(), bodies.len(), joints.len(), water.len(), fields.len(), markers.len()];
        // A count of links that is out of range gets a better error from the engine.
        let track_links = tracks.iter().map(|track| track.links.min(stun2d::Track::MAX_LINKS));
        let cord_links = cords.iter().map(|cord| cord.links.unwrap_or(DEFAULT_LINKS).min(Cord::MAX_LINKS));
        let links: u64 = track_links.chain(cord_links).map(u64::from).sum();
        let things = 1 + listed.iter().sum::<usize>() as u64 + 2 * links;
        let text = serde_json::to_vec(prefab).map_or(0, |text| text.len());
        // Each link and hinge repeats the name of its track or its cord.
        let names = tracks.iter().map(|track| track.name.len()).chain(cords.iter().map(|cord| cord.name.len()));
        Self { things, bytes: text as u64 + BYTES_PER_THING * things + 2 * links * names.max().unwrap_or(0) as u64 }
    }
}

#[derive(Default)]
struct Tally {
    prefabs: HashMap<String, Size>,
    bytes: u64,
}

impl Tally {
    fn add(&mut self, instance: &Instance) -> Result<Size, Error> {
        let Size { things, bytes } = *find(&self.prefabs, instance)?;
        // Each member repeats the name of its instance.
        let bytes = bytes.saturating_add(things.saturating_mul(instance.name_or_default().len() as u64));
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > LARGEST_SUM << 20 {
            return Err(Error::new(format_args!(
                "with this one, the instances would come to more than {LARGEST_SUM} MB if they were written out in \
                 full; place fewer, or spawn them from the game"
            )));
        }
        Ok(Size { things, bytes })
    }

    /// Adds the instances of a scene or a prefab, and gives the sum of their sizes and `own`.
    fn add_all(&mut self, instances: &[Instance], own: Size) -> Result<Size, Error> {
        instances.iter().enumerate().try_fold(own, |sum, (index, instance)| {
            let size = self.add(instance).map_err(|error| error.in_item("instances", index))?;
            Ok(Size { things: sum.things + size.things, bytes: sum.bytes + size.bytes })
        })
    }
}

fn check_sizes(scene: &Scene) -> Result<(), Error> {
    let mut tally = Tally::default();
    for (index, prefab) in scene.prefabs.iter().enumerate() {
        let size = tally.add_all(&prefab.instances, Size::of(prefab));
        tally.prefabs.insert(prefab.name.clone(), size.map_err(|error| error.in_item("prefabs", index))?);
    }
    tally.add_all(&scene.instances, Size { things: 0, bytes: 0 })?;
    spawned_later(scene)
        .try_for_each(|(place, instance)| tally.add(instance).map(drop).map_err(|error| place.locate(error)))
}
