//! The checker on every shape that a type of the rules may have.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::config::Problem;
use crate::config::layer::{Layer, Role, path};
use crate::config::source::Source;
use crate::rules::check::Fault;
use crate::rules::sections::Section;
use crate::rules::{EffectRoll, Element, Glyph, Id};

#[derive(Deserialize, JsonSchema)]
#[allow(dead_code, reason = "only its shape matters")]
struct Room {
    #[schemars(extend("format" = "map"))]
    map: Option<String>,
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "type": "string", "format": "glyph" }))]
    legend: BTreeMap<Glyph, Spot>,
    #[serde(default)]
    spells: Vec<Spell>,
    element: Option<Element>,
    shape: Option<Shape>,
}

#[derive(Deserialize, JsonSchema)]
#[allow(dead_code, reason = "only its shape matters")]
struct Spot {
    monster: Option<Id>,
}

#[derive(Deserialize, JsonSchema)]
#[allow(dead_code, reason = "only its shape matters")]
struct Spell {
    effects: Vec<EffectRoll>,
    light: Option<Light>,
}

#[derive(Deserialize, JsonSchema)]
#[allow(dead_code, reason = "only its shape matters")]
struct Light {
    radius: u8,
    glyph: Glyph,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "form", rename_all = "snake_case")]
#[allow(dead_code, reason = "only its shape matters")]
enum Shape {
    Line,
    Ball { radius: u8 },
}

fn parse(text: &str) -> (Layer, Vec<Problem>) {
    let mut problems = Vec::new();
    let schema = (Section::table::<Room>("", "").schema)();
    let source = Source::new("room", text);
    let layer = Layer::parse_part(
        &source,
        0..source.text.len(),
        Role::UserFile,
        |_| schema,
        &mut problems,
    );
    assert!(Room::deserialize(&layer.tree).is_ok(), "{}", layer.tree);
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
        assert_eq!((layer.tree, problems), (expected, vec![]));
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
        let problems = parse(text).1;
        assert!(
            problems.len() == 1 && problems[0].message.contains(words),
            "{text}: {problems:?}"
        );
    }
}

#[test]
fn a_cell_of_a_map_has_its_true_line_and_column() {
    let cell = Fault::error(&["map"], "").at_cell(1, 2).suspects[0]
        .cell
        .unwrap();
    for (text, position) in [
        ("\nmap = '''\n####\né\\X#\n'''", (4, 3)),
        ("map = \"\"\"####\n\\\\\\u00e9X#\"\"\"", (2, 9)),
        ("map = \"####\\n..X#\"", (1, 16)),
        ("map = '''\n####\n#\n####'''", (3, 2)),
    ] {
        assert_eq!(
            parse(text).0.place_in_text(&path(&["map"]), cell).position,
            Some(position),
            "{text}"
        );
    }
}
