//! Drives headless Chromium through ChromeDriver.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// How long any one command may take. An unoptimised build on a busy machine is slow to start.
const PATIENCE_SECONDS: u64 = 180;

pub struct Chromium {
    driver: Child,
    /// Of the session, once there is one.
    url: String,
}

impl Chromium {
    /// ChromeDriver listens on the loopback address alone, and finds Chromium by itself.
    pub fn start(more_flags: &[&str]) -> Result<Self> {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut browser = Self { driver: driver.context("cannot run chromedriver")?, url: String::new() };
        let mut lines =
            BufReader::new(browser.driver.stdout.take().context("no output")?).lines().map_while(Result::ok);
        let port =
            lines.find_map(|line| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok());
        let port: u16 = port.context("chromedriver did not start")?;
        thread::spawn(|| lines.for_each(drop));

        let mut flags = vec![
            "--headless",
            "--window-size=1000,700",
            // WebGL with no graphics card.
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            "--disable-dev-shm-usage",
            // Nothing but the test's own server is to be reached.
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-quic",
            "--disable-sync",
        ];
        flags.extend(more_flags);
        if is_root() {
            flags.push("--no-sandbox");
        }
        let wishes = json!({
            "goog:chromeOptions": {"args": flags},
            "goog:loggingPrefs": {"browser": "ALL"},
            "timeouts": {"script": 1000 * PATIENCE_SECONDS},
        });
        browser.url = format!("http://127.0.0.1:{port}/session");
        let session = browser.post("", json!({"capabilities": {"alwaysMatch": wishes}}))?;
        browser.url += &format!("/{}", session["sessionId"].as_str().context("no session")?);
        Ok(browser)
    }

    fn post(&self, path: &str, body: Value) -> Result<Value> {
        let request = minreq::post(format!("{}{path}", self.url)).with_body(body.to_string());
        let response = request.with_timeout(PATIENCE_SECONDS).send()?;
        let mut answer: Value = serde_json::from_slice(response.as_bytes())?;
        ensure!(response.status_code == 200, "{path} failed: {}", answer["value"]["message"]);
        Ok(answer["value"].take())
    }

    fn devtools(&self, command: &str, parameters: Value) -> Result<Value> {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": parameters}))
    }

    pub fn open(&self, url: &str) -> Result<()> {
        self.post("/url", json!({"url": url})).map(drop)
    }

    pub fn reload(&self) -> Result<()> {
        self.post("/refresh", json!({})).map(drop)
    }

    pub fn go_back(&self) -> Result<()> {
        self.post("/back", json!({})).map(drop)
    }

    /// In CSS pixels.
    pub fn set_screen(&self, [width, height]: [u32; 2], pixel_ratio: u32, has_touch: bool) -> Result<()> {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": pixel_ratio, "mobile": has_touch});
        self.devtools("Emulation.setDeviceMetricsOverride", screen)?;
        self.devtools("Emulation.setTouchEmulationEnabled", json!({"enabled": has_touch, "maxTouchPoints": 5}))
            .map(drop)
    }

    /// `kind` is `touchStart`, `touchMove` or `touchEnd`. The points are all the fingers that are then down.
    pub fn touch(&self, kind: &str, points: &[[f64; 2]]) -> Result<()> {
        let points: Vec<_> = points.iter().enumerate().map(|(id, [x, y])| json!({"id": id, "x": x, "y": y})).collect();
        self.devtools("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points})).map(drop)
    }

    pub fn download_to(&self, folder: &Path) -> Result<()> {
        self.devtools("Browser.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder})).map(drop)
    }

    /// Gives a file to the page's `input`, as its dialog would.
    pub fn choose_file(&self, file: &Path) -> Result<()> {
        let input = self.post("/element", json!({"using": "css selector", "value": "input[type=file]"}))?;
        let id = input.as_object().and_then(|it| it.values().next()?.as_str()).context("no input")?;
        self.post(&format!("/element/{id}/value"), json!({"text": file})).map(drop)
    }

    /// The value of a JavaScript expression, or of the promise that it gives.
    pub fn evaluate(&self, expression: &str) -> Result<Value> {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    fn mouse(&self, action: Value) -> Result<()> {
        self.post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": [action]}]})).map(drop)
    }

    pub fn move_mouse(&self, [x, y]: [f64; 2]) -> Result<()> {
        self.mouse(json!({"type": "pointerMove", "x": x.round() as i64, "y": y.round() as i64}))
    }

    pub fn set_button(&self, is_down: bool) -> Result<()> {
        self.mouse(json!({"type": if is_down { "pointerDown" } else { "pointerUp" }, "button": 0}))
    }

    pub fn press_key(&self, key: &str) -> Result<()> {
        self.keyboard(&["keyDown", "keyUp"], key)
    }

    /// Each kind is `keyDown` or `keyUp`.
    pub fn keyboard(&self, kinds: &[&str], key: &str) -> Result<()> {
        let actions: Vec<_> = kinds.iter().map(|kind| json!({"type": kind, "value": key})).collect();
        self.post("/actions", json!({"actions": [{"type": "key", "id": "keyboard", "actions": actions}]})).map(drop)
    }

    /// Drops a file or a folder on the page, as from a file manager.
    pub fn drop_file(&self, file: &Path, [x, y]: [f64; 2]) -> Result<()> {
        let data = json!({"items": [], "files": [file], "dragOperationsMask": 1});
        ["dragEnter", "dragOver", "drop"].iter().try_for_each(|kind| {
            self.devtools("Input.dispatchDragEvent", json!({"type": kind, "x": x, "y": y, "data": data})).map(drop)
        })
    }

    /// The errors in the console since the last call: logged, thrown, or of a failed request.
    pub fn console_errors(&self) -> Result<Vec<String>> {
        let log = self.post("/se/log", json!({"type": "browser"}))?;
        let errors = log.as_array().context("no log")?.iter().filter(|entry| entry["level"] == "SEVERE");
        Ok(errors.map(|entry| entry["message"].to_string()).collect())
    }

    pub fn save_screenshot(&self, file: &Path) -> Result<()> {
        let picture = self.devtools("Page.captureScreenshot", json!({}))?;
        Ok(fs::write(file, BASE64_STANDARD.decode(picture["data"].as_str().context("no picture")?)?)?)
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        _ = minreq::delete(&self.url).with_timeout(PATIENCE_SECONDS).send();
        _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}

/// Chromium refuses to start its sandbox as root.
fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}
