//! The build script. It merges the default files ahead of time, since parsing them was a third of a launch.

#[allow(dead_code, reason = "the game uses the rest")]
mod defaults;

use std::path::Path;

use serde_json::Value;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=config");
    let mut tree = Value::Null;
    defaults::FILES.into_iter().for_each(|file| defaults::merge(&mut tree, defaults::parse(file)));
    defaults::complete_kinds(&mut tree, [0; 3]);
    let folder = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    std::fs::write(Path::new(&folder).join("defaults.json"), tree.to_string())
}
