//! Checks what the brush draws.

use eframe::egui::emath::RectTransform;
use eframe::egui::{LayerId, Shape};
use stun2d::{Canvas, Role, Vec2};

use super::*;

/// The area of the triangles that the brush draws for some rings.
fn filled_area(rings: &[&[[u8; 2]]]) -> f32 {
    let point = |&[x, y]: &[u8; 2]| Vec2::new(x.into(), y.into());
    let rings: Vec<Vec<Vec2>> = rings.iter().map(|ring| ring.iter().map(point).collect()).collect();
    let mut output = Context::default().run_ui(RawInput::default(), |ui| {
        let painter = ui.layer_painter(LayerId::background());
        let mut brush = Brush::new(&painter, RectTransform::identity(painter.clip_rect()), &Some);
        brush.polygon(&rings.iter().map(Vec::as_slice).collect::<Vec<_>>(), Paint::new(Role::Dynamic));
    });
    output.textures_delta.clear();
    let mut area = 0.0;
    for shape in output.shapes {
        let Shape::Mesh(mesh) = shape.shape else { continue };
        for triangle in mesh.triangles() {
            let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize].pos);
            area += (b - a).rot90().dot(c - a).abs() / 2.0;
        }
    }
    area
}

#[test]
fn a_concave_outline_with_a_hole_is_filled_exactly() {
    // A U of 30 by 30 with a notch of 10 by 20, and a hole of 5 by 10 in one arm.
    let outline = [[0, 0], [30, 0], [30, 30], [20, 30], [20, 10], [10, 10], [10, 30], [0, 30]];
    let hole = [[2, 10], [2, 20], [7, 20], [7, 10]];
    assert_eq!(filled_area(&[&outline, &hole]), 900.0 - 200.0 - 50.0);
}
