//! Which way the crates depend on each other, and the files inside them.

use std::collections::BTreeSet;
use std::path::Path;

use crate::imports::Crate;
use crate::run::{ROOT, shell};

/// Each crate's top-level modules, lowest layer first. A module may import from its own layer and
/// from lower ones.
const LAYERS: &[(&str, &str)] = &[
    (
        "search-runner/src",
        "types < runtime < problem < store < engines < tables < choice < disk < cluster queries < conform < search",
    ),
    (
        "search-cli/src",
        "error terminal < answers args usage < request reply < verbs < source exit completions < paste title batch \
     < session < entry < adapter < program",
    ),
    ("search-cluster/src", "hosts < error < network < census < cluster"),
    (
        "search-export/src",
        "error < limits output < model < analysis layout < graphics < formats < sheet state_graph",
    ),
];

fn dependencies(selection: &str) -> BTreeSet<String> {
    let script =
        format!("{} tree --offline --edges normal --prefix none {selection}", env!("CARGO"));
    let tree = shell(&script, Path::new(ROOT)).exits(0).out;
    tree.lines().skip(1).filter_map(|line| Some(line.split(' ').next()?.to_owned())).collect()
}

#[test]
fn the_library_without_default_features_has_no_clap_and_no_plugin() {
    let heavy = |selection| {
        dependencies(selection)
            .iter()
            .filter(|name| *name == "clap" || name.ends_with("-puzzle"))
            .count()
    };
    assert_eq!(heavy("-p puzzle-search --no-default-features"), 0);
    assert_eq!(heavy("-p puzzle-search"), 9);
}

#[test]
fn a_plain_build_or_test_has_no_cluster() {
    let script = format!("{} tree --offline --prefix none", env!("CARGO"));
    let tree = shell(&script, Path::new(ROOT)).exits(0).out;
    assert!(tree.contains("search-runner"));
    assert!(!tree.contains("search-cluster") && !tree.contains("timely"));
}

#[test]
fn a_plugin_depends_on_the_core_alone_and_the_core_on_nothing() {
    assert_eq!(dependencies("-p search-core"), BTreeSet::new());
    for plugin in ["pots", "tiles", "hanoi", "blocks", "grid", "sokoban", "permute", "route"] {
        let mut ours = dependencies(&format!("-p {plugin}-puzzle"));
        ours.retain(|name| name.starts_with("search-"));
        assert_eq!(Vec::from_iter(ours), ["search-core"]);
    }
}

#[test]
fn the_framework_names_no_puzzle() {
    let script = "grep -rniwE 'pots|jugs?|tiles|hanoi|rush|klotski' crates/search-*/src";
    assert_eq!(shell(script, Path::new(ROOT)).exits(1).out, "");
}

#[test]
fn a_mod_rs_only_declares_and_re_exports() {
    let script = r"grep -rnE --include=mod.rs '^(pub\S* )?(fn|struct|enum|trait|impl|type|const|static)\b' crates";
    assert_eq!(shell(script, Path::new(ROOT)).exits(1).out, "");
}

fn read_crate(folder: &str) -> Crate {
    Crate::read(&Path::new(ROOT).join("crates").join(folder))
}

/// The imports that lead to a higher layer, or go through the re-exports of `lib.rs`.
fn layer_violations(code: &Crate, layers: &str) -> Vec<String> {
    let layer = |module: &String| {
        let found = layers.split('<').position(|names| names.split(' ').any(|name| name == module));
        found.unwrap_or_else(|| panic!("`{module}` is in none of the layers {layers}"))
    };
    let mut violations = Vec::new();
    for (file, paths) in code.uses() {
        let Some(own) = file.first().map(layer) else { continue };
        let is_wrong = |path: &&Vec<_>| code.file_of(path).first().is_none_or(|to| layer(to) > own);
        let wrong = paths.iter().filter(is_wrong);
        violations.extend(wrong.map(|path| format!("{} uses {}", file.join("/"), path.join("::"))));
    }
    violations
}

#[test]
fn imports_follow_the_layers() {
    for (folder, layers) in LAYERS {
        assert_eq!(layer_violations(&read_crate(folder), layers), [""; 0], "{folder}");
    }
}

#[test]
fn no_export_format_imports_another() {
    let code = read_crate("search-export/src");
    let format = |path: &[String]| path.get(1).filter(|_| path[0] == "formats").cloned();
    for (file, paths) in code.uses() {
        let Some(own) = format(file) else { continue };
        let mut imported = paths.iter().filter_map(|path| format(path));
        assert!(imported.all(|other| other == own), "{file:?} uses {paths:?}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for folder in [
        "search-runner/src",
        "search-cli/src",
        "search-cluster/src",
        "search-export/src",
        "pots-puzzle/src",
        "tiles-puzzle/src",
        "hanoi-puzzle/src",
        "blocks-puzzle/src",
        "permute-puzzle/src",
        "grid-puzzle/src",
        "sokoban-puzzle/src",
        "route-puzzle/src",
        "puzzle-search/src/bin/puzzle",
        "bench/benches/peers",
    ] {
        assert_eq!(read_crate(folder).circles(), BTreeSet::new(), "{folder}");
    }
    // A puzzle has patterns, and a pattern is a puzzle.
    assert_eq!(Vec::from_iter(read_crate("search-core/src").circles()), ["pattern", "puzzle"]);
}

#[test]
fn wrong_imports_are_found() {
    let code = Crate::from_files(&[
        ("", "mod low;\npub use high::Top;"),
        ("low", "mod inner;\npub(crate) use inner::Item;"),
        ("low/inner", "use std::fmt;\nfn f() { crate::Top::new(); }"),
        ("middle", "use super::{high::{self, Top}, low::Item};"),
        ("high", "use crate::low::Item;"),
    ]);
    assert_eq!(
        layer_violations(&code, "low < middle < high"),
        ["low/inner uses Top::new", "middle uses high::self", "middle uses high::Top"]
    );
    assert_eq!(Vec::from_iter(code.circles()), ["high", "low/inner"]);
}
