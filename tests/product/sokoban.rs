//! `puzzle sokoban` from outside, and the Microban levels.

use std::fs;

use crate::run::{Ran, feed, run};
use crate::table::{case_file, rows};

const PORCH: &str = "######\n#    ###\n# #$ . #\n# .$@  #\n##   ###\n #####\n";
const HALL: &str = " ####\n##  ###\n# $ * #\n# + $ #\n## .  #\n ######\n";

fn sokoban(flags: &str, levels: impl Into<Vec<u8>>) -> Ran {
    feed(&format!("sokoban {flags}"), levels)
}

#[test]
fn length_is_in_the_metric_and_both_numbers_are_given() {
    for (metric, field, least) in [("push", "pushes", 5), ("move", "steps", 19)] {
        let answer = sokoban(&format!("--metric {metric} --json"), PORCH).object();
        let lurd: String =
            answer["moves"].as_array().unwrap().iter().filter_map(|m| m.as_str()).collect();
        assert!(answer["length"] == least && answer[field] == least, "{answer}");
        assert_eq!(answer["steps"], lurd.len());
        assert_eq!(answer["pushes"], lurd.matches(char::is_uppercase).count());
        let both = format!("pushes {}, steps {}", answer["pushes"], answer["steps"]);
        sokoban(&format!("--metric {metric} --length"), PORCH).says(&both);
    }
    assert_eq!(sokoban("", "####\n#@*#\n####").exits(0).out, "0\n");
    let cornered = sokoban("", "#####\n#$ .#\n# @ #\n#####").says("column 1, row 1");
    assert_eq!(cornered.first_line(), "impossible");
}

#[test]
fn a_collection_needs_a_level_or_a_batch() {
    let levels = format!("; 1\n'Porch'\n\n{PORCH}\n; 2\n\n#####\n#@$ #\n#####\n\nHall\n{HALL}");
    assert_eq!(sokoban("--level 3", &*levels).says("has the title `Hall`").first_line(), "7");
    assert_eq!(sokoban("--level hall", &*levels).first_line(), "7");
    sokoban("", &*levels).says("--level").refuses("--batch");
    sokoban("--batch --level 1", &*levels).refuses("--level");
    let batch = sokoban("--batch --length", &*levels).exits(2).says("line 13: the level has 1 box");
    assert_eq!(batch.out, "5\nerror\n7\n");
}

#[test]
fn an_old_xml_collection_is_read_in_its_own_encoding() {
    let rows = PORCH.trim_end().replace('\n', "</L>\n<L>");
    let head =
        b"<?xml version='1.0' encoding='ISO-8859-1'?>\n<SokobanLevels><Level Id='Caf\xe9'><L>";
    let xml = [head, rows.as_bytes(), b"</L></Level></SokobanLevels>"].concat();
    assert_eq!(sokoban("--level Café", xml).first_line(), "5");
}

#[test]
fn check_reads_whatever_solve_prints() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answer");
    for metric in ["push", "move"] {
        for form in ["", "--trace", "--json"] {
            fs::write(&path, sokoban(&format!("--metric {metric} {form}"), HALL).exits(0).out)
                .unwrap();
            let check = format!("check --metric {metric} --answer {}", path.display());
            assert_eq!(sokoban(&check, HALL).first_line(), "optimal");
        }
    }
}

/// Solves the levels for which the other solver expands so many states, and gives both totals.
fn microban(peer_states: std::ops::Range<u64>) -> Option<[u64; 2]> {
    let (rows, levels) = rows("sokoban").zip(case_file("microban.xsb"))?;
    let mut totals = [0, 0];
    for row in &rows {
        let theirs = row["peer_states"].parse().unwrap();
        if peer_states.contains(&theirs) {
            let command =
                format!("sokoban --file {} --level {} --json", levels.display(), row["level"]);
            let answer = run(&command).object();
            assert_eq!(answer["pushes"].to_string(), row["pushes"], "level {}", row["level"]);
            totals = [totals[0] + answer["visited"].as_u64().unwrap(), totals[1] + theirs];
        }
    }
    Some(totals)
}

#[test]
fn microban_small_levels() {
    assert!(microban(0..10_000).is_none_or(|[ours, _]| ours > 0));
}

#[test]
#[ignore = "takes half a minute"]
fn microban_in_half_the_states_of_a_plain_solver() {
    if let Some([ours, theirs]) = microban(0..u64::MAX) {
        assert!(2 * ours <= theirs, "{ours} states against {theirs}");
    }
}
