//! `--picture`.

use std::io::Cursor;

use super::*;

/// The width, and the red, green and blue of each pixel.
fn png_of(scene: Value, flags: &str) -> (usize, Vec<[u8; 3]>) {
    let desk = Desk::with(scene);
    desk.succeed(&format!("run scene.json --picture out.PNG {flags}"));
    let mut reader = png::Decoder::new(Cursor::new(desk.read("out.PNG"))).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    (width, bytes.as_chunks().0.to_vec())
}

#[test]
fn a_png_shows_bodies_where_they_are_and_dims_sleepers() {
    let brightness_at = |steps: u32, [x, y]: [f64; 2]| {
        let (width, pixels) = png_of(falling_box(), &format!("--steps {steps} --view -4,-2,4,4"));
        let pixel = |length: f64| (length * width as f64 / 8.0) as usize;
        pixels[pixel(4.0 - y) * width + pixel(4.0 + x)].map(u32::from).iter().sum::<u32>()
    };
    let (sky, floor) = (brightness_at(0, [0.2, 0.5]), brightness_at(0, [0.2, -1.0]));
    let (awake, asleep) = (brightness_at(70, [0.2, 0.5]), brightness_at(300, [0.2, 0.5]));
    assert!(sky < floor && floor < asleep && asleep < awake, "{sky} {floor} {asleep} {awake}");
}

#[test]
fn a_world_with_y_down_looks_like_its_mirror_image() {
    let mut mirrored = falling_box();
    mirrored["world"]["gravity"] = json!([0, 10]);
    mirrored["bodies"][0]["position"] = json!([0, 1]);
    mirrored["bodies"][1]["position"] = json!([0, -5.5]);
    let ((_, up), (_, down)) = (png_of(falling_box(), "--steps 20"), png_of(mirrored, "--steps 20"));
    let differing = up.iter().zip(&down).filter(|(up, down)| up != down).count();
    assert!(up.len() == down.len() && differing < up.len() / 1000, "{differing} pixels differ");
}

#[test]
fn names_never_reach_an_svg() {
    let mut scene = falling_box();
    scene["bodies"][1]["name"] = json!("<script>&\"");
    let desk = Desk::with(scene);
    desk.succeed("run scene.json --steps 10 --picture out.svg");
    let svg = String::from_utf8(desk.read("out.svg")).unwrap();
    assert!(svg.starts_with("<svg ") && !svg.contains("script") && !svg.contains('&'), "{svg}");
    assert_eq!(svg.matches("<path ").count(), 2);
}

#[test]
fn a_gif_has_thirty_frames_a_second() {
    let desk = Desk::with(falling_box());
    desk.succeed("run scene.json --steps 60 --picture out.gif");
    let decoder = gif::Decoder::new(Cursor::new(desk.read("out.gif"))).unwrap();
    assert_eq!(decoder.into_iter().map(Result::unwrap).count(), 31);
}
