//! `stun2d-js-bindgen WASM FOLDER NAME` does the work of wasm-bindgen's own program, which takes far longer to build.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [wasm, folder, name] = &arguments[..] else { bail!("usage: stun2d-js-bindgen WASM FOLDER NAME") };
    Bindgen::new()
        .input_path(wasm)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
