//! What the first release (commit 21ec271) promised, as data. Add to the product freely, but never
//! change a row here.

use std::fs;

use serde_json::{Value, json};

use crate::run::{feed, run, shell};

const VERBS: &str = "solve check census analyze graph explore";

/// Each flag, with a value if it takes one, after a command in which it works.
const FLAGS: &[(&str, &[&str])] = &[
    ("pots solve 2 3 1", &["--json", "--trace", "--count", "--all"]),
    ("pots 2 3 1", &["-q", "--quiet", "-v", "--verbose", "-h", "--help"]),
    ("pots 2 3 1", &["--threads 2", "--timeout 60", "--timeout 1m", "--max-depth 9"]),
    ("pots 2 3 1", &["--max-states 99", "--max-memory 2GiB", "--max-memory 900MB"]),
    ("pots --file in", &["--batch", "census --batch"]),
    ("pots check 2 3 1", &["--answer answer", "--answer - < answer"]),
    ("pots census 2 3 1", &["--list", "--depth 1"]),
    ("pots graph 2 3 1", &["-o g.dot", "-o g.gv", "--output g.json", "--plain", "--depth 1"]),
    ("pots graph 2 3 1 --edges", &["all", "forward"]),
    ("pots graph 2 3 1 --layout", &["levels", "puzzle", "force"]),
    ("pots explore 2 3 1", &["-o g.html", "-o g.html --depth 1"]),
    ("hanoi 2 --engine", &["auto", "bfs", "hashed", "packed", "bidirectional", "dijkstra"]),
    ("tiles 1 2 0 3 --engine", &["astar", "idastar"]),
    ("pots --pots 2,3", &["--target 1", "--goal 2,_", "--total 5"]),
    ("pots 2 3 1", &["--start 2,0", "--together", "--no-tap", "--no-drain", "--forbid 0,3"]),
    ("pots 2 3 1", &["--cost moves", "--cost litres", "--nearest"]),
    ("tiles 1 2 0 3", &["--size 2x2", "--goal blank-last", "--goal blank-first", "--goal 1,2/3,0"]),
    ("hanoi 2", &["--pegs 4", "--start 1,2", "--goal 2,2"]),
    ("rush AA./.../... --metric", &["piece", "slide", "step"]),
    ("klotski A./..", &["--metric piece", "--metric slide", "--metric step", "--goal 2,2"]),
    ("completions", &["bash", "elvish", "fish", "powershell", "zsh"]),
    ("", &["-h", "--help", "-V", "--version"]),
];

/// A command, its stdin, its exit code and its stdout.
const OUTPUT: &[(&str, &str, i32, &str)] = &[
    ("pots 2 3 1", "", 0, "2\nFILL(2)\nPOUR(2,1)\n"),
    ("pots --trace", "2 3 1", 0, "2\n(0,0)\nFILL(2)\t(0,3)\nPOUR(2,1)\t(2,1)\n"),
    ("pots 1 1 1 --all", "", 0, "1\nFILL(1)\n\n1\nFILL(2)\n"),
    ("pots 1 1 1 --count", "", 0, "2\n"),
    ("pots 2 4 1", "", 0, "impossible\n"),
    ("pots 2 4 1 --count", "", 0, "0\n"),
    ("pots census 1 1 1", "", 0, "0\t1\n1\t2\n2\t1\n"),
    ("pots census 1 1 1 --list --depth 1", "", 0, "0\t(0,0)\n1\t(1,0)\n1\t(0,1)\n"),
    ("pots check 1 2 1 --answer -", "FILL(1)", 0, "optimal\n"),
    ("pots check 1 2 1 --answer -", "FILL(2) FILL(1)", 1, "suboptimal\n"),
    ("pots check 1 2 1 --answer -", "FILL(2)", 1, "incomplete\n"),
    ("pots check 1 2 1 --answer -", "DROP(1)", 1, "illegal\n"),
    ("pots 3 5", "", 2, ""),
    ("pots 3 5 4 --no-such-flag", "", 2, ""),
    ("pots --file no/such/file", "", 2, ""),
    ("pots 3 5 4 --max-depth 5", "", 3, ""),
    ("pots --batch --max-depth 5", "3 5 4\n1 2 1", 3, "gave_up\n1\nFILL(1)\n"),
    ("pots --batch --max-depth 5", "3 5 4\n3 5\n2 4 1", 2, "gave_up\nerror\nimpossible\n"),
];

#[test]
fn every_released_verb_and_flag_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), "2 3 1\n").unwrap();
    fs::write(folder.path().join("answer"), "FILL(2) POUR(2,1)\n").unwrap();
    for (command, flags) in FLAGS {
        for flag in *flags {
            let ran = shell(&format!("puzzle {command} {flag}"), folder.path());
            assert_eq!(ran.code, Some(0), "{command} {flag}: {ran:?}");
        }
    }
    for name in ["pots", "tiles", "hanoi", "rush", "klotski"] {
        let help = run(&format!("{name} --help")).exits(0).out;
        for verb in VERBS.split(' ') {
            assert!(help.contains(&format!("\n  {verb} ")), "{name} has no {verb}");
        }
    }
}

#[test]
fn released_stdout_and_exit_codes_are_unchanged() {
    for &(command, stdin, code, out) in OUTPUT {
        assert_eq!(feed(command, stdin).exits(code).out, out, "{command}");
    }
}

/// Whether `actual` has every field of `released`. The strings "text" and "number" stand for any
/// value of that type, where the value itself may change.
fn keeps(actual: &Value, released: &Value) -> bool {
    match (actual, released) {
        (Value::Object(actual), Value::Object(released)) => released
            .iter()
            .all(|(name, value)| actual.get(name).is_some_and(|field| keeps(field, value))),
        (Value::Array(actual), Value::Array(released)) => {
            actual.len() == released.len() && actual.iter().zip(released).all(|(a, r)| keeps(a, r))
        }
        _ if released == "text" => actual.is_string(),
        _ if released == "number" => actual.is_u64(),
        _ => actual == released,
    }
}

#[test]
fn released_json_fields_keep_their_names_and_values() {
    let unsolved = |status| json!({"status": status, "length": null, "cost": null, "moves": null, "reason": "text"});
    let links = json!([{"source": 0, "target": 1, "move": "FILL(1)", "cost": 1, "weight": 1},
        {"source": 1, "target": 0, "move": "DROP(1)", "cost": 1, "weight": 1}]);
    for (command, stdin, released) in [
        (
            "pots 2 3 1 --trace --count",
            "",
            json!({"status": "solved", "length": 2, "cost": 2, "moves": ["FILL(2)", "POUR(2,1)"],
                "path": ["(0,0)", "(0,3)", "(2,1)"], "count": "1", "reason": null,
                "engine": "text", "visited": "number"}),
        ),
        ("pots 3 5 4 --cost litres", "", json!({"cost": 19})),
        ("pots --batch", "\n1 2 1", json!({"line": 2, "status": "solved"})),
        ("pots 2 4 1", "", unsolved("impossible")),
        ("pots 3 5 4 --max-depth 5", "", unsolved("gave_up")),
        ("pots 3 5", "", unsolved("error")),
        ("pots check 1 2 1 --answer -", "FILL(1)", json!({"status": "optimal", "reason": "text"})),
        (
            "pots census 1 1 1",
            "",
            json!({"status": "complete", "states": 4, "depth": 2, "by_depth": [1, 2, 1], "reason": null}),
        ),
        ("pots census 1 1 1 --max-depth 1", "", json!({"status": "gave_up", "by_depth": [1, 2]})),
        ("pots census 1 1 1 --list", "", json!({"state": "(0,0)", "depth": 0})),
        (
            "pots analyze --pots 1,1 --goal 1,0 --no-drain",
            "",
            json!({"states": 4, "moves": 6, "goals": 1, "dead_ends": 1, "components": 3,
                "hardest": {"length": 1, "count": 2, "example": "(0,0)"}}),
        ),
        (
            "pots graph --pots 1 --target 1",
            "",
            json!({"directed": true, "multigraph": true, "graph": {"name": "text", "complete": true},
                "nodes": [{"id": 0, "state": "(0)", "depth": 0, "start": true, "goal": false},
                    {"id": 1, "state": "(1)", "depth": 1, "start": false, "goal": true}],
                "links": links, "edges": links}),
        ),
    ] {
        let actual = &feed(&format!("{command} --json"), stdin).objects()[0];
        assert!(keeps(actual, &released), "{command}:\n{actual}\ndoes not keep\n{released}");
    }
}
