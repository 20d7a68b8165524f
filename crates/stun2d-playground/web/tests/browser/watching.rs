//! Looks at the page through what the playground tells its scripts, and waits for things to happen.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Result, bail, ensure};

use crate::chromium::Chromium;

/// How long to wait for anything. A test that passes never waits this long.
const PATIENCE: Duration = Duration::from_secs(90);
const LOOK: &str = "document.getElementById('status') ? [{}, {}, null, ''] : import('./playground.js')
    .then(it => [it.bodies(), it.labels(), it.problem() ?? null, location.hash])";

/// Places are in CSS pixels.
#[derive(Debug)]
pub struct Seen {
    pub bodies: BTreeMap<String, [f64; 2]>,
    pub labels: BTreeMap<String, [f64; 2]>,
    pub problem: Option<String>,
    pub fragment: String,
}

impl Seen {
    pub fn has(&self, body: &str) -> bool {
        self.bodies.contains_key(body)
    }

    pub fn says(&self, start: &str) -> bool {
        self.labels.keys().any(|label| label.starts_with(start))
    }

    /// What the clock shows.
    pub fn seconds(&self) -> f64 {
        self.labels.keys().find_map(|label| label.trim().strip_suffix(" s")?.parse().ok()).unwrap_or(0.0)
    }
}

pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Looks until what it sees `is_so`. `what` completes "it never happened that".
pub fn wait_for<T: std::fmt::Debug>(what: &str, look: impl Fn() -> Result<T>, is_so: impl Fn(&T) -> bool) -> Result<T> {
    let began = Instant::now();
    loop {
        let seen = look()?;
        if is_so(&seen) {
            return Ok(seen);
        } else if began.elapsed() > PATIENCE {
            bail!("it never happened that {what}: {seen:?}");
        }
        thread::sleep(Duration::from_millis(100));
    }
}

/// Looks at the playground until `is_so` holds, and fails at any error in the console.
pub fn wait_until(browser: &Chromium, what: &str, is_so: impl Fn(&Seen) -> bool) -> Result<Seen> {
    let look = || {
        let (bodies, labels, problem, fragment) = serde_json::from_value(browser.evaluate(LOOK)?)?;
        let errors = browser.console_errors()?;
        ensure!(errors.is_empty(), "errors in the console: {errors:#?}");
        Ok(Seen { bodies, labels, problem, fragment })
    };
    wait_for(what, look, is_so).inspect_err(|_| _ = screenshot(browser, "failure"))
}

/// Where a text is, once it is shown and has stopped moving.
pub fn place_of(browser: &Chromium, text: &str) -> Result<[f64; 2]> {
    let what = format!("{text:?} is shown");
    wait_until(browser, &what, |seen| seen.labels.contains_key(text))?;
    wait_for_frames(browser)?;
    Ok(wait_until(browser, &what, |seen| seen.labels.contains_key(text))?.labels[text])
}

/// Lets the playground take in what it has been sent.
pub fn wait_for_frames(browser: &Chromium) -> Result<()> {
    browser.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))").map(drop)
}

pub fn screenshot(browser: &Chromium, name: &str) -> Result<()> {
    let Some(folder) = env::var_os("STUN2D_SCREENSHOTS") else { return Ok(()) };
    fs::create_dir_all(&folder)?;
    browser.save_screenshot(&Path::new(&folder).join(name).with_extension("png"))
}
