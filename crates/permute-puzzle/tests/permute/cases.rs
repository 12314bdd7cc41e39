//! The published definitions and counts in `../shared/cases/permute`.

use std::collections::HashSet;
use std::io::Write;

use permute_puzzle::{Definition, Instance};
use search_core::Puzzle;
use search_runner::Search;

use crate::{instance, small};

/// A case's text. Without the cases a test is skipped with a notice, but never in CI.
fn read(name: &str) -> Option<String> {
    let path = format!("{}/../../../shared/cases/permute/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).ok();
    if text.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{path} is missing, and CI skips nothing");
        writeln!(std::io::stderr(), "skipped a test: it needs {path}").ok();
    }
    text
}

/// Compares each row of the table, as deep as it has at most this many states.
fn compare_counts(max_states: u64) {
    let Some(table) = read("counts.tsv") else { return };
    for row in table.lines().skip(2) {
        let [file, flags, counts] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let mut definition = Definition::read(&read(file).unwrap()).unwrap();
        for flag in Vec::from_iter(flags.split_whitespace()).chunks(2) {
            definition = match flag {
                ["--moves", moves] => definition.with_moves(moves).unwrap(),
                ["--metric", metric] => definition.with_metric(metric.parse().unwrap()),
                _ => panic!("{row}"),
            };
        }
        let instance = Instance::new(definition).unwrap();
        let mut counts =
            Vec::from_iter(counts.split(' ').map(|count| count.parse::<u64>().unwrap()));
        assert_eq!(instance.group_order(), Some(counts.iter().sum::<u64>().to_string()));
        while counts.iter().sum::<u64>() > max_states {
            counts.pop();
        }
        let census =
            Search::new(&small(&instance)).depth(counts.len() as u64 - 1).census().unwrap();
        assert_eq!(census.by_depth, counts, "{row}");
    }
}

#[test]
fn the_first_levels_and_the_totals_are_as_published() {
    compare_counts(50_000);
}

#[test]
#[ignore = "it counts 100 million states"]
fn every_level_is_as_published() {
    compare_counts(u64::MAX);
}

#[test]
fn well_known_groups_have_their_orders_and_symmetries() {
    for (file, order, symmetries) in [
        ("3x3x3.tws", "43252003274489856000", 48),
        ("2x2x2.tws", "88179840", 48),
        ("topspin.tws", "2432902008176640000", 2),
    ] {
        let Some(text) = read(file) else { return };
        assert_eq!(instance(&text).group_order().unwrap(), order);
        assert_eq!(instance(&text).symmetries(), symmetries, "{file}");
    }
    let Some(mathieu) = read("m24conway.tws") else { return };
    assert_eq!(instance(&mathieu).group_order().unwrap(), "244823040");
}

/// By depth: the canonical sequences, and the positions up to rotation and reflection.
#[test]
fn the_cube_has_its_known_classes_of_twins_and_sequences_of_moves() {
    let Some(text) = read("3x3x3.tws") else { return };
    let cube = small(&instance(&text));
    let twins = cube.abstractions().remove(0);
    let mut level = vec![(cube.start(), None)];
    for (sequences, classes) in [(18, 2), (243, 9), (3240, 75), (43254, 934)] {
        let extend = |&(state, last): &(_, Option<_>)| {
            let mut moves = cube.successors(&state);
            moves.retain(|(step, _)| last.is_none_or(|last| cube.may_follow(&last, step)));
            moves.into_iter().map(|(step, next)| (next, Some(step)))
        };
        level = level.iter().flat_map(extend).collect();
        assert_eq!(level.len(), sequences);
        let representatives: HashSet<_> =
            level.iter().map(|(state, _)| twins.blur(state)).collect();
        assert_eq!(representatives.len(), classes);
    }
}

#[test]
fn a_cube_that_was_put_together_wrongly_gets_the_reason() {
    let Some(text) = read("3x3x3.tws") else { return };
    let reason =
        |position: &str| small(&instance(&text).with_position(position).unwrap()).obstruction();
    let twisted = reason(&read("one-corner.scr").unwrap()).unwrap();
    assert!(twisted.starts_with("a piece is twisted: the orientations of CORNER add up to 1"));
    let swapped = reason("Scramble s\nEDGE\n2 1 3 4 5 6 7 8 9 10 11 12\nEnd").unwrap();
    assert!(swapped.starts_with("two pieces are swapped") && swapped.contains("EDGE with CORNER"));
    assert_eq!(reason(&read("tperm.scr").unwrap()), None);
}
