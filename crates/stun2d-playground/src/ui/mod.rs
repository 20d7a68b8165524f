//! The window: the scene in the middle, tools above it, time below it, and a panel that can be closed.

mod bars;
mod brush;
mod camera;
mod fingers;
mod form;
mod inspector;
mod keys;
mod levels;
mod marks;
mod overlays;
mod pad;
mod plots;
#[cfg(any(target_arch = "wasm32", test))]
mod probe;
mod schema;
mod settings;
mod sidebar;
mod style;
#[cfg(test)]
mod tests;
mod tools;

use std::time::Duration;

use eframe::egui::{self, CentralPanel, Context, Frame, Panel, PointerButton, Rect, Sense, Ui};
use stun2d::Paint;

use crate::play::{Session, framing};
use brush::{Brush, color};
use camera::Camera;
use fingers::Fingers;
use overlays::Overlays;
use sidebar::{Sidebar, Tab};
use style::PANEL;
use tools::Toolbox;

/// How often to look for changes to the level's files.
pub const WATCH_INTERVAL: Duration = Duration::from_millis(300);

/// In points.
const SIDEBAR_WIDTH: f32 = 300.0;
/// In points. In a narrower window the panel starts closed.
const NARROW: f32 = 900.0;
/// In points: the least height of a button in such a window.
const FINGER_HEIGHT: f32 = 30.0;
/// The share of an upright narrow window that the panel takes, below the scene.
const SHEET_HEIGHT: f32 = 0.45;
/// The points of scrolling that double the zoom.
const SCROLL_TO_DOUBLE: f32 = 300.0;

pub struct App {
    pub session: Session,
    camera: Camera,
    /// The level that the camera was set up for. A change or a reload keeps the view.
    framed: Option<u64>,
    fingers: Fingers,
    toolbox: Toolbox,
    overlays: Overlays,
    sidebar: Sidebar,
    /// What the player has chosen, if anything.
    is_sidebar_open: Option<bool>,
    /// In egui's seconds.
    next_watch: f64,
    #[cfg(any(target_arch = "wasm32", test))]
    labels: Option<probe::Labels>,
}

impl App {
    pub fn new(context: &Context, session: Session) -> Self {
        style::apply(context);
        Self {
            camera: Camera::new(framing(&session.document().stage), Rect::ZERO),
            session,
            framed: None,
            fingers: Fingers::default(),
            toolbox: Toolbox::new(),
            overlays: Overlays::default(),
            sidebar: Sidebar::default(),
            is_sidebar_open: None,
            next_watch: 0.0,
            #[cfg(any(target_arch = "wasm32", test))]
            labels: None,
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        self.take_files(ui);
        ui.input(|input| self.fingers.follow(&input.events));
        self.obey_keys(ui);
        self.show_panels(ui);
        CentralPanel::no_frame().show(ui, |ui| self.show_scene(ui));
        if !ui.input(|input| input.pointer.any_down()) {
            self.session.keep();
        }
        #[cfg(any(target_arch = "wasm32", test))]
        self.note_labels(ui);
        if self.session.is_paused { ui.request_repaint_after(WATCH_INTERVAL) } else { ui.request_repaint() }
    }

    fn take_files(&mut self, context: &Context) {
        // In a browser the page reads what is dropped, since egui cannot read a folder.
        #[cfg(not(target_arch = "wasm32"))]
        crate::desktop::accept(context.input_mut(|it| std::mem::take(&mut it.raw.dropped_files)), &mut self.session);
        let time = context.input(|input| input.time);
        if time >= self.next_watch {
            self.next_watch = time + WATCH_INTERVAL.as_secs_f64();
            self.session.reload_if_changed();
        }
    }

    fn show_panels(&mut self, ui: &mut Ui) {
        let (window, frame) = (ui.available_size(), Frame::new().fill(PANEL).inner_margin(8));
        if window.x < NARROW {
            ui.spacing_mut().interact_size.y = FINGER_HEIGHT;
        }
        let is_open = self.is_sidebar_open.unwrap_or(window.x >= NARROW);
        Panel::top("tools").frame(frame).show(ui, |ui| {
            if bars::tools(ui, is_open, &mut self.toolbox, &mut self.session) {
                self.is_sidebar_open = Some(!is_open);
            }
        });
        if is_open {
            let panel = if window.x < NARROW && window.x < window.y {
                Panel::bottom("sheet").exact_size(SHEET_HEIGHT * window.y)
            } else {
                Panel::left("sidebar").exact_size(SIDEBAR_WIDTH)
            };
            panel.frame(frame).resizable(false).show(ui, |ui| {
                self.sidebar.show(ui, &mut self.session, &mut self.overlays, self.camera.visible());
            });
        }
        if Panel::bottom("time").frame(frame).show(ui, |ui| bars::time(ui, &mut self.session)).inner {
            self.framed = None;
        }
        if self.session.state().stage.buttons().next().is_some() {
            Panel::bottom("pad").frame(frame).show(ui, |ui| pad::show(ui, &self.fingers, &mut self.session));
        }
    }

    fn show_scene(&mut self, ui: &mut Ui) {
        let (scene, painter) = ui.allocate_painter(ui.available_size(), Sense::DRAG);
        let seconds = ui.input(|input| input.stable_dt);
        self.aim_camera(ui, &scene);
        self.toolbox.operate(ui, &scene, &self.fingers, &mut self.camera, &mut self.session);
        if std::mem::take(&mut self.toolbox.has_selected) {
            self.sidebar.tab = Tab::Inspect;
            self.is_sidebar_open = Some(true);
        }
        if ui.current_pass_index() == 0 {
            self.session.advance(seconds);
            self.follow(seconds);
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
        self.overlays.show(ui, &painter, &mut self.session, self.toolbox.hint());
    }

    fn aim_camera(&mut self, ui: &Ui, scene: &egui::Response) {
        let framed = self.framed.replace(self.session.level());
        if framed != Some(self.session.level()) {
            // In a narrow window the panel makes way for a new level.
            self.is_sidebar_open.take_if(|_| framed.is_some() && ui.content_rect().width() < NARROW);
            self.camera = Camera::new(framing(&self.session.document().stage), scene.rect);
        }
        self.camera.viewport = scene.rect;
        if scene.dragged_by(PointerButton::Secondary) || scene.dragged_by(PointerButton::Middle) {
            self.camera.pan(scene.drag_delta());
        }
        if let Some(pinch) = ui.input(|input| input.multi_touch()) {
            if self.fingers.all_began_in(scene.rect) {
                self.camera.pan(pinch.translation_delta);
                self.camera.zoom(pinch.zoom_delta, pinch.center_pos);
            }
        } else if let Some(pointer) = scene.hover_pos() {
            let (pinch, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta.y));
            self.camera.zoom(pinch * (scroll / SCROLL_TO_DOUBLE).exp2(), pointer);
        }
    }

    /// The view stays still during a gesture, or a body that is dragged would run away with it.
    fn follow(&mut self, seconds: f32) {
        let (stage, blend) = (&self.session.state().stage, self.session.blend());
        if let Some(body) = stage.followed().and_then(|id| stage.world().body(id).ok())
            && let Some(center) = stage.followed_center()
            && !self.toolbox.is_in_use()
        {
            let place = center + (body.sweep().at(blend) * body.local_center() - body.center());
            self.camera.follow(place, if self.session.is_paused { f32::INFINITY } else { seconds });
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
