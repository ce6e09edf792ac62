//! The ready-made key layouts.

use serde_json::Value;

pub const KEY_LAYOUTS: [(&str, &str); 3] = [
    ("Default", ""),
    ("WASD", include_str!("../../config/layouts/wasd.toml")),
    ("Number pad only", include_str!("../../config/layouts/numpad.toml")),
];

pub fn parse(text: &str) -> Value {
    toml::from_str(text).expect("the built-in config is valid TOML")
}
