//! Runs what the README and the manual show.
//!
//! A `console` block is commands after `$ ` and their output, where `...` is anything. A `sh` block
//! is the scripts `.ci/run` and `.ci/release`, or commands that CI runs. A `rust` block is a doctest,
//! but in the tutorial a block's first line says where in the reader's crate it goes. A `rust,ignore` block
//! is part of an example that is run. The Python
//! package's own tests run the `python` and `pycon` blocks of every page.

use std::fs;
use std::path::{Path, PathBuf};

use crate::run::{ROOT, Ran, bash, built, installed};
use crate::support::have;

const SCRIPTS: [&str; 2] = [".ci/run", ".ci/release"];
const TUTORIAL: &str = "docs/tutorial.md";

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

fn pages() -> Vec<String> {
    let names = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let names = names.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    names.filter(|name| name.ends_with(".md")).chain(["README.md".to_owned()]).collect()
}

/// Each block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Each command of a `console` block, and the output shown for it.
fn commands(block: &str) -> impl Iterator<Item = (&str, &str)> {
    let steps = block.strip_prefix("$ ").unwrap().split("\n$ ");
    steps.map(|step| step.split_once('\n').unwrap_or((step, "")))
}

fn matches(shown: &str, actual: &str) -> bool {
    let mut parts = shown.trim_end().split("...").collect::<Vec<_>>().into_iter();
    let Some(mut rest) = actual.trim_end().strip_prefix(parts.next().unwrap()) else {
        return false;
    };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    parts.all(|part| rest.split_once(part).map(|(_, after)| rest = after).is_some())
        && rest.ends_with(last)
}

/// A command may fail only where the page shows what it says.
fn verify(command: &str, shown: &str, ran: &Ran) {
    let (alone, both) =
        (matches(shown, &ran.out), matches(shown, &format!("{}{}", ran.out, ran.err)));
    let fits = if ran.code == Some(0) { alone || both } else { both && !alone };
    assert!(fits, "$ {command}\n{shown}\n\nbut it gave {ran:#?}");
}

fn can_run(command: &str) -> bool {
    let draws = ["| dot ", ".svg", ".png", ".pdf"].iter().any(|sign| command.contains(sign));
    !draws || have("Graphviz", installed("dot"))
}

#[test]
fn dots_stand_for_anything_and_nothing_else_does() {
    assert!(matches("a\n...\nd...f", "a\nb\nc\ndef\n") && matches("", "\n"));
    assert!(!matches("a", "ab") && !matches("", "a") && !matches("a...c...b", "abc"));
}

#[test]
fn every_block_is_run_and_prints_what_is_shown() {
    let ci = SCRIPTS.map(read).concat() + &[".ci/cluster", ".ci/python"].map(read).concat();
    let unindented = |code: &str| code.lines().map(str::trim).collect::<String>();
    let example = unindented(&read("examples/topspin.rs"));
    let doctests = read("crates/puzzle-search/src/lib.rs");
    for name in pages().iter().filter(|&name| name != TUTORIAL) {
        let folder = tempfile::tempdir().unwrap();
        for (language, block) in blocks(&read(name)) {
            match language {
                "rust" => assert!(doctests.contains(name), "{name} is no doctest"),
                "rust,ignore" => {
                    assert!(example.contains(&unindented(block)), "no example has {block}")
                }
                "python" | "pycon" => {}
                "sh" => block.lines().for_each(|line| {
                    assert!(SCRIPTS.contains(&line) || ci.contains(line), "CI never runs {line}")
                }),
                "console" => {
                    for (command, shown) in commands(block).filter(|(command, _)| can_run(command))
                    {
                        let place = if command.contains("cargo ") {
                            Path::new(ROOT)
                        } else {
                            folder.path()
                        };
                        verify(command, shown, &bash(command, place).output().unwrap().into());
                    }
                }
                _ => panic!("{name} has a `{language}` block, which nothing runs"),
            }
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for name in pages() {
        let (page, here) = (read(&name), Path::new(ROOT).join(&name));
        let prose = page.split("\n```").step_by(2).collect::<String>();
        for link in prose.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(link.contains("://") || here.with_file_name(link).exists(), "{name}: {link}");
        }
    }
}

/// Puts a block of the tutorial where its first line says.
fn paste(block: &str, folder: &Path) {
    let (place, code) = block.split_once('\n').unwrap();
    let file = folder.join(if place.contains("Cargo.toml") { "Cargo.toml" } else { "src/main.rs" });
    let old = fs::read_to_string(&file).unwrap();
    let new = match place.trim_start_matches(['/', '#', ' ']) {
        "src/main.rs" => {
            assert!(code.lines().count() < 40, "the first program has grown to 40 lines");
            format!("{code}\n")
        }
        "At the end of src/main.rs" | "At the end of Cargo.toml" => format!("{old}\n{code}\n"),
        "Inside `impl Puzzle`" => {
            old.replacen("    fn start(", &format!("{code}\n    fn start("), 1)
        }
        _ => panic!("{place} is no place"),
    };
    fs::write(file, new).unwrap();
}

#[cfg(unix)]
#[test]
#[ignore = "it builds every crate again"]
fn the_tutorial_works_as_a_crate_outside_the_workspace() {
    let outside = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(ROOT, outside.path().join("puzzle-search")).unwrap();
    let mut folder: PathBuf = outside.path().into();
    for (language, block) in blocks(&read(TUTORIAL)) {
        if language != "console" {
            paste(block, &folder);
            continue;
        }
        for (command, shown) in commands(block).filter(|(command, _)| can_run(command)) {
            if let Some(inner) = command.strip_prefix("cd ") {
                folder.push(inner);
                // With the same versions and target folder, most of the build is there already.
                fs::copy(Path::new(ROOT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
                continue;
            }
            let mut bash = bash(command, &folder);
            bash.env("CARGO_TARGET_DIR", built().parent().unwrap())
                .env("CARGO_NET_OFFLINE", "true");
            verify(
                command,
                shown,
                &bash.env("CARGO_PROFILE_DEV_DEBUG", "false").output().unwrap().into(),
            );
        }
    }
}
