//! The asset: a scene that has been built into a prefab, with the labels that a prefab does not keep.
//!
//! A prefab keeps tags. So each tag is replaced by the index of a label, which every copy of the thing then carries.
//!
//! In the prefab, a rigid body stands in for each soft body, and carries its joints to the level's place.

use super::LevelProperties;
use bevy_asset::Asset;
use bevy_reflect::TypePath;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use stun2d::BodyRef;
use stun2d_scene::model::{self, Command, Marker, Properties, Property};
use stun2d_scene::{Error, Scene, ScenePrefab, Stage};

/// The only property of a marker in the prefab: the index of its label.
const LABEL: &str = "label";

/// A level that has been checked, for a [`LevelRoot`](super::LevelRoot) to spawn.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Level(pub(super) Arc<Contents>);

#[derive(Debug)]
pub(super) struct Contents {
    pub scene: Scene,
    pub prefab: ScenePrefab,
    labels: Labels,
    /// The label of each of the scene's liquids.
    pub liquid_labels: Vec<Label>,
    /// The bodies that the script puts to sleep before the first step, as that of a R.U.B.E. export does.
    pub sleepers: Vec<String>,
    warnings: Vec<String>,
}

/// What the file says about a thing besides its physics.
#[derive(Debug, Default)]
pub(super) struct Label {
    /// The name of a shape or a liquid. The prefab has all other names.
    pub name: Option<String>,
    pub properties: LevelProperties,
    /// Whether it belongs to a marker that stands for an instance.
    pub is_instance: bool,
    /// If it belongs to a body that stands in for a soft body: the index of that soft body in the scene.
    pub soft_body: Option<usize>,
}

impl Level {
    /// Makes a level of a scene that the game has built or read itself. Add it to `Assets<Level>`.
    ///
    /// # Errors
    /// If the engine refuses anything in the scene. The error gives the place.
    pub fn new(scene: Scene) -> Result<Self, Error> {
        let mut labelled = scene.clone();
        let actions = std::mem::take(&mut labelled.actions);
        // The prefab gets neither liquids nor soft bodies, so a stage has to check them.
        let needs_stage = !(scene.liquids.is_empty() && scene.soft_bodies.is_empty());
        labelled.controls.clear();
        let stage = needs_stage.then(|| Stage::new(&labelled)).transpose()?;
        let mut labels = Labels::take_from(&mut labelled);
        stage.iter().for_each(|stage| labels.replace_soft_bodies(&mut labelled, stage));
        let liquid_labels = labelled.liquids.drain(..).map(|liquid| Label {
            properties: LevelProperties { tag: liquid.tag, values: liquid.properties },
            name: liquid.name,
            ..Label::default()
        });
        let liquid_labels = liquid_labels.collect();
        let prefab = ScenePrefab::new(&labelled)?;

        let sleepers: Vec<_> = actions.iter().filter_map(sleeper).collect();
        let mut warnings = scene.warnings.clone();
        if sleepers.len() < actions.len() {
            warnings.push("actions: left out; only a `Stage` plays a scene's script".to_owned());
        }
        Ok(Self(Arc::new(Contents { scene, prefab, labels, liquid_labels, sleepers, warnings })))
    }

    /// The scene that it was made of, in the file's units.
    pub fn scene(&self) -> &Scene {
        &self.0.scene
    }

    /// Lines for the user about what the file has and the level does not. The loader logs them.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }
}

impl Contents {
    pub fn label(&self, tag: u64) -> &Label {
        &self.labels.0[tag as usize]
    }

    pub fn label_of_marker(&self, marker: &Marker) -> &Label {
        self.label(marker.properties[LABEL].as_f64().unwrap_or_default() as u64)
    }
}

/// The body that an action puts to sleep before the first step, if it does only that.
fn sleeper(action: &model::Action) -> Option<String> {
    match &action.command {
        Command::Set {
            body,
            awake: Some(false),
            kind: None,
            position: None,
            angle: None,
            velocity: None,
            angular_velocity: None,
            enabled: None,
            floor: None,
            ..
        } if action.step == 0 && action.until.is_none() => Some(body.clone()),
        _ => None,
    }
}

/// The first label is empty, for what has no tag.
#[derive(Debug)]
struct Labels(Vec<Label>);

impl Labels {
    /// Also gives each prefab a marker at its origin, whose copies give the instances' places and names.
    fn take_from(scene: &mut Scene) -> Self {
        let mut labels = Self(vec![Label::default()]);
        labels.take_bodies(&mut scene.bodies);
        labels.take_links(&mut scene.joints, &mut scene.tracks, &mut scene.cords);
        labels.take_places(&mut scene.water, &mut scene.markers);
        for prefab in &mut scene.prefabs {
            labels.take_bodies(&mut prefab.bodies);
            labels.take_links(&mut prefab.joints, &mut prefab.tracks, &mut prefab.cords);
            labels.take_places(&mut prefab.water, &mut prefab.markers);
            let mut origin = Marker::default();
            origin.properties = std::mem::take(&mut prefab.properties);
            labels.take_marker(&mut origin).is_instance = true;
            prefab.markers.push(origin);
        }
        labels
    }

    fn take(&mut self, tag: &mut u64, values: &mut Properties) -> &mut Label {
        let index = self.0.len();
        let properties = LevelProperties { values: std::mem::take(values), tag: std::mem::replace(tag, index as u64) };
        self.0.push_mut(Label { properties, ..Label::default() })
    }

    /// Puts a body in place of each soft body, and after it one in place of each cell that the scene names.
    fn replace_soft_bodies(&mut self, scene: &mut Scene, stage: &Stage) {
        let ends =
            scene.joints.iter().flat_map(|it| [&it.a, &it.b]).chain(scene.cords.iter().flat_map(|it| [&it.a, &it.b]));
        let named: BTreeSet<_> = ends.flatten().chain(scene.ignored_pairs.iter().flatten()).collect();
        let named: BTreeMap<_, _> = named.into_iter().filter_map(|name| Some((stage.body_id(name)?, name))).collect();
        for (index, (mut given, (name, id))) in scene.soft_bodies.drain(..).zip(stage.soft_bodies()).enumerate() {
            self.take(&mut given.definition.tag, &mut given.properties).soft_body = Some(index);
            let stun2d::SoftBody { shape, position, angle, velocity, tag, .. } = given.definition;
            let whole =
                stun2d::Body::dynamic().shape(stun2d::Shape::new(shape)).at(position).angle(angle).velocity(velocity);
            let cells = stage.world().soft_body(id).into_iter().flat_map(|soft| soft.cells());
            let cells = cells.filter_map(|cell: BodyRef| Some((named.get(&cell.id())?.as_str(), cell.definition())));
            for (name, body) in [(name, whole)].into_iter().chain(cells) {
                let mut body = model::Body::from(body.tag(tag));
                body.name = Some(name.to_owned());
                scene.bodies.push(body);
            }
        }
    }

    fn take_bodies(&mut self, bodies: &mut [model::Body]) {
        for body in bodies {
            self.take(&mut body.definition.tag, &mut body.properties);
            for shape in &mut body.definition.shapes {
                self.take(&mut shape.tag, &mut Properties::new());
            }
            for shape in &mut body.shapes {
                self.take(&mut shape.definition.tag, &mut shape.properties).name = shape.name.take();
            }
        }
    }

    fn take_links(&mut self, joints: &mut [model::Joint], tracks: &mut [model::Track], cords: &mut [model::Cord]) {
        for joint in joints {
            self.take(&mut joint.definition.options.tag, &mut joint.properties);
        }
        for tag in tracks.iter_mut().map(|track| &mut track.tag).chain(cords.iter_mut().map(|cord| &mut cord.tag)) {
            self.take(tag, &mut Properties::new());
        }
    }

    fn take_places(&mut self, water: &mut [model::Water], markers: &mut [Marker]) {
        for region in water {
            self.take(&mut region.definition.tag, &mut region.properties);
        }
        for marker in markers {
            self.take_marker(marker);
        }
    }

    /// A marker has no tag. It gets an empty name if it has none, so that each copy is named `INSTANCE/`.
    fn take_marker(&mut self, marker: &mut Marker) -> &mut Label {
        let mut index = 0;
        let label = self.take(&mut index, &mut marker.properties);
        marker.name.get_or_insert_default();
        marker.properties.insert(LABEL.to_owned(), Property::Integer(index.cast_signed()));
        label
    }
}
