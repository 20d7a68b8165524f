//! Writes the scene at play as a level that starts at this moment.

use serde_json::Value;
use stun2d_scene::Scene;
use stun2d_scene::model::Action;

use super::document::{Document, tree_of};
use super::edit::{Edit, State};
use super::things::{BODY, Index, JOINT, LIQUID, SOFT_BODY, WATER, remove_orphans};

/// The level's tree, and what it cannot hold. All that a world does not know is taken from the document.
pub fn moment(document: &Document, state: &State) -> (Value, Vec<String>) {
    let mut state = state.clone();
    let held = state.stage.buttons().filter(|button| state.stage.is_held(&button.name));
    let releases: Vec<_> = held.map(|button| Edit::SetButton(button.name.clone(), false)).collect();
    releases.iter().chain([&Edit::SetGrip(None)]).for_each(|edit| _ = state.apply(edit));

    let (mut scene, given) = (Scene::from_stage(&state.stage), &document.scene);
    scene.schema = given.schema.clone();
    scene.prefabs = given.prefabs.clone();
    scene.markers = given.markers.clone();
    scene.controls = given.controls.clone();
    scene.camera = given.camera.clone();
    scene.properties = given.properties.clone();
    let to_come = given.actions.iter().filter(|action| !(action.demo && state.is_steered));
    scene.actions.extend(to_come.filter_map(|action| rest_of(action, state.stage.steps_done())));

    let mut tree = tree_of(&scene);
    for kind in [BODY, SOFT_BODY, JOINT, WATER, LIQUID] {
        for entry in tree.get_mut(kind.list).and_then(Value::as_array_mut).into_iter().flatten() {
            let owner = document.index().owner(&kind.named(entry["name"].as_str().unwrap_or_default()));
            let given = owner.filter(|(owner, _)| owner.kind == kind).and_then(|(_, at)| document.tree().pointer(at));
            given.inspect(|given| copy_labels(given, entry));
        }
    }
    let index = Index::new(&tree);
    remove_orphans(&mut tree, &index);
    (tree, scene.warnings)
}

/// What is left of an action after some steps, counted from then.
fn rest_of(action: &Action, steps_done: u64) -> Option<Action> {
    let every = action.every.unwrap_or(1);
    let next = action.step.saturating_add(steps_done.saturating_sub(action.step).next_multiple_of(every));
    let is_left = action.until.map_or(action.every.is_some() || next == action.step, |until| next < until);
    let mut rest = Some(action.clone()).filter(|_| is_left)?;
    rest.step = next - steps_done;
    rest.until = action.until.map(|until| until - steps_done);
    Some(rest)
}

/// Copies custom properties, and the names of shapes if a body still has as many.
fn copy_labels(given: &Value, entry: &mut Value) {
    let copy = |given: &Value, entry: &mut Value, key: &str| given.get(key).map(|value| entry[key] = value.clone());
    copy(given, entry, "properties");
    if let (Value::Array(given), Some(Value::Array(shapes))) = (&given["shapes"], entry.get_mut("shapes"))
        && given.len() == shapes.len()
    {
        for (given, shape) in given.iter().zip(shapes) {
            copy(given, shape, "name");
            copy(given, shape, "properties");
        }
    }
}
