//! The checker on every shape that a type of the rules may have.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::position;
use crate::config::ConfigProblem;
use crate::config::layer::{ConfigLayer, LayerKind};
use crate::config::source_text::SourceText;
use crate::config::tree::path_of;
use crate::rules::sections::ConfigSection;
use crate::rules::{EffectRoll, Element, Glyph, Id};

#[derive(Serialize, Deserialize, JsonSchema)]
struct SampleRules {
    #[schemars(extend("format" = "map"))]
    map: Option<String>,
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "type": "string", "format": "glyph" }))]
    legend: BTreeMap<Glyph, Spot>,
    #[serde(default)]
    spells: Vec<Spell>,
    element: Option<Element>,
    shape: Option<SampleShape>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Spot {
    monster: Option<Id>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Spell {
    effects: Vec<EffectRoll>,
    light: Option<Light>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Light {
    radius: u8,
    glyph: Glyph,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "form", rename_all = "snake_case")]
enum SampleShape {
    Line,
    Ball { radius: u8 },
}

/// Checks `text` against the schema of `SampleRules`. What is kept of it must fit that type.
fn parse(text: &str) -> (ConfigLayer, Vec<ConfigProblem>) {
    let mut problems = Vec::new();
    let schema = (ConfigSection::table::<SampleRules>("", "").schema)();
    let source = SourceText::new("room", text);
    let layer = ConfigLayer::parse_part(
        &source,
        0..source.text.len(),
        LayerKind::UserFile,
        |_| schema,
        &mut problems,
    );
    assert!(
        SampleRules::deserialize(&layer.tree).is_ok(),
        "{}",
        layer.tree
    );
    (layer, problems)
}

#[test]
fn each_shape_gets_its_canonical_form() {
    for (text, expected) in [
        (
            "map = '''\r\n  #\r\n#.  \r\n'''",
            json!({ "map": "  #\n#.  \n" }),
        ),
        (
            "legend = { ' ' = {}, 1.monster = 'orc' }",
            json!({ "legend": { " ": {}, "1": { "monster": "orc" } } }),
        ),
        (
            "spells = 'rust'",
            json!({ "spells": [{ "effects": [{ "type": "rust" }] }] }),
        ),
        (
            "element = 'Fire'\nshape = 'line'",
            json!({ "element": "fire", "shape": { "form": "line" } }),
        ),
        (
            "shape = { form = 'ball', radius = 2.0 }",
            json!({ "shape": { "form": "ball", "radius": 2 } }),
        ),
    ] {
        let (layer, problems) = parse(text);
        assert_eq!(layer.tree, expected);
        assert_eq!(problems, []);
    }
}

#[test]
fn a_mistake_deep_in_a_shape_is_named() {
    for (text, words) in [
        ("map = \"#\\t#\"", "tabs"),
        ("map = '#名#'", "one cell wide"),
        ("legend.KK.monster = 'orc'", "single character"),
        ("legend.K.monstr = 'orc'", "did you mean `monster`?"),
        ("spells = [{ effects = ['rsut'] }]", "did you mean `rust`?"),
        (
            "spells = [{ effects = [], light = { radius = 1 } }]",
            "needs `glyph`",
        ),
        ("shape = 'ball'", "needs `radius`"),
    ] {
        let (_, problems) = parse(text);
        assert!(problems.len() == 1, "{text}: {problems:?}");
        assert!(problems[0].message.contains(words), "{text}: {problems:?}");
    }
}

#[test]
fn a_cell_of_a_map_has_its_true_line_and_column() {
    let third_cell_of_second_row = (1, 2);
    for (text, expected) in [
        ("\nmap = '''\n####\né\\X#\n'''", (4, 3)),
        ("map = \"\"\"####\n\\\\\\u00e9X#\"\"\"", (2, 9)),
        ("map = \"####\\n..X#\"", (1, 16)),
        ("map = '''\n####\n#\n####'''", (3, 2)),
    ] {
        let (layer, _) = parse(text);
        let place = layer.place_in_text(&path_of(&["map"]), third_cell_of_second_row);
        assert_eq!(place.position, position(expected), "{text}");
    }
}
