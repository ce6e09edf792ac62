//! Checks the kinds of terrain.

use super::checker::{Checker, SettingPath};
use super::references::{Owner, check_abilities, check_effects, check_services};
use crate::rules::{Id, MAX_TERRAIN_KINDS, TerrainFlags, TerrainKind, TerrainLayer, TerrainRole};

pub fn check(checker: &mut Checker) {
    let terrain = &checker.rules.terrain;
    if terrain.len() > MAX_TERRAIN_KINDS {
        let message = format!("there can be at most {MAX_TERRAIN_KINDS} kinds of terrain");
        checker.report(&SettingPath::new("terrain"), message);
    }
    for (role, id) in TerrainRole::BUILT_IN {
        check_built_in_kind(checker, role, id);
    }
    for (&id, kind) in terrain.iter() {
        let path = SettingPath::new("terrain").child(id);
        check_references(checker, &path, kind);
        check_fields_agree(checker, &path, id, kind);
    }
}

/// Returns whether a floor's walls can be built of this kind: it blocks everything and never changes.
pub fn is_lasting_wall(kind: &TerrainKind) -> bool {
    kind.role.is_wall()
        && kind.layer == TerrainLayer::Ground
        && kind.flags.contains(TerrainFlags::WALL)
        && kind.fade_chance == 0
        && kind.successors().next().is_none()
}

/// Returns whether the way between a floor's stairs can be built of this kind.
pub fn is_safe_ground(kind: &TerrainKind) -> bool {
    kind.layer == TerrainLayer::Ground
        && !kind
            .flags
            .intersects(TerrainFlags::SOLID | TerrainFlags::HARM | TerrainFlags::DEEP)
        && kind.fade_chance == 0
}

/// Checks that a kind which the generators build with can still play its role.
fn check_built_in_kind(checker: &mut Checker, role: TerrainRole, id: &str) {
    let is_suitable = |kind: &TerrainKind| {
        if role.is_wall() {
            is_lasting_wall(kind)
        } else {
            is_safe_ground(kind)
        }
    };
    let kind = checker.rules.terrain.get(&Id::intern(id));
    if kind.is_some_and(|kind| kind.role == role && is_suitable(kind)) {
        return;
    }

    let demand = if role.is_wall() {
        "block all and never change"
    } else {
        "be safe to walk and never change"
    };
    let message = format!("`terrain.{id}` must keep its `role` and `layer`, {demand}");
    checker.report(&SettingPath::new("terrain").child(id), message);
}

fn check_references(checker: &mut Checker, path: &SettingPath, kind: &TerrainKind) {
    check_abilities(checker, path, &kind.abilities, Owner::Terrain);
    check_effects(
        checker,
        &path.child("on_enter"),
        &kind.on_enter,
        Owner::Terrain,
    );
    check_effects(
        checker,
        &path.child("each_turn"),
        &kind.each_turn,
        Owner::Terrain,
    );
    check_services(checker, &path.child("offers"), &kind.offers);
    for (field, successor) in kind.successors() {
        checker.require_terrain(&path.child(field), successor);
    }
}

/// Refuses combinations of fields that the game cannot play.
fn check_fields_agree(checker: &mut Checker, path: &SettingPath, id: Id, kind: &TerrainKind) {
    let mut refuse = |field: &str, reason: &str| {
        checker.report_among(&[path.child(field), path.clone()], reason);
    };

    let is_built_in = TerrainRole::BUILT_IN
        .iter()
        .any(|&(_, built_in)| built_in == id.as_str());
    let is_solid = kind.flags.contains(TerrainFlags::SOLID);
    if kind.burn_chance > 0 && kind.burns_to.is_none() {
        refuse("burn_chance", "what can burn needs `burns_to`");
    }
    if kind
        .ascii_glyph
        .is_some_and(|glyph| !glyph.char().is_ascii())
    {
        refuse("ascii_glyph", "`ascii_glyph` must be ASCII");
    }
    if kind.layer == TerrainLayer::Gas && is_solid {
        refuse("blocks", "a gas cannot block walking");
    }
    if kind.fade_chance > 0 && is_solid {
        refuse("fade_chance", "what blocks walking cannot fade");
    }
    if kind.fade_chance > 0 && kind.layer == TerrainLayer::Ground {
        refuse("fade_chance", "only a surface or a gas can fade");
    }
    if kind.role.is_wall() && !is_solid {
        refuse("role", "a wall must block walking");
    }
    if !is_built_in
        && matches!(
            kind.role,
            TerrainRole::StairsUp | TerrainRole::StairsDown | TerrainRole::Stall
        )
    {
        refuse("role", "stairs and the stall are built in");
    }
    if kind.role == TerrainRole::Doorway && is_solid && !kind.flags.contains(TerrainFlags::LOCKED) {
        refuse("blocks", "a doorway that blocks walking must be `locked`");
    }
}
