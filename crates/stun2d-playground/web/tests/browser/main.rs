//! Plays the web playground in headless Chromium, with the mouse, the keyboard and dropped files.
//!
//! If `STUN2D_SCREENSHOTS` names a folder, pictures of the page are saved there.

mod chromium;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Result, bail, ensure};
use stun2d_web::{Profile, build, serve};

use chromium::Chromium;

/// How long to wait for anything. A test that passes never waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

const YARD: &str = r#"{"world": {"bounds": {"min": [-8, -2], "max": [8, 8]}}, "bodies": [
    {"name": "floor", "type": "static", "position": [0, -0.5], "shapes": [{"type": "box", "size": [16, 1]}]},
    {"name": "crate", "position": [-3, 0.5], "shapes": [{"type": "box", "size": [1, 1]}]}]}"#;

/// What the playground tells the page's scripts.
#[derive(Debug)]
struct Seen {
    /// In pixels.
    bodies: BTreeMap<String, [f64; 2]>,
    problem: Option<String>,
}

impl Seen {
    fn has(&self, name: &str) -> bool {
        self.bodies.contains_key(name)
    }
}

/// Looks until `is_so` holds, and fails at any error in the console.
fn wait_until(browser: &Chromium, what: &str, is_so: impl Fn(&Seen) -> bool) -> Result<Seen> {
    let look = "import('./playground.js').then(it =>
        document.getElementById('status') ? [{}, null] : [it.bodies(), it.problem() ?? null])";
    let began = Instant::now();
    loop {
        let (bodies, problem) = serde_json::from_value(browser.evaluate(look)?)?;
        let (seen, errors) = (Seen { bodies, problem }, browser.console_errors()?);
        ensure!(errors.is_empty(), "errors in the console: {errors:#?}");
        if is_so(&seen) {
            println!("{what}");
            return Ok(seen);
        } else if began.elapsed() > PATIENCE {
            screenshot(browser, "failure")?;
            bail!("it never happened that {what}: {seen:?}");
        }
        thread::sleep(Duration::from_millis(100));
    }
}

fn screenshot(browser: &Chromium, name: &str) -> Result<()> {
    let Some(folder) = env::var_os("STUN2D_SCREENSHOTS") else { return Ok(()) };
    fs::create_dir_all(&folder)?;
    browser.save_screenshot(&Path::new(&folder).join(name).with_extension("png"))
}

fn press_and_move(browser: &Chromium, from: [f64; 2], to: [f64; 2]) -> Result<()> {
    browser.move_mouse(from)?;
    browser.set_button(true)?;
    browser.move_mouse(to)
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and Rust's wasm32 target; run .ci/web"]
fn the_playground_loads_drags_slices_and_reloads_with_no_console_error() -> Result<()> {
    let address = serve(build(Profile::Dev)?)?;
    let browser = Chromium::start()?;
    browser.open(&format!("http://{address}/#fruit"))?;
    wait_until(&browser, "the example in the address plays", |seen| seen.has("bowl") && seen.bodies.len() > 3)?;
    screenshot(&browser, "example")?;

    let folder = tempfile::tempdir()?;
    let file = folder.path().join("yard.json");
    fs::write(&file, YARD)?;
    browser.drop_file(&file, [600.0, 250.0])?;
    let [x, y] = wait_until(&browser, "a dropped level opens", |seen| seen.has("crate"))?.bodies["crate"];

    let goal = [x + 200.0, y - 150.0];
    press_and_move(&browser, [x, y], goal)?;
    wait_until(&browser, "the crate follows the mouse", |seen| {
        (seen.bodies["crate"][0] - goal[0]).hypot(seen.bodies["crate"][1] - goal[1]) < 3.0
    })?;
    screenshot(&browser, "drag")?;
    browser.set_button(false)?;
    wait_until(&browser, "it falls when let go", |seen| seen.bodies["crate"][1] > y - 20.0)?;

    fs::write(&file, YARD.replace("crate", "cheese"))?;
    let [x, y] = wait_until(&browser, "a changed file is reloaded", |seen| seen.has("cheese"))?.bodies["cheese"];

    browser.press_key("2")?;
    press_and_move(&browser, [x - 20.0, y - 70.0], [x + 20.0, y + 70.0])?;
    browser.set_button(false)?;
    let is_cut = |seen: &Seen| !seen.has("cheese") && seen.has("cheese.1") && seen.has("cheese.2");
    wait_until(&browser, "a swipe cuts it in two", is_cut)?;
    screenshot(&browser, "slice")?;

    fs::write(&file, YARD.replace("size", "sise"))?;
    wait_until(&browser, "a bad file shows its error over the scene", |seen| {
        is_cut(seen) && seen.problem.as_ref().is_some_and(|problem| problem.contains("sise"))
    })?;
    screenshot(&browser, "error")?;

    browser.evaluate("console.error('a test of the console')")?;
    assert_eq!(browser.console_errors()?.len(), 1, "the one error in the console should be the test's own");
    Ok(())
}
