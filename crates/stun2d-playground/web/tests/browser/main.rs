//! Plays the web playground in headless Chromium, as `--serve` gives it, on a desktop and on a phone.
//!
//! If `STUN2D_SCREENSHOTS` names a folder, pictures of the page and of every example are saved there.

mod chromium;
mod desktop;
mod phone;
mod watching;

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};

use chromium::Chromium;
use watching::{screenshot, wait_for, wait_until};

/// How long an example plays before its picture is taken.
const POSING_SECONDS: f64 = 2.0;

struct Server(Child);

impl Server {
    /// Also gives the site's folder and its address.
    fn start() -> Result<(Self, PathBuf, String)> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stun2d-web"));
        let mut server = Self(command.args(["--dev", "--serve"]).stdout(Stdio::piped()).spawn()?);
        let mut lines = BufReader::new(server.0.stdout.take().context("no output")?).lines().map_while(Result::ok);
        let site = lines.find_map(|line| Some(line.strip_prefix("The playground is in ")?.into()));
        let page = lines.find_map(|line| line.split(' ').find(|word| word.starts_with("http://")).map(String::from));
        Ok((server, site.context("the site was not built")?, page.context("the site is not served")?))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn fails_with(browser: &Chromium, page: &str, reason: &str) -> Result<()> {
    browser.open(page)?;
    let is_plain = |text: &str| text.starts_with("The playground cannot start.") && text.contains(reason);
    let status = || browser.evaluate("document.getElementById('status').textContent");
    wait_for(&format!("the page says \"{reason}\""), status, |text| text.as_str().is_some_and(is_plain)).map(drop)
}

/// Serves a copy of the site that lacks its wasm file.
fn serve_broken(site: &Path, folder: &Path) -> Result<String> {
    for name in ["index.html", "page.js", "playground.js"] {
        fs::copy(site.join(name), folder.join(name))?;
    }
    Ok(format!("http://{}/", stun2d_web::serve(folder.into())?))
}

fn picture_every_example(browser: &Chromium, page: &str, device: &str) -> Result<()> {
    let scenes = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../stun2d-scene/scenes");
    for file in fs::read_dir(scenes)?.filter(|_| env::var_os("STUN2D_SCREENSHOTS").is_some()) {
        let file = file?.path();
        let (name, text) = (file.file_stem().context("no name")?.to_string_lossy(), fs::read_to_string(&file)?);
        let summary = text.lines().next().unwrap_or_default().trim_start_matches("// ");
        browser.open(&format!("{page}#{name}"))?;
        wait_until(browser, &format!("{name} plays"), |seen| seen.says(summary) && seen.seconds() > POSING_SECONDS)?;
        screenshot(browser, &format!("{device}-example-{name}"))?;
    }
    Ok(())
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and Rust's wasm32 target; run .ci/web"]
fn the_playground_works_in_a_browser_with_no_console_error() -> Result<()> {
    let (_server, site, page) = Server::start()?;
    let scratch = tempfile::tempdir()?;
    let (page, folder) = (page.as_str(), scratch.path());

    let browser = Chromium::start(&[])?;
    desktop::follows_the_address(&browser, page)?;
    desktop::plays_a_dropped_level(&browser, folder)?;
    desktop::opens_a_dropped_folder(&browser, folder)?;
    desktop::builds_saves_and_opens(&browser, page, folder)?;
    browser.set_screen([1280, 800], 1, false)?;
    picture_every_example(&browser, page, "desktop")?;
    fails_with(&browser, &serve_broken(&site, folder)?, "playground_bg.wasm is missing")?;
    assert!(!browser.console_errors()?.is_empty(), "the test should see the console's error for the missing file");
    drop(browser);

    let browser = phone::start()?;
    phone::taps_and_pinches(&browser, page, folder)?;
    phone::steers(&browser, page)?;
    picture_every_example(&browser, page, "phone")?;
    drop(browser);

    fails_with(&Chromium::start(&["--disable-3d-apis"])?, page, "no WebGL")
}
