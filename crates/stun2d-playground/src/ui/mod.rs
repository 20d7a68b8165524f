//! The window: the scene in the middle, tools above it, time below it, and settings at the side.

mod bars;
mod brush;
mod camera;
mod overlays;
mod sidebar;
#[cfg(test)]
mod tests;
mod tools;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use eframe::egui::{
    self, CentralPanel, Color32, Context, Frame, Key, Modifiers, Panel, PointerButton, Rect, Sense, Ui,
};
use stun2d::Paint;

#[cfg(target_arch = "wasm32")]
use crate::browser::accept;
#[cfg(not(target_arch = "wasm32"))]
use crate::desktop::accept;
use crate::play::{Dropped, Session, Source, framing};
use brush::{Brush, color};
use camera::Camera;
use overlays::Overlays;
use sidebar::Sidebar;
use tools::{Tool, Toolbox};

/// How often to look for changes to the level's files.
pub const WATCH_INTERVAL: Duration = Duration::from_millis(300);

const ACCENT: Color32 = Color32::from_rgb(0xf2, 0xa6, 0x5a);
const PANEL: Color32 = Color32::from_rgb(0x10, 0x14, 0x1c);
/// In points.
const SIDEBAR_WIDTH: f32 = 264.0;
/// The steps that an arrow key moves by with Shift.
const LONG_STRIDE: u64 = 10;
/// The points of scrolling that double the zoom.
const SCROLL_TO_DOUBLE: f32 = 300.0;

pub struct App {
    pub session: Session,
    camera: Camera,
    /// The level that the camera was set up for. A reload keeps the view.
    framed: Option<Source>,
    toolbox: Toolbox,
    overlays: Overlays,
    sidebar: Sidebar,
    inbox: (Sender<Vec<Dropped>>, Receiver<Vec<Dropped>>),
    /// In egui's seconds.
    next_watch: f64,
}

impl App {
    pub fn new(context: &Context, session: Session) -> Self {
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(set_style);
        Self {
            camera: Camera::new(framing(session.world()), Rect::ZERO),
            session,
            framed: None,
            toolbox: Toolbox::new(),
            overlays: Overlays::default(),
            sidebar: Sidebar::new(),
            inbox: channel(),
            next_watch: 0.0,
        }
    }

    /// The name of each body, and where its centre is shown.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn bodies_on_screen(&self) -> impl Iterator<Item = (&str, egui::Pos2)> {
        let place = |id| self.session.world().body(id).ok().map(|body| self.camera.screen_point(body.center()));
        self.session.state().stage.bodies().filter_map(move |(name, id)| Some((name, place(id)?)))
    }

    fn show(&mut self, ui: &mut Ui) {
        self.take_files(ui);
        if !ui.text_edit_focused() {
            self.obey_keys(ui);
        }
        let frame = Frame::new().fill(PANEL).inner_margin(10);
        Panel::left("settings").frame(frame).resizable(false).exact_size(SIDEBAR_WIDTH).show(ui, |ui| {
            self.sidebar.show(ui, &mut self.session, &mut self.overlays, self.camera.visible());
        });
        Panel::top("tools").frame(frame).show(ui, |ui| bars::tools(ui, &mut self.toolbox));
        Panel::bottom("time").frame(frame).show(ui, |ui| bars::time(ui, &mut self.session));
        CentralPanel::no_frame().show(ui, |ui| self.show_scene(ui));
        if self.session.is_paused { ui.request_repaint_after(WATCH_INTERVAL) } else { ui.request_repaint() }
    }

    fn take_files(&mut self, context: &Context) {
        let (dropped, time) = context.input_mut(|input| (std::mem::take(&mut input.raw.dropped_files), input.time));
        if !dropped.is_empty() {
            accept(dropped, self.inbox.0.clone(), context.clone());
        }
        self.inbox.1.try_iter().for_each(|files| self.session.open_files(files));
        if time >= self.next_watch {
            self.next_watch = time + WATCH_INTERVAL.as_secs_f64();
            self.session.reload_if_changed();
        }
    }

    fn obey_keys(&mut self, context: &Context) {
        let pressed_with = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
        let pressed = |key| pressed_with(Modifiers::NONE, key);
        let (now, session) = (self.session.timeline().now(), &mut self.session);
        session.is_paused ^= pressed(Key::Space);
        // Shift comes first, since a key with no modifiers matches it too.
        for (modifiers, stride) in [(Modifiers::SHIFT, LONG_STRIDE), (Modifiers::NONE, 1)] {
            if pressed_with(modifiers, Key::ArrowLeft) {
                session.go_to(now.saturating_sub(stride));
            }
            if pressed_with(modifiers, Key::ArrowRight) {
                (1..=stride).for_each(|step| session.go_to(now + step));
            }
        }
        if pressed(Key::R) {
            session.restart();
        }
        if pressed(Key::F) {
            self.framed = None;
        }
        if let Some((tool, _)) = Tool::ALL.into_iter().find(|&(_, key)| pressed(key)) {
            self.toolbox.tool = tool;
        }
    }

    fn show_scene(&mut self, ui: &mut Ui) {
        let (scene, painter) = ui.allocate_painter(ui.available_size(), Sense::DRAG);
        let seconds = ui.input(|input| input.stable_dt);
        self.aim_camera(ui, &scene);
        self.toolbox.operate(ui, &scene, &mut self.camera, &mut self.session);
        if ui.current_pass_index() == 0 {
            self.session.advance(seconds);
        }

        painter.rect_filled(scene.rect, 0, color(Paint::BACKGROUND));
        overlays::grid(&painter, &self.camera);
        let restyle = |paint| self.overlays.restyle(paint);
        let mut brush = Brush::new(&painter, self.camera.transform(), &restyle);
        self.session.world().draw_at(self.session.blend(), &mut brush);
        if self.overlays.contacts {
            self.session.world().draw_contacts(&mut brush);
        }
        self.toolbox.paint(&painter, &scene, &self.camera, &self.session, seconds);
        self.overlays.show(ui, &painter, &mut self.session, self.toolbox.tool.hint());
    }

    fn aim_camera(&mut self, ui: &Ui, scene: &egui::Response) {
        if self.framed.as_ref() != Some(self.session.source()) {
            self.framed = Some(self.session.source().clone());
            self.camera = Camera::new(framing(self.session.world()), scene.rect);
        }
        self.camera.viewport = scene.rect;
        if scene.dragged_by(PointerButton::Secondary) || scene.dragged_by(PointerButton::Middle) {
            self.camera.pan(scene.drag_delta());
        }
        if let Some(pointer) = scene.hover_pos() {
            let (pinch, scroll, touch) = ui.input(|it| (it.zoom_delta(), it.smooth_scroll_delta.y, it.multi_touch()));
            self.camera.pan(touch.map_or(egui::Vec2::ZERO, |touch| touch.translation_delta));
            self.camera.zoom(pinch * (scroll / SCROLL_TO_DOUBLE).exp2(), touch.map_or(pointer, |it| it.center_pos));
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    #[cfg(target_arch = "wasm32")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}

fn set_style(style: &mut egui::Style) {
    style.spacing.item_spacing = egui::vec2(6.0, 6.0);
    style.spacing.button_padding = egui::vec2(7.0, 3.0);
    style.spacing.interact_size.x = 48.0;
    style.interaction.selectable_labels = false;
    let visuals = &mut style.visuals;
    visuals.selection.bg_fill = ACCENT;
    visuals.selection.stroke.color = PANEL;
    visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(0xb4, 0xbe, 0xd2);
    visuals.widgets.noninteractive.bg_stroke.color = Color32::from_rgb(0x27, 0x2f, 0x40);
    visuals.widgets.inactive.fg_stroke.color = Color32::from_rgb(0xdc, 0xe2, 0xee);
    let (resting, lit) = (Color32::from_rgb(0x27, 0x2f, 0x40), Color32::from_rgb(0x3c, 0x48, 0x62));
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [(&mut widgets.inactive, resting), (&mut widgets.hovered, lit), (&mut widgets.active, lit)] {
        (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) = (fill, fill, 4.into());
    }
}
