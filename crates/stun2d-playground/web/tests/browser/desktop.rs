//! Plays with the mouse, the keyboard, the address and files.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::chromium::Chromium;
use crate::watching::{Seen, place_of, screenshot, wait_for, wait_for_frames, wait_until};

pub const YARD: &str = r#"{"world": {"bounds": {"min": [-8, -2], "max": [8, 8]}}, "bodies": [
    {"name": "floor", "type": "static", "position": [0, -0.5], "shapes": [{"type": "box", "size": [16, 1]}]},
    {"name": "crate", "position": [-3, 0.5], "shapes": [{"type": "box", "size": [1, 1]}]}]}"#;

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../sets/rock.tsx"/>
    <layer name="Rocks" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
const TILESET: &str = r#"<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1"><tile id="0">
    <objectgroup><object id="1" x="0" y="0" width="8" height="16"/></objectgroup></tile></tileset>"#;

fn press_and_move(browser: &Chromium, from: [f64; 2], to: [f64; 2]) -> Result<()> {
    browser.move_mouse(from)?;
    browser.set_button(true)?;
    browser.move_mouse(to)
}

fn click(browser: &Chromium, text: &str) -> Result<()> {
    browser.move_mouse(place_of(browser, text)?)?;
    [true, false].into_iter().try_for_each(|is_down| browser.set_button(is_down))?;
    wait_for_frames(browser)
}

pub fn follows_the_address(browser: &Chromium, page: &str) -> Result<()> {
    browser.open(&format!("{page}#fruit"))?;
    wait_until(browser, "the example in the address plays", |seen| seen.has("bowl") && seen.bodies.len() > 3)?;
    browser.open(&format!("{page}#car"))?;
    wait_until(browser, "a new address opens its example", |seen| seen.has("car"))?;
    click(browser, "crane")?;
    wait_until(browser, "another example changes the address", |seen| {
        seen.has("trolley") && seen.fragment == "#crane"
    })?;

    browser.press_key("r")?;
    browser.keyboard(&["keyDown"], "a")?;
    wait_until(browser, "a key drives the crane to the left end of its rail", |seen| {
        let (yard, trolley) = (seen.bodies["yard"], seen.bodies["trolley"]);
        // The rail is 9 m up, and ends 8 m to the left. The script never goes there.
        (yard[0] - trolley[0]) / (yard[1] - trolley[1]) > 7.5 / 9.0
    })?;
    browser.keyboard(&["keyUp"], "a")?;
    browser.go_back()?;
    wait_until(browser, "Back returns to the last example", |seen| seen.has("car") && seen.fragment == "#car").map(drop)
}

pub fn plays_a_dropped_level(browser: &Chromium, folder: &Path) -> Result<()> {
    let file = folder.join("yard.json");
    fs::write(&file, YARD)?;
    browser.drop_file(&file, [600.0, 250.0])?;
    let [x, y] = wait_until(browser, "a dropped level opens", |seen| seen.has("crate"))?.bodies["crate"];

    let goal = [x + 200.0, y - 150.0];
    press_and_move(browser, [x, y], goal)?;
    wait_until(browser, "the crate follows the mouse", |seen| {
        (seen.bodies["crate"][0] - goal[0]).hypot(seen.bodies["crate"][1] - goal[1]) < 3.0
    })?;
    screenshot(browser, "drag")?;
    browser.set_button(false)?;
    wait_until(browser, "it falls when let go", |seen| seen.bodies["crate"][1] > y - 20.0)?;

    fs::write(&file, YARD.replace("crate", "cheese"))?;
    let [x, y] = wait_until(browser, "a changed file is reloaded", |seen| seen.has("cheese"))?.bodies["cheese"];

    browser.press_key("2")?;
    press_and_move(browser, [x - 20.0, y - 70.0], [x + 20.0, y + 70.0])?;
    browser.set_button(false)?;
    let is_cut = |seen: &Seen| !seen.has("cheese") && seen.has("cheese.1") && seen.has("cheese.2");
    wait_until(browser, "a swipe cuts it in two", is_cut)?;
    screenshot(browser, "slice")?;

    fs::write(&file, YARD.replace("size", "sise"))?;
    wait_until(browser, "a bad file shows its error over the scene", |seen| {
        is_cut(seen) && seen.problem.as_ref().is_some_and(|problem| problem.contains("sise"))
    })?;
    screenshot(browser, "error")?;
    Ok(())
}

pub fn opens_a_dropped_folder(browser: &Chromium, folder: &Path) -> Result<()> {
    let game = folder.join("game");
    for (part, name, text) in [("maps", "cave.tmx", MAP), ("sets", "rock.tsx", TILESET), ("sets", "rock.png", "")] {
        fs::create_dir_all(game.join(part))?;
        fs::write(game.join(part).join(name), text)?;
    }
    browser.drop_file(&game, [600.0, 250.0])?;
    wait_until(browser, "a map finds its tileset in a folder", |seen| seen.has("Rocks") && seen.problem.is_none())?;
    browser.drop_file(&game.join("sets/rock.png"), [600.0, 250.0])?;
    wait_until(browser, "a picture gets a reason", |seen| {
        seen.problem.as_ref().is_some_and(|it| it.contains("no level"))
    })?;
    fs::write(game.join("maps/cave.tmx"), MAP.replace("Rocks", "Walls"))?;
    wait_until(browser, "the map is still followed", |seen| seen.has("Walls")).map(drop)
}

pub fn builds_saves_and_opens(browser: &Chromium, page: &str, folder: &Path) -> Result<()> {
    click(browser, "New")?;
    let [x, y] = wait_until(browser, "a new level opens", |seen| seen.has("floor"))?.bodies["floor"];
    browser.press_key("8")?;
    wait_for_frames(browser)?;
    press_and_move(browser, [x - 50.0, y - 200.0], [x + 50.0, y - 150.0])?;
    browser.set_button(false)?;
    let is_built = |seen: &Seen| seen.has("box1") && seen.fragment.starts_with("#my_level=");
    let link = wait_until(browser, "a drawn box is in the level and in the address", is_built)?.fragment;

    browser.download_to(folder)?;
    ["Inspect", "Save", "The level"].into_iter().try_for_each(|text| click(browser, text))?;
    screenshot(browser, "build")?;
    let file = folder.join("my_level.json");
    let text = || Ok(fs::read_to_string(&file).unwrap_or_default());
    wait_for("Save downloads the level", text, |text| text.contains("box1"))?;

    browser.reload()?;
    wait_until(browser, "the work survives a reload", is_built)?;
    browser.open(page)?;
    click(browser, "my level")?;
    wait_until(browser, "it is listed on the next visit", is_built)?;

    browser.evaluate("localStorage.clear()")?;
    browser.open("about:blank")?;
    browser.open(&format!("{page}{link}"))?;
    ensure!(!wait_until(browser, "the link holds it", is_built)?.says("Your levels"), "the shelf should be empty");

    click(browser, "car")?;
    // The test cannot work the dialog, so it notes that one was asked for.
    browser.evaluate("chooser.onclick = event => { event.preventDefault(); window.hasAsked = true }")?;
    click(browser, "Open")?;
    wait_for("Open asks for a file", || browser.evaluate("window.hasAsked"), |has_asked| *has_asked == true)?;
    browser.choose_file(&file)?;
    wait_until(browser, "the saved file opens", is_built).map(drop)
}
