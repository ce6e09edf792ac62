//! The difference between one moment and the next.

use serde::{Deserialize, Deserializer, Serialize};

use super::chart::{self, ChartChange};
use crate::grid::Pos;
use crate::rules::Paint;
use crate::scene::{
    Badge, Carried, Details, Figure, Ground, Look, Lore, Meter, Scene, Stats, Thing,
};
use crate::world::KnownMap;

/// Declares a struct that holds those fields of `$whole` that have changed. JSON stores them by
/// name, so a new field is one more line in a list below, and the compiler asks for it.
macro_rules! changes {
    ($name:ident of $whole:ident $(except $skipped:ident)? { $($field:ident: $type:ty,)* }) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct $name {
            $(#[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")] pub $field: Option<$type>,)*
        }

        impl $name {
            fn between(old: &$whole, $whole { $($field,)* $($skipped: _)? }: $whole) -> Self {
                Self { $($field: ($field != old.$field).then_some($field),)* }
            }

            fn apply(self, whole: &mut $whole) {
                $(if let Some(value) = self.$field { whole.$field = value; })*
            }
        }
    };
}

/// Tells a field that has become `null` from one that has not changed.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

changes!(SceneChanges of Scene except chart {
    turn: u64,
    depth: u32,
    hero: Pos,
    stats: Stats,
    monsters: Vec<Figure>,
    things: Vec<Thing>,
    gear: Vec<String>,
    badges: Vec<Badge>,
    palette: Vec<Look>,
    light: Option<Paint>,
    region: String,
    warnings: Vec<Pos>,
    meters: Vec<Meter>,
});

changes!(DetailChanges of Details {
    pack: Option<Vec<Carried>>,
    monsters: Lore,
    things: Lore,
    terrain: Vec<Ground>,
});

/// All that a recording knows of one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    pub scene: Scene,
    pub details: Details,
}

#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub scene: SceneChanges,
    pub details: DetailChanges,
    pub chart: Vec<ChartChange>,
}

impl Frame {
    /// The chart is given apart so that it need not be copied. No `details` means the same ones.
    pub fn between(old: &Moment, scene: Scene, chart: &KnownMap, details: Option<Details>) -> Self {
        let is_same_floor =
            old.scene.depth == scene.depth && old.scene.chart.bounds() == chart.bounds();
        Self {
            chart: if is_same_floor {
                chart::between(&old.scene.chart, chart)
            } else {
                chart::whole(chart)
            },
            scene: SceneChanges::between(&old.scene, scene),
            details: details
                .map(|details| DetailChanges::between(&old.details, details))
                .unwrap_or_default(),
        }
    }

    /// `None` if the result makes no sense, which happens only in a damaged file.
    pub fn apply(self, Moment { scene, details }: &mut Moment) -> Option<()> {
        let old_bounds = scene.chart.bounds();
        let lists_change = self.scene.monsters.is_some()
            || self.scene.things.is_some()
            || self.scene.warnings.is_some();
        self.scene.apply(scene);
        self.details.apply(details);
        self.chart
            .into_iter()
            .try_for_each(|change| chart::apply(change, &mut scene.chart))?;
        let bounds = scene.chart.bounds();
        let lists_are_sound = || {
            scene
                .monsters
                .iter()
                .all(|monster| bounds.contains(monster.pos) && monster.health_percent <= 100)
                && scene.things.iter().all(|thing| bounds.contains(thing.pos))
                && scene.warnings.iter().all(|&pos| bounds.contains(pos))
        };
        let lists_are_checked = !lists_change && bounds == old_bounds;
        (bounds.contains(scene.hero) && (lists_are_checked || lists_are_sound())).then_some(())
    }
}
