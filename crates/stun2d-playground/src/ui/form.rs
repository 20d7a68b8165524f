//! Widgets that edit any part of a scene file, as its schema describes it. Each tells whether it changed a value.

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{Align, Button, ComboBox, DragValue, Label, Layout, ScrollArea, TextEdit, Ui, vec2};
use serde_json::{Map, Value};

use super::schema::Schema;

// Lengths are in points.
const KEY_WIDTH: f32 = 92.0;
const TEXT_WIDTH: f32 = 104.0;
const MENU_HEIGHT: f32 = 320.0;
/// The items of a list that are shown at a time.
const PAGE: usize = 50;
/// A list of objects with no more items than this starts open.
const FEW: usize = 2;
/// The greatest whole number that egui, which counts in `f64`, can hold exactly.
const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;

#[derive(PartialEq)]
enum Change {
    None,
    Edited,
    Removed,
}

pub fn object(ui: &mut Ui, object: &mut Map<String, Value>, schema: Schema) -> bool {
    let tag = schema.tag();
    let mut has_changed = tag.as_ref().is_some_and(|(tag, names)| variant(ui, object, schema, tag, names));
    let (usual, required, mut keys) = (schema.usual_keys(object), schema.required(object), schema.keys(object));
    keys.retain(|(key, _)| tag.as_ref().is_none_or(|(tag, _)| key != tag));
    keys.sort_by_key(|&(key, schema)| {
        (key != "name", key != "type", schema.item().is("object") || schema.is("object"))
    });
    let mut absent = Vec::new();
    for (key, schema) in keys {
        let mut default = usual.get(key).cloned();
        let can_go = object.contains_key(key) && !required.contains(&key) && key != "name";
        let Some(value) = object.get_mut(key).filter(|value| !value.is_null()).or(default.as_mut()) else {
            absent.push((key, schema));
            continue;
        };
        match ui.push_id(key, |ui| entry(ui, key, value, schema, can_go, true)).inner {
            Change::None => continue,
            Change::Edited => _ = object.entry(key).or_insert(default.unwrap_or_default()),
            Change::Removed => _ = object.remove(key),
        }
        has_changed = true;
    }
    if let Some((key, schema)) = key_to_add(ui, absent) {
        object.insert(key.into(), schema.starting_value(key));
        has_changed = true;
    }
    has_changed
}

fn variant(ui: &mut Ui, object: &mut Map<String, Value>, schema: Schema, tag: &str, names: &[&str]) -> bool {
    let Some(Value::String(name)) = object.get_mut(tag) else { return false };
    let row = ui.horizontal(|ui| {
        key_label(ui, tag, "");
        choice(ui, name, names)
    });
    if row.inner {
        schema.conform(object);
    }
    row.inner
}

fn key_to_add(ui: &mut Ui, absent: Vec<(&'static str, Schema)>) -> Option<(&'static str, Schema)> {
    if absent.is_empty() {
        return None;
    }
    let mut chosen = None;
    ui.menu_button("More…", |ui| {
        ScrollArea::vertical().max_height(MENU_HEIGHT).show(ui, |ui| {
            for (key, schema) in absent {
                if ui.button(key).on_hover_text(schema.description()).clicked() {
                    chosen = Some((key, schema));
                }
            }
        });
    });
    chosen
}

/// A value with its key: one row, or a section that opens.
fn entry(ui: &mut Ui, key: &str, value: &mut Value, schema: Schema, can_go: bool, may_be_open: bool) -> Change {
    let remover = |ui: &mut Ui| can_go && ui.add(Button::new("×").frame(false)).on_hover_text("Remove").clicked();
    let is_section = match &*value {
        Value::Object(keys) => schema.tag().is_some() || !schema.keys(keys).is_empty(),
        Value::Array(items) => !(items.len() == 2 && schema.item().is("number")),
        _ => false,
    };
    let (is_edited, is_removed) = if is_section {
        let is_short = value.as_array().is_none_or(|items| items.len() <= FEW && schema.item().is("object"));
        let state = CollapsingState::load_with_default_open(ui, ui.scope_id().with("section"), may_be_open && is_short);
        let section = state.show_header(ui, |ui| {
            ui.label(key).on_hover_text(schema.description());
            remover(ui)
        });
        let (_, header, body) = section.body(|ui| match value {
            Value::Object(keys) => object(ui, keys, schema),
            Value::Array(items) => list(ui, items, schema.item()),
            _ => false,
        });
        (body.is_some_and(|body| body.inner), header.inner)
    } else {
        let row = ui.horizontal(|ui| {
            key_label(ui, key, schema.description());
            (widget(ui, value, schema), remover(ui))
        });
        row.inner
    };
    match (is_removed, is_edited) {
        (true, _) => Change::Removed,
        (_, true) => Change::Edited,
        _ => Change::None,
    }
}

fn list(ui: &mut Ui, items: &mut Vec<Value>, schema: Schema) -> bool {
    let id = ui.scope_id().with("first");
    let mut first: usize = ui.data(|data| data.get_temp(id)).filter(|_| items.len() > PAGE).unwrap_or(0);
    if items.len() > PAGE {
        ui.add(
            DragValue::new(&mut first)
                .range(0..=items.len() - 1)
                .prefix("from ")
                .suffix(format!(" of {}", items.len())),
        );
        ui.data_mut(|data| data.insert_temp(id, first));
    }
    let (mut has_changed, mut removed, starts_open) = (false, None, items.len() <= FEW);
    for (index, item) in items.iter_mut().enumerate().skip(first).take(PAGE) {
        let title = ["name", "do", "type"].iter().find_map(|&key| item[key].as_str()).unwrap_or_default();
        let key = format!("{index} {title}");
        let change = ui.push_id(index, |ui| entry(ui, &key, item, schema, true, starts_open)).inner;
        has_changed |= change != Change::None;
        removed = removed.or((change == Change::Removed).then_some(index));
    }
    removed.map(|index| items.remove(index));
    if ui.button("Add").clicked() {
        items.push(schema.starting_value(""));
        has_changed = true;
    }
    has_changed
}

fn key_label(ui: &mut Ui, key: &str, description: &str) {
    ui.allocate_ui_with_layout(
        vec2(KEY_WIDTH, ui.spacing().interact_size.y),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_width(KEY_WIDTH);
            let label = ui.add(Label::new(key).truncate());
            if !description.is_empty() {
                label.on_hover_text(description);
            }
        },
    );
}

fn widget(ui: &mut Ui, value: &mut Value, schema: Schema) -> bool {
    let choices = schema.choices();
    match value {
        Value::Bool(flag) => ui.checkbox(flag, "").changed(),
        Value::String(name) if !choices.is_empty() => choice(ui, name, &choices),
        Value::String(old) => text(ui, old).map(|new| *old = new).is_some(),
        Value::Array(pair) => pair.iter_mut().filter_map(|it| number(ui, it, false).then_some(())).count() > 0,
        Value::Number(size) if !schema.is("integer") || size.as_f64().is_some_and(|it| it.abs() < LARGEST_EXACT) => {
            number(ui, value, schema.is("integer"))
        }
        _ => {
            // Text that is no JSON becomes a string, which the level's checks then refuse with a reason.
            let new = text(ui, &value.to_string()).map(|new| new.parse().unwrap_or(Value::String(new)));
            new.map(|new| *value = new).is_some()
        }
    }
}

fn number(ui: &mut Ui, value: &mut Value, is_whole: bool) -> bool {
    let old = value.as_f64().unwrap_or_default();
    let new = if is_whole {
        let mut new = old as i64;
        ui.add(DragValue::new(&mut new).speed(0.1).update_while_editing(false));
        (new != old as i64).then(|| new.into())
    } else {
        // A drag changes a large number faster. To open the text and leave it must not round the number.
        let mut new = old as f32;
        let field = DragValue::new(&mut new).speed(0.01 * old.abs().max(1.0)).update_while_editing(false);
        ui.add(field.custom_formatter(|number, _| short(number as f32)));
        (short(new) != short(old as f32) && new.is_finite()).then(|| new.into())
    };
    new.map(|new| *value = new).is_some()
}

/// Four significant digits, or all those before the point.
pub fn short(number: f32) -> String {
    let decimals = (3.0 - number.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    let text = format!("{:.decimals$}", number + 0.0);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

fn choice(ui: &mut Ui, chosen: &mut String, names: &[&str]) -> bool {
    let before = chosen.clone();
    ComboBox::from_id_salt("choice").selected_text(&before).height(MENU_HEIGHT).show_ui(ui, |ui| {
        names.iter().for_each(|&name| _ = ui.selectable_value(chosen, name.into(), name));
    });
    *chosen != before
}

/// Gives the new text once the player has finished typing.
fn text(ui: &mut Ui, old: &str) -> Option<String> {
    let id = ui.scope_id().with("text");
    let mut typed: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| old.into());
    let field = ui.add(TextEdit::singleline(&mut typed).desired_width(TEXT_WIDTH));
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    (field.lost_focus() && typed != old).then_some(typed)
}
