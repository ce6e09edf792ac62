//! The config changes while the game runs.

use std::fs;

use super::*;

fn config_with_wait_key(key: &str) -> String {
    format!("{CALM}keys.game.wait = '{key}'\n")
}

/// Returns once a turn has been played, since by then the files are watched.
fn once_watching(mut game: Pty) -> Pty {
    game.expect_turn(0).send("s").expect_turn(1);
    game
}

#[track_caller]
fn assert_wait_key_becomes(key: &str, game: &mut Pty) {
    let turn = game.stat("Turn");
    game.press_until(key, |game| game.stat("Turn") > turn);
    // The message about an unbound key shows that all earlier keys have been handled.
    game.press_until("€", |game| game.shows("The key € is not bound"));
}

#[test]
fn a_new_key_works_and_a_broken_edit_keeps_it_and_shows_its_line() {
    let sandbox = Sandbox::calm("");
    let mut game = once_watching(sandbox.start(""));
    fs::write(sandbox.config_path(), config_with_wait_key("a")).unwrap();
    assert_wait_key_becomes("a", &mut game);
    fs::write(
        sandbox.path("next.toml"),
        config_with_wait_key("é") + "oops = = 1",
    )
    .unwrap();
    fs::rename(sandbox.path("next.toml"), sandbox.config_path()).unwrap();
    // The line of the wait key follows those of `CALM`, and then comes the broken one.
    game.expect("CONFIG ERROR")
        .expect(&format!("line {}", CALM.lines().count() + 2));
    assert_wait_key_becomes("a", &mut game);
}

#[test]
fn saving_by_rename_works_time_after_time() {
    let sandbox = Sandbox::calm("");
    let mut game = once_watching(sandbox.start(""));
    for key in ["a", "é", "ü"] {
        fs::write(sandbox.path("next.toml"), config_with_wait_key(key)).unwrap();
        fs::rename(sandbox.path("next.toml"), sandbox.config_path()).unwrap();
        assert_wait_key_becomes(key, &mut game);
    }
}

#[test]
fn a_symlinked_file_is_followed() {
    let sandbox = Sandbox::calm("");
    let real = sandbox.path("dotfiles/real.toml");
    fs::create_dir(sandbox.path("dotfiles")).unwrap();
    fs::rename(sandbox.config_path(), &real).unwrap();
    std::os::unix::fs::symlink("dotfiles/real.toml", sandbox.config_path()).unwrap();
    let mut game = once_watching(sandbox.start(""));
    fs::write(real, config_with_wait_key("a")).unwrap();
    assert_wait_key_becomes("a", &mut game);
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_and_its_folders_may_be_made_after_the_launch() {
    let sandbox = Sandbox::calm("");
    let mut command = sandbox.command("--rules amulet --set player.hp=100000");
    command
        .env("UNDERCROFT_CONFIG", "")
        .env("XDG_CONFIG_HOME", sandbox.path("xdg"))
        .env("HOME", sandbox.path(""));
    let mut game = once_watching(Pty::spawn(&command, SIZE));
    fs::create_dir_all(sandbox.path("xdg/undercroft")).unwrap();
    for key in ["a", "é"] {
        fs::write(
            sandbox.path("xdg/undercroft/config.toml"),
            config_with_wait_key(key),
        )
        .unwrap();
        assert_wait_key_becomes(key, &mut game);
    }
}

#[test]
fn a_folder_above_the_file_may_be_replaced_time_after_time() {
    for replaced in ["home/config/game", "home/config", "home"] {
        let sandbox = Sandbox::calm("");
        let file = "home/config/game/config.toml";
        let write_config = |path: &str, key: &str| {
            let path = sandbox.path(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, config_with_wait_key(key)).unwrap();
        };
        write_config(file, ".");
        let mut game = once_watching(sandbox.start(&format!("--config {file}")));

        for (first_key, edited_key) in [("a", "é"), ("ü", "ö")] {
            write_config(&file.replacen(replaced, "next", 1), first_key);
            fs::rename(sandbox.path(replaced), sandbox.path(first_key)).unwrap();
            fs::rename(sandbox.path("next"), sandbox.path(replaced)).unwrap();
            assert_wait_key_becomes(first_key, &mut game);
            write_config(file, edited_key);
            assert_wait_key_becomes(edited_key, &mut game);
        }

        fs::remove_dir_all(sandbox.path(replaced)).unwrap();
        game.expect("CONFIG ERROR");
        write_config(file, "ä");
        assert_wait_key_becomes("ä", &mut game);
    }
}
