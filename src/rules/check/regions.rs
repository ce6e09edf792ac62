//! Checks regions, above all that each is built of suitable terrain.

use super::checker::{Checker, SettingPath};
use super::references::{Owner, check_effects};
use super::terrain::{is_lasting_wall, is_safe_ground};
use crate::rules::{
    ClimbStage, Feature, FeatureForm, Id, Region, TerrainFlags, TerrainKind, TerrainLayer,
    TerrainRole, suggest,
};

/// What a region uses a kind of terrain for.
#[derive(Clone, Copy)]
enum Purpose {
    Wall,
    Floor,
    Corridor,
    Door,
    Lake,
    Sconce,
}

impl Purpose {
    fn is_served_by(self, kind: &TerrainKind) -> bool {
        let is_obstacle = kind.flags.contains(TerrainFlags::OBSTACLE);
        match self {
            Self::Wall | Self::Sconce => is_lasting_wall(kind),
            Self::Floor => kind.role == TerrainRole::Floor && is_safe_ground(kind),
            Self::Corridor => kind.role == TerrainRole::Corridor && is_safe_ground(kind),
            Self::Door => kind.role == TerrainRole::Doorway && !is_obstacle,
            Self::Lake => kind.layer == TerrainLayer::Ground && is_obstacle,
        }
    }

    /// Words what the terrain must be, for an error message.
    fn requirement(self) -> &'static str {
        match self {
            Self::Wall => "a wall in `[terrain]` that blocks all and never changes",
            Self::Floor => "safe ground with the role \"floor\"",
            Self::Corridor => "safe ground with the role \"corridor\"",
            Self::Door => "a doorway that anyone can pass",
            Self::Lake => "ground that is deep, harmful or solid",
            Self::Sconce => "a wall",
        }
    }
}

pub fn check(checker: &mut Checker) {
    for (&id, region) in checker.rules.regions.iter() {
        check_region(checker, id, region);
    }
}

fn check_region(checker: &mut Checker, id: Id, region: &Region) {
    let path = SettingPath::new("regions").child(id);
    let vaults = &checker.rules.vaults;
    checker.require_all_known(&path.child("halls"), &region.halls, "vault", vaults);
    if let Some(guardian) = region.guardian {
        checker.require_monster(&path.child("guardian"), guardian);
    }
    check_ends_on_its_own_floor(checker, id, region.max_depth);

    require_suitable(checker, &path.child("wall"), region.wall, Purpose::Wall);
    require_suitable(checker, &path.child("floor"), region.floor, Purpose::Floor);
    require_suitable(
        checker,
        &path.child("corridor"),
        region.corridor,
        Purpose::Corridor,
    );
    if let Some(door) = region.door {
        require_suitable(checker, &path.child("door"), door, Purpose::Door);
    }
    for (index, feature) in region.features.iter().enumerate() {
        check_feature(checker, &path.child("features").child(index), feature);
    }
    for (index, stage) in region.climb.iter().enumerate() {
        check_stage(checker, &path.child("climb").child(index), stage);
    }
}

fn check_stage(checker: &mut Checker, path: &SettingPath, stage: &ClimbStage) {
    check_effects(checker, &path.child("effects"), &stage.effects, Owner::Hero);
    for (index, post) in stage.posts.iter().enumerate() {
        let path = path.child("posts").child(index);
        if let Some(terrain) = post.terrain {
            checker.require_terrain(&path, terrain);
        }
        for &monster in &post.monsters {
            checker.require_monster(&path, monster);
        }
    }
}

fn check_ends_on_its_own_floor(checker: &mut Checker, id: Id, max_depth: u32) {
    let mut regions = checker.rules.regions.iter();
    let clash = regions.find(|&(&other_id, other)| other_id != id && other.max_depth == max_depth);
    if let Some((&other_id, _)) = clash {
        let suspects =
            [id, other_id].map(|id| SettingPath::new("regions").child(id).child("max_depth"));
        let message =
            format!("`regions.{id}` and `regions.{other_id}` both end on floor {max_depth}");
        checker.report_among(&suspects, &message);
    }
}

pub fn check_feature(checker: &mut Checker, path: &SettingPath, feature: &Feature) {
    match feature.form {
        FeatureForm::Lake => require_suitable(checker, path, feature.terrain, Purpose::Lake),
        FeatureForm::Sconce => require_suitable(checker, path, feature.terrain, Purpose::Sconce),
        FeatureForm::Patch | FeatureForm::Prop => checker.require_terrain(path, feature.terrain),
    }
    if let Some(rim) = feature.rim {
        checker.require_terrain(path, rim);
    }
    if let Some(bridge) = feature.bridge {
        checker.require_terrain(path, bridge);
    }
}

/// Requires that the `terrain` which a region names at `path` exists, and serves its purpose.
fn require_suitable(checker: &mut Checker, path: &SettingPath, terrain: Id, purpose: Purpose) {
    let catalog = &checker.rules.terrain;
    let kind = catalog.get(&terrain);
    if kind.is_some_and(|kind| purpose.is_served_by(kind)) {
        return;
    }

    // Rock would serve as a wall, but it is never drawn.
    let suitable: Vec<&str> = catalog
        .iter()
        .filter(|(_, kind)| purpose.is_served_by(kind) && kind.role != TerrainRole::Rock)
        .map(|(id, _)| id.as_str())
        .collect();
    // The path of a feature ends in its position, which the user does not write.
    let setting = path[..3].join(".");
    let mut message = format!("`{setting}` takes the id of {}", purpose.requirement());
    if let Some(example) = suitable.first() {
        message += &format!(", such as \"{example}\"");
    }

    if kind.is_some() {
        message += &format!("; `{terrain}` is not that");
        let terrain_path = SettingPath::new("terrain").child(terrain);
        checker.report_among(&[path.clone(), terrain_path], &message);
    } else {
        let hint = suggest::hint(terrain.as_str(), &suitable, 0);
        message += &format!("; there is no terrain `{terrain}`{hint}");
        checker.report_missing(path, terrain, message);
    }
}
