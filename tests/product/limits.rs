//! Every verb, in every form of its output, against every limit.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::run::{Ran, installed, shell};
use crate::support::have;

const MIB: u64 = 1 << 20;
/// Memory is polled, and the allocator and the threads keep some of their own.
const SLACK: u64 = 4 * MIB;

/// Each needs more than 8 MiB, 1 ms and 100 states. `answer.txt` is written by [`folder`].
const QUESTIONS: &[&str] = &[
    "pots 1000000 999999 500000 --engine packed",
    "pots 300000 299999 150000 --count",
    "pots 300000 299999 150000 --cost litres",
    "hanoi 9 --pegs 4 --strategy ucs",
    "hanoi compare 9 --pegs 4 --strategy bfs",
    "pots steps 100000 99999 50000 --strategy bfs",
    "pots 100000 99999 50000 --any",
    "pots check 300000 299999 150000 --answer answer.txt",
    "hanoi census 10 --pegs 4 --engine hashed",
    "hanoi census 9 --pegs 4 --engine hashed --list",
    "hanoi distances 10 --pegs 4",
    "hanoi distances 9 --pegs 4 --to-goal",
    "hanoi analyze 9 --pegs 4",
    "hanoi analyze 9 --pegs 4 --list hardest",
    "hanoi generate 9 --pegs 4 --length max",
    "hanoi graph 8 --pegs 4 --plain",
    "hanoi 9 --pegs 4 --engine bfs -o sheet.svg",
];

/// The same, where writing the answer takes seconds without optimisation.
const LONG_ANSWERS: &[&str] = &[
    "pots 1000000 999999 500000 --engine packed --json --trace",
    "pots 1000000 999999 500000 --all",
    "hanoi graph 8 --pegs 4",
    "hanoi graph 8 --pegs 4 --json",
    "pots graph 20000 19999 10000 --cost litres --layout puzzle",
    "pots explore 10000 9999 5000 -o page.html",
];

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    shell("puzzle pots 300000 299999 150000 > answer.txt", folder.path()).exits(0);
    folder
}

/// Runs `puzzle`, and returns its peak resident memory in bytes too.
fn measured(words: &str, folder: &Path) -> (Ran, u64) {
    let ran = shell(&format!("/usr/bin/time -q -f %M -o peak puzzle {words} > /dev/null"), folder);
    let kibibytes: u64 = fs::read_to_string(folder.join("peak")).unwrap().trim().parse().unwrap();
    (ran, kibibytes << 10)
}

#[test]
fn peak_memory_stays_near_the_limit_whether_a_verb_answers_or_gives_up() {
    hold_to_memory_limits(QUESTIONS);
}

#[test]
#[ignore = "takes minutes"]
fn peak_memory_stays_near_the_limit_while_a_long_answer_is_written() {
    hold_to_memory_limits(LONG_ANSWERS);
}

/// The limits are fractions of what each question takes without one, so they are met in different
/// phases. The smallest must stop it.
fn hold_to_memory_limits(questions: &[&str]) {
    if !have("GNU time", cfg!(target_os = "linux") && installed("/usr/bin/time")) {
        return;
    }
    let folder = folder();
    let (_, baseline) = measured("pots 3 5 4", folder.path());
    let mut faults = Vec::new();
    for question in questions {
        let (ran, peak) = measured(question, folder.path());
        ran.exits(0);
        let needed = peak - baseline;
        for eighths in [1, 4, 6] {
            let limit = needed / 8 * eighths;
            let (ran, peak) = measured(&format!("{question} --max-memory {limit}"), folder.path());
            let grown = peak.saturating_sub(baseline);
            if grown > limit + limit / 8 + SLACK {
                let (grown, limit) = (grown / MIB, limit / MIB);
                faults.push(format!("{question}: grew by {grown} MiB under a limit of {limit}"));
            }
            if eighths == 1 || ran.code != Some(0) {
                ran.exits(3).says("raise --max-memory");
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_exporter_answers_within_a_limit_that_its_output_would_pass() {
    let folder = tempfile::tempdir().unwrap();
    let script = "puzzle hanoi graph 8 --pegs 4 --json --max-memory 35MiB | wc -c";
    let bytes: u64 = shell(script, folder.path()).exits(0).out.trim().parse().unwrap();
    assert!(bytes > 35 * MIB, "{bytes}");
}

#[test]
fn check_holds_its_answer_once() {
    if !have("GNU time", cfg!(target_os = "linux") && installed("/usr/bin/time")) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("answer.txt"), "\n".repeat(40 << 20) + "FILL(1)").unwrap();
    let (_, baseline) = measured("pots 3 5 4", folder.path());
    let (ran, peak) = measured("pots check 1 2 1 --answer answer.txt", folder.path());
    ran.exits(0);
    assert!(peak < baseline + 40 * MIB + SLACK, "{peak} bytes");
}

#[test]
fn every_verb_gives_up_at_the_limits_on_time_and_states() {
    let folder = folder();
    for question in QUESTIONS.iter().chain(LONG_ANSWERS) {
        for (flag, value) in [("--timeout", "1ms"), ("--max-states", "100")] {
            let ran = shell(&format!("puzzle {question} {flag} {value}"), folder.path());
            ran.exits(3).says(&format!("raise {flag}"));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_address_space_ends_in_giving_up() {
    let folder = tempfile::tempdir().unwrap();
    for question in [
        "pots 1000000000 999999999 500000000 --cost litres",
        "pots 1000000000 999999999 500000000 --cost litres --engine dijkstra",
        "tiles 0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 --heuristic misplaced --engine astar",
        "hanoi analyze 13 --pegs 4",
        "hanoi census 16 --pegs 4 --engine hashed",
    ] {
        let ran = shell(&format!("ulimit -v 300000; puzzle {question} --threads 2"), folder.path());
        ran.exits(3).says("memory limit");
    }
}

/// No thread can have a stack this large.
#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_start_are_done_without_unless_they_were_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let census = "RUST_MIN_STACK=1000000000000000 puzzle hanoi census 8 --pegs 4 --json";
    assert_eq!(shell(census, folder.path()).object()["states"], 65_536);
    shell(&format!("{census} --threads 2"), folder.path()).exits(2).says("threads");
}

#[test]
fn a_closed_form_streams_in_constant_memory() {
    if !have("GNU time", cfg!(target_os = "linux") && installed("/usr/bin/time")) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (_, baseline) = measured("pots 3 5 4", folder.path());
    for question in ["pots 1000000 999999 500000", "hanoi 19 --json --trace"] {
        let (ran, peak) = measured(&format!("{question} --max-memory 1MiB"), folder.path());
        ran.exits(0);
        assert!(peak < baseline + SLACK, "{question}: {peak} bytes");
    }
}

/// It is not among [`QUESTIONS`], since it answers in any memory that it is given.
#[test]
fn a_search_on_disk_answers_within_its_memory_and_gives_up_at_the_other_limits() {
    let folder = tempfile::tempdir().unwrap();
    let census = "tiles census 1,2,3,4/5,6,7,8/9,10,11,0 --depth 23";
    for (flag, value) in [("--timeout", "1ms"), ("--max-states", "100"), ("--max-depth", "5")] {
        for (index, question) in [census, "hanoi 12 --pegs 4"].iter().enumerate() {
            let script = format!("puzzle {question} --spill {index} {flag} {value}");
            shell(&script, folder.path()).exits(3).says(&format!("raise {flag}"));
        }
    }
    if have("GNU time", cfg!(target_os = "linux") && installed("/usr/bin/time")) {
        let (_, baseline) = measured("pots 3 5 4", folder.path());
        let (ran, _) = measured(&format!("{census} --max-memory 8MiB"), folder.path());
        ran.exits(3);
        let (ran, peak) = measured(&format!("{census} --max-memory 8MiB --spill 0"), folder.path());
        ran.exits(0);
        assert!(peak < baseline + 8 * MIB, "{peak} bytes");
    }
}
