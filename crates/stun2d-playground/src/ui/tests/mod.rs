//! Runs the interface with made-up input and no window.

mod drawing;
mod panels;
mod tools;

use eframe::egui::{Event, Key, Modifiers, Pos2, RawInput, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
use stun2d_scene::Example;

use super::*;
use crate::play::tests::{Browser, YARD, body, playing_in};

struct Player {
    app: App,
    browser: Browser,
    context: Context,
    screen: Rect,
}

impl Player {
    fn new(level: &str) -> Self {
        Self::with_screen(level, vec2(1280.0, 800.0))
    }

    fn on_phone(level: &str) -> Self {
        Self::with_screen(level, vec2(390.0, 720.0))
    }

    fn with_screen(level: &str, size: egui::Vec2) -> Self {
        let (context, browser) = (Context::default(), Browser::default());
        let app = App::new(&context, playing_in(&browser, level));
        let mut player = Self { app, browser, context, screen: Rect::from_min_size(Pos2::ZERO, size) };
        player.app.labels();
        player.wait(2);
        player
    }

    fn frame(&mut self, events: Vec<Event>) {
        let input = RawInput { events, screen_rect: Some(self.screen), ..Default::default() };
        self.context.run_ui(input, |ui| self.app.show(ui)).textures_delta.clear();
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    fn press(&mut self, pressed: Key) {
        self.frame(vec![key(pressed, true), key(pressed, false)]);
    }

    fn find(&self, name: &str) -> Option<Pos2> {
        self.app.bodies_on_screen().find(|(it, _)| *it == name).map(|(_, at)| at)
    }

    /// Where the text is, in the topmost place that shows it.
    fn label(&mut self, text: &str) -> Pos2 {
        let labels = self.app.labels();
        labels.iter().rfind(|(it, _)| it == text).unwrap_or_else(|| panic!("no {text:?} among {labels:?}")).1
    }

    fn click_at(&mut self, at: Pos2) {
        self.frame(vec![Event::PointerMoved(at)]);
        self.frame(swipe(at, at));
        self.wait(2);
    }

    fn click(&mut self, text: &str) {
        let at = self.label(text);
        self.click_at(at);
    }
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

fn touch(finger: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None }
}

fn swipe(from: Pos2, to: Pos2) -> Vec<Event> {
    vec![Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
}
