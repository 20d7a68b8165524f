//! The panel: buttons for files, and tabs for the levels, the scene at play and the inspector.

use eframe::egui::{CollapsingHeader, RichText, ScrollArea, Ui};
use stun2d::Aabb;

use super::inspector::Inspector;
use super::levels;
use super::overlays::Overlays;
use super::settings::Settings;
use super::style::ACCENT;
use crate::play::{Saving, Session};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Levels,
    World,
    Inspect,
}

#[derive(Default)]
pub struct Sidebar {
    pub tab: Tab,
    settings: Settings,
    inspector: Inspector,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, overlays: &mut Overlays, view: Aabb) {
        ui.horizontal(|ui| files(ui, session));
        ui.separator();
        ui.horizontal(|ui| {
            for tab in [Tab::Levels, Tab::World, Tab::Inspect] {
                ui.selectable_value(&mut self.tab, tab, format!("{tab:?}"));
            }
        });
        ui.separator();
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| {
            if !session.warnings.is_empty() {
                let title = RichText::new(format!("Warnings: {}", session.warnings.len())).color(ACCENT);
                CollapsingHeader::new(title).id_salt("warnings").show(ui, |ui| ui.label(session.warnings.join("\n\n")));
            }
            match self.tab {
                Tab::Levels => levels::show(ui, session),
                Tab::World => self.settings.show(ui, session, overlays, view),
                Tab::Inspect => self.inspector.show(ui, session),
            }
        });
    }
}

fn files(ui: &mut Ui, session: &mut Session) {
    if ui.button("New").clicked() {
        session.open_new();
    }
    if ui.button("Open").on_hover_text("Ctrl+O, or drop files on the window").clicked() {
        session.choose_files();
    }
    ui.menu_button("Save", |ui| {
        for (saving, label, detail) in [
            (Saving::Level, "The level", "A scene file of the level as it starts (Ctrl+S)"),
            (Saving::Moment, "This moment", "A scene file that starts here, with all that was done in play"),
            (Saving::Recording, "A recording", "The whole timeline, for `stun2d replay`"),
        ] {
            if ui.button(label).on_hover_text(detail).clicked() {
                session.save(saving);
            }
        }
    });
    if ui.button("Copy link").on_hover_text("A link that holds the level").clicked() {
        let copied = session.link().map(|link| ui.copy_text(link));
        session.notice = Some(copied.err().unwrap_or("the link is copied, and holds the level as it starts".into()));
    }
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.strong(text);
}
