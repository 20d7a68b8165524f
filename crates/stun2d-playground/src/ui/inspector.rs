//! Shows the selected thing, or else the whole level, and lets the player change its values.

use std::rc::{Rc, Weak};

use eframe::egui::{Color32, Frame, Label, RichText, Ui};
use serde_json::Value;
use stun2d::Vec2;
use stun2d_scene::{Stage, printable};

use super::form::{self, short};
use super::overlays::small;
use super::schema::Schema;
use super::settings::start_from_here;
use super::sidebar::heading;
use super::style::ALARM;
use crate::play::{BODY, Build, Document, JOINT, LIQUID, SOFT_BODY, Session, Thing};

/// The values in the form. They differ from the level's while the level refuses them, since a change may take several
/// keys, and be wrong on the way.
#[derive(Default)]
pub struct Inspector {
    document: Weak<Document>,
    pointer: String,
    draft: Value,
    problem: Option<String>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let document = Rc::clone(session.document());
        let Some(thing) = session.selection.clone() else {
            ui.weak("The whole level. Choose the Select tool, and click a thing to see it alone.");
            return self.form(ui, session, "", Schema::of_level());
        };
        let owner = document.index().owner(&thing);
        ui.strong(format!("{} {}", thing.kind.noun, printable(&thing.name)));
        ui.horizontal(|ui| {
            if ui.button("Whole level").clicked() {
                session.selection = None;
            }
            if owner.is_some() && ui.button("Remove").on_hover_text("Delete key").clicked() {
                session.notice = session.build(Build::Delete(thing.clone())).err();
            }
        });
        if session.selection.is_none() {
            return;
        }
        for line in readings(&session.state().stage, &thing).into_iter().flatten() {
            ui.add(Label::new(RichText::new(line).font(small())).truncate());
        }
        ui.separator();
        let Some((owner, pointer)) = owner else {
            ui.weak("It was made in play, and is not in the level. To make it part of the level:");
            return start_from_here(ui, session);
        };
        heading(ui, &format!("In the level: {} {}", owner.kind.noun, printable(&owner.name)));
        let is_command = document.tree().pointer(pointer).is_some_and(|entry| entry["do"].is_string());
        self.form(ui, session, pointer, Schema::of_entries(if is_command { "actions" } else { owner.kind.list }));
    }

    fn form(&mut self, ui: &mut Ui, session: &mut Session, pointer: &str, schema: Schema) {
        let document = Rc::downgrade(session.document());
        if !self.document.ptr_eq(&document) || self.pointer != pointer {
            let draft = session.document().tree().pointer(pointer).cloned().unwrap_or_default();
            *self = Self { document, pointer: pointer.into(), draft, problem: None };
        }
        let Some(keys) = self.draft.as_object_mut() else { return };
        if ui.push_id((session.level(), pointer), |ui| form::object(ui, keys, schema)).inner {
            self.problem = session.build(Build::Set(session.selection.clone(), self.draft.clone())).err();
            session.notice = self.problem.as_ref().map(|problem| format!("the level is as it was: {problem}"));
        }
        // It comes last, or it would move a number from under the pointer that drags it.
        if let Some(problem) = &self.problem {
            Frame::new().fill(ALARM).corner_radius(4).inner_margin(6).show(ui, |ui| {
                ui.label(RichText::new(problem).color(Color32::WHITE));
            });
        }
    }
}

/// What the world says of a thing now, in the world's own units.
fn readings(stage: &Stage, thing: &Thing) -> Option<[String; 2]> {
    let fixed = |number: f32| short((1e3 * number).round() / 1e3);
    let pair = |vector: Vec2| format!("{}, {}", fixed(vector.x), fixed(vector.y));
    let line =
        |vector_name, vector, name, number| format!("{vector_name:8} {:16} {name} {}", pair(vector), fixed(number));
    match thing.kind {
        BODY => stage.world().body(stage.body_id(&thing.name)?).ok().map(|body| {
            [
                line("position", body.position(), "mass", body.mass()),
                line("velocity", body.velocity(), "spin", body.angular_velocity()),
            ]
        }),
        SOFT_BODY => stage.world().soft_body(stage.soft_body_id(&thing.name)?).ok().map(|soft| {
            [
                line("centre", soft.center(), "mass", soft.mass()),
                line("velocity", soft.velocity(), "gas", soft.pressure()),
            ]
        }),
        LIQUID => stage.world().liquid(stage.liquid_id(&thing.name)?).ok().map(|liquid| {
            [format!("area     {}", fixed(liquid.area())), format!("in {} particles", liquid.particles().count())]
        }),
        JOINT => stage.world().joint(stage.joint_id(&thing.name)?).ok().map(|joint| {
            let place = format!("travel   {:16} angle {}", fixed(joint.travel()), fixed(joint.angle()));
            [place, line("force", joint.force(), "torque", joint.torque())]
        }),
        _ => None,
    }
}
