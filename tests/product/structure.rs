//! Which way the crates depend on each other.

use std::collections::BTreeSet;
use std::path::Path;

use crate::run::{ROOT, shell};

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
    assert_eq!(heavy("-p puzzle-search"), 5);
}

#[test]
fn a_plugin_depends_on_the_core_alone_and_the_core_on_nothing() {
    assert_eq!(dependencies("-p search-core"), BTreeSet::new());
    for plugin in ["pots", "tiles", "hanoi", "blocks"] {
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
