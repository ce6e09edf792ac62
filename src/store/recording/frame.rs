//! A frame of a recording holds only what has changed since the step before.

use serde::{Deserialize, Deserializer, Serialize};

use super::map_changes::{self, MapChange};
use crate::grid::Pos;
use crate::rules::KindColor;
use crate::scene::{
    ConditionBadge, Descriptions, HeroStats, MapObject, Meter, PackItem, Scene, SceneDetails,
    SceneMonster, TerrainAppearance, TerrainDescription,
};
use crate::store::ReadError;
use crate::world::KnownMap;

/// Declares a struct with an `Option` for each field of `$whole`, which is `Some` if that field has changed.
///
/// The compiler asks for every field that `$whole` gains. JSON stores the fields by name, so a renamed
/// field needs `#[serde(rename = "old name")]`.
macro_rules! changes {
    (
        $name:ident of $whole:ident $(except $skipped:ident)? {
            $($(#[$attribute:meta])* $field:ident: $type:ty,)*
        }
    ) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct $name {
            $(
                $(#[$attribute])*
                #[serde(default, skip_serializing_if = "Option::is_none")]
                #[serde(deserialize_with = "deserialize_as_some")]
                pub $field: Option<$type>,
            )*
        }

        impl $name {
            fn between(old: &$whole, new: $whole) -> Self {
                let $whole { $($field,)* $($skipped: _)? } = new;
                Self {
                    $($field: if $field == old.$field { None } else { Some($field) },)*
                }
            }

            fn apply(self, whole: &mut $whole) {
                $(
                    if let Some(value) = self.$field {
                        whole.$field = value;
                    }
                )*
            }
        }
    };
}

/// Reads any field that is present as `Some`, so that a field that has become `null` counts as changed.
fn deserialize_as_some<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

changes!(SceneChanges of Scene except known_map {
    turn: u64,
    depth: u32,
    #[serde(rename = "hero")]
    hero_pos: Pos,
    stats: HeroStats,
    monsters: Vec<SceneMonster>,
    things: Vec<MapObject>,
    gear: Vec<String>,
    badges: Vec<ConditionBadge>,
    palette: Vec<TerrainAppearance>,
    light: Option<KindColor>,
    region: String,
    #[serde(rename = "warnings")]
    marked_cells: Vec<Pos>,
    meters: Vec<Meter>,
    unseen_blows: Vec<String>,
    hazard: Option<String>,
});

changes!(DetailChanges of SceneDetails {
    pack: Option<Vec<PackItem>>,
    monsters: Descriptions,
    things: Descriptions,
    terrain: Vec<TerrainDescription>,
});

/// All that a recording shows at one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecordedScene {
    pub scene: Scene,
    pub details: SceneDetails,
}

impl RecordedScene {
    /// Returns a scene of one unknown cell, which stands in for one that is damaged.
    pub(super) fn blank() -> Self {
        let mut moment = Self::default();
        moment.scene.known_map = KnownMap::blank(1, 1);
        moment
    }
}

/// The changes that lead from one step's scene and details to the next step's.
#[derive(Clone, Debug, Default)]
pub struct FrameDelta {
    pub scene: SceneChanges,
    pub details: DetailChanges,
    pub known_map: Vec<MapChange>,
}

impl FrameDelta {
    /// Compares a new scene with the old one. The known map is passed separately so that it need not
    /// be copied into the scene. `details` is `None` if they have not changed.
    pub fn between(
        old: &RecordedScene,
        scene: Scene,
        known_map: &KnownMap,
        details: Option<SceneDetails>,
    ) -> Self {
        let is_same_floor =
            old.scene.depth == scene.depth && old.scene.known_map.bounds() == known_map.bounds();
        let map_changes = if is_same_floor {
            map_changes::between(&old.scene.known_map, known_map)
        } else {
            vec![MapChange::whole(known_map)]
        };
        let detail_changes = match details {
            Some(details) => DetailChanges::between(&old.details, details),
            None => DetailChanges::default(),
        };
        Self {
            scene: SceneChanges::between(&old.scene, scene),
            details: detail_changes,
            known_map: map_changes,
        }
    }

    /// Makes the changes. It fails if the result could not be drawn, which happens only with a damaged file.
    pub fn apply(self, moment: &mut RecordedScene) -> Result<(), ReadError> {
        let scene = &mut moment.scene;
        let old_bounds = scene.known_map.bounds();
        let monsters_change = self.scene.monsters.is_some();
        let things_change = self.scene.things.is_some();
        let marks_change = self.scene.marked_cells.is_some();

        self.scene.apply(scene);
        self.details.apply(&mut moment.details);
        for change in self.known_map {
            change.apply(&mut scene.known_map)?;
        }

        let bounds = scene.known_map.bounds();
        // Lists that have not changed were checked with an earlier frame, unless the map is another.
        let is_resized = bounds != old_bounds;
        let mut is_valid = bounds.contains(scene.hero_pos);
        if monsters_change || is_resized {
            is_valid &= scene
                .monsters
                .iter()
                .all(|monster| bounds.contains(monster.pos) && monster.health_percent <= 100);
        }
        if things_change || is_resized {
            is_valid &= scene.things.iter().all(|thing| bounds.contains(thing.pos));
        }
        if marks_change || is_resized {
            is_valid &= scene.marked_cells.iter().all(|&pos| bounds.contains(pos));
        }
        if is_valid {
            Ok(())
        } else {
            Err(ReadError::InvalidChunk)
        }
    }
}
