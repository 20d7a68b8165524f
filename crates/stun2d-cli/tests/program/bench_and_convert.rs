//! `bench` and `convert`.

use super::*;

fn bench(scene: Value, flags: &str) -> Value {
    Desk::with(scene).succeed(&format!("bench scene.json --json {flags}")).lines_of_json().remove(0)
}

#[test]
fn bench_times_every_step_after_the_first() {
    let figures = bench(falling_box(), "--steps 5 --threads 2 --simd scalar");
    assert_eq!((&figures["simd"], &figures["threads"]), (&json!("scalar"), &json!(2)));
    assert_eq!(figures["step_ms"].as_array().unwrap().iter().filter(|time| time.is_f64()).count(), 4);
    assert!(figures["load_ms"].is_f64());
}

#[test]
fn the_heap_is_that_of_the_world_and_not_of_the_names() {
    let heap = |count: u32, prefix: &str| {
        let bodies = Value::from_iter((0..count).map(|i| unit_box(&format!("{prefix}{i}"), [2.0 * f64::from(i), 0.0])));
        bench(json!({"bodies": bodies}), "--steps 2")["heap_bytes"].as_u64().unwrap()
    };
    // A pose and a velocity alone are six numbers.
    assert!(heap(2000, "b") > heap(1, "b") + 2000 * 6 * 4);
    assert_eq!(heap(100, "b"), heap(100, &"long".repeat(100)));
}

const MAP: &str = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
  <objectgroup name="Walls"><object id="1" x="0" y="48" width="64" height="16"/></objectgroup>
  <objectgroup name="Things"><object id="2" name="crate" x="16" y="0" width="16" height="16">
    <properties><property name="body" value="dynamic"/></properties>
  </object></objectgroup>
</map>"#;

#[test]
fn a_converted_map_runs_the_same() {
    let desk = Desk::with(MAP);
    desk.succeed("convert scene.json out.json --layers Walls --pixels-per-meter 8");
    let frames = desk.frames("--steps 120 --layers Walls --pixels-per-meter 8");
    assert_eq!(desk.succeed("run out.json --json --steps 120").lines_of_json(), frames);
    let cargo = frames[0]["bodies"].as_array().unwrap().iter().find(|body| body["name"] == "crate").unwrap();
    assert_near(&cargo["center"][1], -5.0, 0.01);
}

#[test]
fn convert_destroys_neither_the_level_nor_an_old_output() {
    let desk = Desk::with(MAP);
    assert_eq!(desk.call("convert scene.json ./scene.json").code, Some(1));
    std::fs::write(desk.path("broken.json"), "{").unwrap();
    assert_eq!(desk.call("convert broken.json scene.json").code, Some(1));
    assert_eq!(desk.read("scene.json"), MAP.as_bytes());
}
