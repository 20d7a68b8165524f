//! Shares the keyboard. A widget that has the focus comes first, then the level's buttons, and then the playground.

use eframe::egui::{Context, Key, Modifiers};
use stun2d_scene::model::Button;

use super::App;
use super::tools::Tool;
use crate::play::{Build, Saving};

/// The steps that an arrow key moves by with Shift.
const LONG_STRIDE: u64 = 10;

fn keys_of(button: &Button) -> impl Iterator<Item = Key> {
    button.keys.iter().filter_map(|key| Key::from_name(key.name()))
}

/// Whether a widget would act on the key.
fn is_for_widget(context: &Context, key: Key) -> bool {
    let works_widgets =
        matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown | Key::Space | Key::Enter);
    context.text_edit_focused() || (works_widgets && context.memory(|memory| memory.focused().is_some()))
}

/// Whether one of the button's keys is down, or has been in this frame.
pub fn holds(context: &Context, button: &Button) -> bool {
    let is_down = |key| context.input(|it| !it.modifiers.command && (it.key_down(key) || it.key_pressed(key)));
    keys_of(button).any(|key| is_down(key) && !is_for_widget(context, key))
}

impl App {
    pub(super) fn obey_keys(&mut self, context: &Context) {
        let session = &mut self.session;
        let of_level: Vec<_> = session.state().stage.buttons().flat_map(keys_of).collect();
        let pressed_with = |modifiers: Modifiers, key| {
            let is_taken = is_for_widget(context, key) || (!modifiers.command && of_level.contains(&key));
            !is_taken && context.input_mut(|input| input.consume_key(modifiers, key))
        };
        let pressed = |key| pressed_with(Modifiers::NONE, key);

        // Shift comes first, since a key without it matches too.
        if pressed_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed_with(Modifiers::COMMAND, Key::Y) {
            session.redo();
        }
        if pressed_with(Modifiers::COMMAND, Key::Z) {
            session.undo();
        }
        if pressed_with(Modifiers::COMMAND, Key::O) {
            session.choose_files();
        }
        if pressed_with(Modifiers::COMMAND, Key::S) {
            session.save(Saving::Level);
        }
        let now = session.timeline().now();
        for (modifiers, stride) in [(Modifiers::SHIFT, LONG_STRIDE), (Modifiers::NONE, 1)] {
            if pressed_with(modifiers, Key::ArrowLeft) || pressed_with(modifiers, Key::Comma) {
                session.go_to(now.saturating_sub(stride));
            }
            if pressed_with(modifiers, Key::ArrowRight) || pressed_with(modifiers, Key::Period) {
                (1..=stride).for_each(|step| session.go_to(now + step));
            }
        }
        session.is_paused ^= pressed(Key::P) || pressed(Key::Space);
        if pressed(Key::R) {
            session.restart();
        }
        if let Some(thing) = session.selection.clone().filter(|_| pressed(Key::Delete) || pressed(Key::Backspace)) {
            session.notice = session.build(Build::Delete(thing)).err();
        }
        if let Some((tool, _)) = Tool::ALL.into_iter().find(|&(_, key)| pressed(key)) {
            self.toolbox.choose(tool, session);
        }
        if pressed(Key::F) {
            self.framed = None;
        }
    }
}
