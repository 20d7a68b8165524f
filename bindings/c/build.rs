//! Gives the shared library the name that it is installed under. `CMakeLists.txt` names the files to match.

fn main() {
    // The structs may change in any minor release.
    let series = concat!(env!("CARGO_PKG_VERSION_MAJOR"), ".", env!("CARGO_PKG_VERSION_MINOR"));
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("VENDOR") == "apple" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libstun2d.{series}.dylib");
    } else if target("FAMILY") == "unix" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libstun2d.so.{series}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
