//! Builds the playground as static files, and serves them to this machine.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use tiny_http::{Header, Response, Server};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// The files of the site, with their types.
const FILES: [(&str, &str); 4] = [
    ("index.html", "text/html"),
    ("page.js", "text/javascript"),
    ("playground.js", "text/javascript"),
    ("playground_bg.wasm", "application/wasm"),
];

/// How to compile the playground.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    /// Quick to build.
    Dev,
    /// Quick to run.
    Release,
}

/// Builds the site, and gives its folder: `web` or `web-dev` in Cargo's target folder.
pub fn build(profile: Profile) -> Result<PathBuf> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).context("no workspace")?;
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| Ok(workspace.join("target")), std::path::absolute)?;
    let (name, built, site) = match profile {
        Profile::Dev => ("dev", "debug", target.join("web-dev")),
        Profile::Release => ("release", "release", target.join("web")),
    };
    let status = Command::new(env!("CARGO"))
        .args(["build", "--locked", "--package", "stun2d-playground", "--target", TARGET, "--profile", name])
        .args(["--config", &format!("target.{TARGET}.rustflags = ['-Ctarget-feature=+simd128']")])
        .arg("--target-dir")
        .arg(&target)
        .current_dir(workspace)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the build failed; if Rust lacks the target, run `rustup target add {TARGET}`");

    Bindgen::new()
        .input_path(target.join(TARGET).join(built).join("stun2d-playground.wasm"))
        .out_name("playground")
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(profile == Profile::Release)
        .generate(&site)?;
    fs::write(site.join("index.html"), include_str!("../index.html"))?;
    fs::write(site.join("page.js"), include_str!("../page.js"))?;
    Ok(site)
}

/// Serves a site on a free port of the loopback address, until the program ends.
pub fn serve(site: PathBuf) -> Result<SocketAddr> {
    let server = Server::http("127.0.0.1:0").map_err(|error| anyhow!("cannot serve: {error}"))?;
    let address = server.server_addr().to_ip().context("the server has no address")?;
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let response = respond(&site, request.url()).unwrap_or_else(|| Response::empty(404).boxed());
            // It fails only if the browser has gone away.
            _ = request.respond(response);
        }
    });
    Ok(address)
}

fn respond(site: &Path, url: &str) -> Option<tiny_http::ResponseBox> {
    let path = url.split('?').next()?.strip_prefix('/')?;
    let (name, kind) = if path.is_empty() { FILES[0] } else { FILES.into_iter().find(|(name, _)| *name == path)? };
    let file = fs::File::open(site.join(name)).ok()?;
    Some(Response::from_file(file).with_header(Header::from_bytes("Content-Type", kind).ok()?).boxed())
}
