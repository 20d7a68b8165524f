//! Plays with fingers, on a narrow screen with two pixels to a point.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::chromium::Chromium;
use crate::desktop::YARD;
use crate::watching::{Seen, distance, place_of, screenshot, wait_for_frames, wait_until};

/// In CSS pixels.
const SCREEN: [u32; 2] = [390, 720];

pub fn start() -> Result<Chromium> {
    // Emulation alone changes what scripts are told, and not how many pixels a canvas gets.
    let browser = Chromium::start(&["--force-device-scale-factor=2"])?;
    browser.set_screen(SCREEN, 2, true)?;
    Ok(browser)
}

fn tap(browser: &Chromium, at: [f64; 2]) -> Result<()> {
    browser.touch("touchStart", &[at])?;
    browser.touch("touchEnd", &[])?;
    wait_for_frames(browser)
}

fn tap_texts(browser: &Chromium, texts: &[&str]) -> Result<()> {
    texts.iter().try_for_each(|text| tap(browser, place_of(browser, text)?))
}

pub fn taps_and_pinches(browser: &Chromium, page: &str, folder: &Path) -> Result<()> {
    browser.open(page)?;
    let seen =
        wait_until(browser, "a phone shows Pause, and no panel", |seen| seen.says("Pause") && !seen.says("Open"))?;
    ensure!(seen.labels["Pause"][0] < 390.0 && (670.0..720.0).contains(&seen.labels["Pause"][1]), "{seen:?}");
    let canvas = browser.evaluate("[playground.width, playground.height]")?;
    ensure!(canvas == json!(SCREEN.map(|side| 2 * side)), "the canvas has {canvas} pixels");

    let file = folder.join("phone.json");
    fs::write(&file, YARD)?;
    browser.choose_file(&file)?;
    let floor = wait_until(browser, "a level opens on it", |seen| seen.has("crate"))?.bodies["floor"];
    ensure!((floor[0] - 195.0).abs() < 1.0, "the level should be in the middle, and is at {floor:?}");

    tap_texts(browser, &["Drag", "Drop"])?;
    tap(browser, [floor[0] + 90.0, floor[1] - 90.0])?;
    let seen = wait_until(browser, "a tap drops a crate", |seen| !seen.says("bodies 2 "))?;
    ensure!(seen.says("bodies 3 "), "it should drop one: {seen:?}");

    tap_texts(browser, &["Drop", "Explode"])?;
    let [x, y] = seen.bodies["crate"];
    browser.touch("touchStart", &[[x, y]])?;
    for (kind, spread) in [("touchStart", 40.0), ("touchMove", 41.0), ("touchMove", 60.0), ("touchMove", 80.0)] {
        wait_for_frames(browser)?;
        browser.touch(kind, &[[x, y], [x + spread, y]])?;
    }
    wait_for_frames(browser)?;
    browser.touch("touchEnd", &[])?;
    wait_for_frames(browser)?;
    let span = |seen: &Seen| distance(seen.bodies["crate"], seen.bodies["floor"]);
    let is_zoomed = |now: &Seen| now.has("crate") && (span(now) / span(&seen) - 2.0).abs() < 0.1;
    wait_until(browser, "a pinch on a crate zooms, and blasts nothing", is_zoomed)?;

    tap_texts(browser, &["Explode", "Select"])?;
    tap(browser, wait_until(browser, "the crate is whole", is_zoomed)?.bodies["crate"])?;
    wait_until(browser, "a tap shows the crate's values", |seen| seen.says("body crate"))?;
    screenshot(browser, "phone-inspector")
}

pub fn steers(browser: &Chromium, page: &str) -> Result<()> {
    browser.open(&format!("{page}#car"))?;
    let left = place_of(browser, "left\nLeft, A")?;
    tap_texts(browser, &["Restart"])?;
    browser.touch("touchStart", &[left])?;
    wait_until(browser, "a finger backs the car past its start, and the view follows", |seen| {
        seen.bodies["car"][0] < seen.bodies["road"][0] - 20.0 && (seen.bodies["car"][0] - 195.0).abs() < 20.0
    })?;
    browser.touch("touchEnd", &[])
}
