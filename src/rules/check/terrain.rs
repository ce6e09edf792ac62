//! Terrain and regions.

use super::references::{self, Owner};
use super::{Fault, unknown, unknown_in};
use crate::rules::{Flags, Form, Id, Layer, MAX_TERRAIN_KINDS, Region, Role, Rules, TerrainKind};

pub fn check(rules: &Rules) -> Vec<Fault> {
    let mut faults = Vec::new();
    if rules.terrain.len() > MAX_TERRAIN_KINDS {
        faults.push(Fault::error(
            &["terrain"],
            format!("there can be at most {MAX_TERRAIN_KINDS} kinds of terrain"),
        ));
    }
    for (role, id) in Role::PLAIN {
        let kind = rules
            .terrain
            .iter()
            .find(|(it, _)| it.as_str() == id)
            .map(|(_, kind)| kind);
        if !kind.is_some_and(|kind| kind.role == role && is_fit(kind, role.is_wall())) {
            let must = if role.is_wall() {
                "block all and never change"
            } else {
                "be safe to walk and never change"
            };
            faults.push(Fault::error(
                &["terrain", id],
                format!("`terrain.{id}` must keep its `role` and `layer`, {must}"),
            ));
        }
    }
    for (&id, kind) in rules.terrain.iter() {
        faults.extend(in_kind(id.as_str(), kind, rules));
    }
    for (&id, region) in rules.regions.iter() {
        faults.extend(in_region(id, region, rules));
    }
    faults
}

/// Whether floors can be built of it: as their walls, or as the ground that joins the stairs.
fn is_fit(kind: &TerrainKind, as_wall: bool) -> bool {
    let ways = if as_wall {
        kind.flags.contains(Flags::WALL)
    } else {
        !kind
            .flags
            .intersects(Flags::SOLID | Flags::HARM | Flags::DEEP)
    };
    kind.layer == Layer::Ground
        && ways
        && kind.fade_chance == 0
        && (!as_wall || kind.successors().next().is_none())
}

fn in_kind(id: &str, kind: &TerrainKind, rules: &Rules) -> Vec<Fault> {
    let mut faults = references::abilities(["terrain", id], &kind.abilities, Owner::Terrain, rules);
    faults.extend(references::effects(
        &["terrain", id, "on_enter"],
        &kind.on_enter,
        Owner::Terrain,
        rules,
    ));
    faults.extend(references::effects(
        &["terrain", id, "each_turn"],
        &kind.each_turn,
        Owner::Terrain,
        rules,
    ));
    faults.extend(references::services(
        &["terrain", id, "offers"],
        &kind.offers,
        rules,
    ));
    faults.extend(kind.successors().filter_map(|(field, next)| {
        unknown(&["terrain", id, field], next, "terrain", &rules.terrain)
    }));
    let is_plain = Role::PLAIN.iter().any(|&(_, plain)| plain == id);
    let is_solid = kind.flags.contains(Flags::SOLID);
    let checks = [
        (
            kind.burn_chance > 0 && kind.burns_to.is_none(),
            "burn_chance",
            "what can burn needs `burns_to`",
        ),
        (
            kind.ascii_glyph.is_some_and(|it| !it.char().is_ascii()),
            "ascii_glyph",
            "`ascii_glyph` must be ASCII",
        ),
        (
            kind.layer == Layer::Gas && is_solid,
            "blocks",
            "a gas cannot block walking",
        ),
        (
            kind.fade_chance > 0 && is_solid,
            "fade_chance",
            "what blocks walking cannot fade",
        ),
        (
            kind.fade_chance > 0 && kind.layer == Layer::Ground,
            "fade_chance",
            "only a surface or a gas can fade",
        ),
        (
            kind.role.is_wall() && !is_solid,
            "role",
            "a wall must block walking",
        ),
        (
            !is_plain && matches!(kind.role, Role::StairsUp | Role::StairsDown | Role::Stall),
            "role",
            "stairs and the stall are built in",
        ),
        (
            kind.role == Role::Doorway && is_solid && !kind.flags.contains(Flags::LOCKED),
            "blocks",
            "a doorway that blocks walking must be `locked`",
        ),
    ];
    let broken = checks.into_iter().filter(|&(is_wrong, ..)| is_wrong);
    faults.extend(broken.map(|(_, field, reason)| {
        Fault::error(&["terrain", id, field], reason).or(&["terrain", id], reason)
    }));
    faults
}

fn in_region(id: Id, region: &Region, rules: &Rules) -> Vec<Fault> {
    let name = id.as_str();
    let terrain = &rules.terrain;
    let mut faults = unknown_in(
        &["regions", name, "halls"],
        region.halls.iter().copied(),
        "vault",
        &rules.vaults,
    );
    faults.extend(region.guardian.and_then(|it| {
        unknown(
            &["regions", name, "guardian"],
            it,
            "monster",
            &rules.monsters,
        )
    }));
    if let Some((twin, _)) = rules
        .regions
        .iter()
        .find(|&(&other, it)| other != id && it.max_depth == region.max_depth)
    {
        let message = format!(
            "`regions.{name}` and `regions.{twin}` both end on floor {}",
            region.max_depth
        );
        faults.push(
            Fault::error(&["regions", name, "max_depth"], &message)
                .or(&["regions", twin.as_str(), "max_depth"], message),
        );
    }
    let mut demand = |path: &[&str],
                      material: Id,
                      is_right: &dyn Fn(&TerrainKind) -> bool,
                      what: &str| {
        let path = [&["regions", name], path].concat();
        faults.extend(unknown(&path, material, "terrain", terrain));
        if terrain.get(&material).is_some_and(|kind| !is_right(kind)) {
            let message =
                format!("`regions.{name}` needs {what} here, and `{material}` is not that");
            faults.push(Fault::error(&path, &message).or(&["terrain", material.as_str()], message));
        }
    };
    demand(
        &["wall"],
        region.wall,
        &|it| it.role.is_wall() && is_fit(it, true),
        "a wall that blocks all and never changes",
    );
    demand(
        &["floor"],
        region.floor,
        &|it| it.role == Role::Floor && is_fit(it, false),
        "safe ground with the role \"floor\"",
    );
    demand(
        &["corridor"],
        region.corridor,
        &|it| it.role == Role::Corridor && is_fit(it, false),
        "safe ground with the role \"corridor\"",
    );
    if let Some(door) = region.door {
        demand(
            &["door"],
            door,
            &|it| it.role == Role::Doorway && !it.flags.contains(Flags::OBSTACLE),
            "a doorway that anyone can pass",
        );
    }
    for (index, feature) in region.features.iter().enumerate() {
        let path = ["features", &index.to_string()];
        match feature.form {
            Form::Lake => demand(
                &path,
                feature.terrain,
                &|it| it.layer == Layer::Ground && it.flags.contains(Flags::OBSTACLE),
                "ground that is deep, harmful or solid",
            ),
            Form::Sconce => demand(
                &path,
                feature.terrain,
                &|it| it.role.is_wall() && is_fit(it, true),
                "a wall",
            ),
            Form::Patch | Form::Prop => demand(&path, feature.terrain, &|_| true, "terrain"),
        }
        for extra in feature.rim.into_iter().chain(feature.bridge) {
            demand(&path, extra, &|_| true, "terrain");
        }
    }
    faults
}
