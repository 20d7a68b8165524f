//! The colours and the spacing of the interface.

use eframe::egui::{Color32, Context, Style, Theme, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(0xf2, 0xa6, 0x5a);
pub const PANEL: Color32 = Color32::from_rgb(0x10, 0x14, 0x1c);
pub const FAINT: Color32 = Color32::from_rgb(0x93, 0xa0, 0xba);
pub const ALARM: Color32 = Color32::from_rgb(0x7a, 0x26, 0x2c);

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    // In a heavy scene, the frames alone can make a click last longer than egui allows.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.all_styles_mut(set_style);
}

fn set_style(style: &mut Style) {
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(7.0, 3.0);
    style.spacing.interact_size.x = 48.0;
    style.interaction.selectable_labels = false;
    let visuals = &mut style.visuals;
    visuals.window_fill = PANEL;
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
