//! Tells the page's scripts, and the tests, where things are on the screen.

use eframe::egui::{Context, LayerId, Pos2, Shape};

use super::App;

/// Each text that can be seen, and its centre.
pub type Labels = Vec<(String, Pos2)>;

impl App {
    /// The name of each body, and where its centre is shown.
    pub fn bodies_on_screen(&self) -> impl Iterator<Item = (&str, Pos2)> {
        let place = |id| self.session.world().body(id).ok().map(|body| self.camera.screen_point(body.center()));
        self.session.state().stage.bodies().filter_map(move |(name, id)| Some((name, place(id)?)))
    }

    /// Those of the last frame. They are noted only from the first call on.
    pub fn labels(&mut self) -> &Labels {
        self.labels.get_or_insert_default()
    }

    pub(super) fn note_labels(&mut self, context: &Context) {
        let Some(labels) = &mut self.labels else { return };
        let mut layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
        if !layers.contains(&LayerId::background()) {
            layers.insert(0, LayerId::background());
        }
        labels.clear();
        context.graphics(|graphics| {
            for clipped in layers.into_iter().filter_map(|layer| graphics.get(layer)).flat_map(|it| it.all_entries()) {
                let Shape::Text(text) = &clipped.shape else { continue };
                let center = text.pos + text.galley.rect.center().to_vec2();
                labels.extend(clipped.clip_rect.contains(center).then(|| (text.galley.text().into(), center)));
            }
        });
    }
}
