//! Salvage, a small game: its window. All the physics is in `game.rs`.

#[path = "../../src/ui/brush.rs"]
mod brush;
mod game;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use eframe::egui::emath::RectTransform;
use eframe::egui::{Align2, Color32, FontId, Key, Painter, Pos2, Rect, Response, Sense, Ui, ViewportBuilder, pos2};
use stun2d::{Driver, Paint, Result, Role, Vec2};

use brush::{Brush, color};
use game::{CARGO, DT, Game};

/// The part of the world that is shown, from its top left to its bottom right.
const VIEW: Rect = Rect::from_min_max(pos2(-11.0, 11.0), pos2(11.0, -2.75));
const ROUND_STEPS: u64 = 60 * 60;
/// The steps that can be taken back: ten seconds.
const REWIND_STEPS: usize = 600;

struct Window {
    game: Game,
    past: VecDeque<Game>,
    best: u32,
    driver: Driver,
    /// Where the present swipe began.
    swipe: Option<Pos2>,
}

impl Window {
    fn new() -> Result<Self> {
        Ok(Self { game: Game::new()?, past: VecDeque::new(), best: 0, driver: Driver::new(DT)?, swipe: None })
    }

    fn steps_left(&self) -> u64 {
        ROUND_STEPS - self.game.world.step_count()
    }

    /// One step forward or back.
    fn tick(&mut self, is_rewinding: bool) -> Result {
        if is_rewinding {
            if let Some(earlier) = self.past.pop_back() {
                self.game = earlier;
            }
        } else if self.steps_left() > 0 {
            if self.past.len() == REWIND_STEPS {
                self.past.pop_front();
            }
            self.past.push_back(self.game.clone());
            self.game.step()?;
        } else {
            self.best = self.best.max(self.game.score);
        }
        Ok(())
    }

    fn frame(&mut self, ui: &mut Ui) -> Result {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::DRAG);
        let scale = (response.rect.size() / VIEW.size().abs()).min_elem();
        let screen = Rect::from_center_size(response.rect.center(), VIEW.size().abs() * scale);
        let (to_screen, painter) = (RectTransform::from_to(VIEW, screen), painter.with_clip_rect(screen));

        let (seconds, is_rewinding) = ui.input(|input| (input.stable_dt, input.key_down(Key::R)));
        if ui.input(|input| input.key_pressed(Key::Enter)) {
            *self = Self { best: self.best, ..Self::new()? };
        }
        self.follow_swipe(&response, to_screen.inverse())?;
        for _ in 0..self.driver.take_steps(seconds)? {
            self.tick(is_rewinding)?;
        }

        painter.rect_filled(screen, 0, color(Paint::BACKGROUND));
        let blend = if is_rewinding || self.steps_left() == 0 { 1.0 } else { self.driver.blend() };
        self.game.world.draw_at(blend, &mut Brush::new(&painter, to_screen, &restyle));
        if let (Some(from), Some(to)) = (self.swipe, response.interact_pointer_pos()) {
            painter.line_segment([from, to], (2.5, Color32::WHITE));
        }
        self.write_texts(&painter, to_screen, is_rewinding);
        ui.request_repaint();
        Ok(())
    }

    fn follow_swipe(&mut self, response: &Response, to_world: RectTransform) -> Result {
        let in_world = |point: Pos2| Vec2::from(<[f32; 2]>::from(to_world * point));
        if response.drag_started() {
            self.swipe = response.ctx.input(|input| input.pointer.press_origin());
        }
        match (self.swipe.take_if(|_| response.drag_stopped()), response.interact_pointer_pos()) {
            (Some(from), Some(to)) if from != to && self.steps_left() > 0 => {
                self.game.slice(in_world(from), in_world(to))
            }
            _ => Ok(()),
        }
    }

    /// Places and heights are in metres.
    fn write_texts(&self, painter: &Painter, to_screen: RectTransform, is_rewinding: bool) {
        let write = |at: [f32; 2], align, height: f32, text: &str| {
            let font = FontId::proportional((height * to_screen.scale().x).max(1.0));
            painter.text(to_screen * Pos2::from(at), align, text, font, Color32::WHITE);
        };
        let clock = format!("{:.0} s left    best {}", (self.steps_left() as f32 * DT).ceil(), self.best);
        write([-10.5, 10.7], Align2::LEFT_TOP, 1.2, &self.game.score.to_string());
        write([-10.5, 9.2], Align2::LEFT_TOP, 0.4, &clock);
        write([5.0, 9.0], Align2::CENTER_CENTER, 0.5, "GOAL");
        let help = "Swipe through crates. Big pieces score most, if a balloon can lift them. Hold R to rewind.";
        write([0.0, -2.2], Align2::CENTER_CENTER, 0.36, help);
        if is_rewinding {
            write([0.0, 5.0], Align2::CENTER_CENTER, 0.8, "Rewinding");
        } else if self.steps_left() == 0 {
            write([0.0, 5.0], Align2::CENTER_CENTER, 0.8, "Time is up. Press Enter to play again.");
        }
    }
}

/// Gives all cargo the first colour, and balloons the others.
fn restyle(mut paint: Paint) -> Option<Paint> {
    paint.variant = if paint.tag == CARGO { 0 } else { 1 + paint.variant % 6 };
    (!matches!(paint.role, Role::Bounds | Role::Detail)).then_some(paint)
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let mut window = Window::new()?;
    let viewport = ViewportBuilder::default().with_inner_size([1120.0, 700.0]);
    eframe::run_ui_native("Salvage", eframe::NativeOptions { viewport, ..Default::default() }, move |ui, _| {
        window.frame(ui).unwrap_or_else(|error| eprintln!("error: {error}"));
    })?;
    Ok(())
}
