//! How an item's `delivery` is spelled in the config and in saves.
//!
//! A delivery is a [`Shape`]. Items can have only four of the shapes, and call a burst "nearby".

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serializer, de, ser};
use serde_json::json;

use super::Shape;

struct Spelling {
    shape: Shape,
    name: &'static str,
    /// The explanation that the settings reference shows.
    description: &'static str,
}

const SPELLINGS: [Spelling; 4] = [
    Spelling {
        shape: Shape::User,
        name: "user",
        description: "It affects the hero.",
    },
    Spelling {
        shape: Shape::Burst,
        name: "nearby",
        description: "It affects every enemy in sight within `range`.",
    },
    Spelling {
        shape: Shape::Beam,
        name: "beam",
        description: "It affects the first monster in the line of aim. Only a wand can have it.",
    },
    Spelling {
        shape: Shape::Bolt,
        name: "bolt",
        description: "It flies like a beam, but bounces off walls, passes those who resist, and can hit the hero.",
    },
];

pub fn serialize<S: Serializer>(shape: &Shape, serializer: S) -> Result<S::Ok, S::Error> {
    match SPELLINGS.iter().find(|spelling| spelling.shape == *shape) {
        Some(spelling) => serializer.serialize_str(spelling.name),
        None => Err(ser::Error::custom(format!(
            "an item cannot have the shape {shape:?}"
        ))),
    }
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Shape, D::Error> {
    let name = String::deserialize(deserializer)?;
    match SPELLINGS.iter().find(|spelling| spelling.name == name) {
        Some(spelling) => Ok(spelling.shape),
        None => Err(de::Error::custom(format!("`{name}` is not a delivery"))),
    }
}

pub fn schema(_: &mut SchemaGenerator) -> Schema {
    let choices = SPELLINGS.map(|spelling| {
        json!({ "description": spelling.description, "type": "string", "const": spelling.name })
    });
    json_schema!({ "oneOf": choices })
}

#[cfg(test)]
mod tests {
    use serde_json::value::Serializer;

    use super::*;

    #[test]
    fn each_delivery_is_stored_as_it_is_written() {
        for (name, shape) in [
            ("user", Shape::User),
            ("nearby", Shape::Burst),
            ("beam", Shape::Beam),
            ("bolt", Shape::Bolt),
        ] {
            assert_eq!(deserialize(json!(name)).unwrap(), shape);
            assert_eq!(serialize(&shape, Serializer).unwrap(), name);
        }
    }

    #[test]
    fn the_shapes_of_abilities_are_no_deliveries() {
        assert!(deserialize(json!("burst")).is_err());
        assert!(serialize(&Shape::Cone, Serializer).is_err());
    }
}
