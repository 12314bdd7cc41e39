//! `puzzle route` and the maze example, which read their instances from files.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::run::{ROOT, Ran, example, feed, installed, shell};
use crate::support::have;

/// As `f64`s, the way through B costs more than 0.3.
const ROADS: &str = "from,to,km\nA,B,0.1\nB,C,0.2\nA,C,0.35\nC,D,1\nA,B,7\n";

/// Runs a script beside `roads.csv`. `route` in it goes from A to C there.
fn beside_roads(script: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("roads.csv"), ROADS).unwrap();
    let route = r#"route() { puzzle route --file roads.csv --from A --to C "$@"; }"#;
    shell(&format!("{route}\n{script}"), folder.path())
}

#[test]
fn costs_are_exact_decimals_in_every_output() {
    for (script, shown) in [
        ("route", "2\nB\nC\ncost 0.3\n"),
        ("route --count", "1\ncost 0.3\n"),
        ("route --json", r#""cost":0.3,"#),
        ("route --all --json", r#""cost":0.3,"#),
        ("echo C | route check --answer -", "0.05 too many: cost 0.35, where cost 0.3 would do"),
        ("route graph", "solved in 2 at cost 0.3"),
        ("route graph", r#"label="0.35""#),
        ("route graph --json", r#""move":"D","cost":1,"#),
        ("route graph --json", r#""move":"B","cost":0.1,"#),
        ("route --max-states 1", "searched to cost 0."),
        (
            "echo A,C,12345678901234567.89 | puzzle route --from A --to C --json",
            r#""cost":12345678901234567.89,"#,
        ),
    ] {
        let ran = beside_roads(script);
        assert!(format!("{}{}", ran.out, ran.err).contains(shown), "{script}: {ran:?}");
    }
}

#[test]
fn starts_goals_and_direction_are_flags() {
    let moves =
        |flags: &str| feed(&format!("route --json {flags}"), ROADS).object()["moves"].clone();
    assert_eq!(moves("--from D --to A"), json!(["C", "B", "A"]));
    assert_eq!(moves("--from D --to A --directed"), json!(null));
    assert_eq!(moves("--from a --from B --to D --to C"), json!(["C"]));
    assert_eq!(feed("route analyze --json", ROADS).says("the start is A").object()["moves"], 8);
}

#[test]
fn an_estimate_that_is_too_high_is_named_and_changes_no_answer() {
    let ran = beside_roads("printf 'A,0\\nB,0.9\\n' > h.csv; route --estimates h.csv").exits(0);
    assert_eq!(ran.says("overestimates at `B` (0.9, where 0.2 remains)").out, "2\nB\nC\n");
}

#[test]
fn any_name_passes_from_solve_to_check() {
    let edges = "A,\"Paris, TX\",5\nA,\"Paris, TX\",2\n\"Paris, TX\",\"say \"\"<b>\"\"\",1\n\"say \"\"<b>\"\"\",\";C,\",1";
    for flags in ["", "--trace"] {
        let route = "puzzle route --file odd.csv --from A --to ';C,'";
        let script =
            format!("echo '{edges}' > odd.csv; {route} {flags} | {route} check --answer -");
        assert_eq!(beside_roads(&script).says("nothing beats cost 4").first_line(), "optimal");
    }
}

#[test]
fn a_wrong_command_is_told_what_is_right() {
    for (script, cause) in [
        ("puzzle route --file roads.csv --from A", "needs --from NAME and --to NAME"),
        ("route --to E", "no place is named `E`"),
        ("puzzle route roads.csv --from A --to C", "with --file or on stdin"),
        ("route --batch", "no --batch"),
        ("puzzle route check --from A --to C --answer -", "stdin holds the answer"),
        ("echo D,E,far >> roads.csv; route", "line 7: `far` is not a number"),
        ("printf 'A,0\\nB,-1' > h.csv; route --estimates h.csv", "h.csv: line 2: `-1` is negative"),
    ] {
        beside_roads(script).refuses(cause);
    }
}

#[test]
fn reading_an_endless_list_stops_at_the_limits() {
    let route = |limit| format!("puzzle route --from A --to B {limit} < <(yes A,B,1)");
    beside_roads(&route("--timeout 100ms")).exits(3).says("raise --timeout");
    if have("GNU time", installed("/usr/bin/time")) {
        let ran = beside_roads(&format!("/usr/bin/time -qf %M {}", route("--max-memory 20MiB")));
        let ran = ran.exits(3).says("raise --max-memory");
        let kibibytes: u64 = ran.err.lines().last().unwrap().parse().unwrap();
        assert!(kibibytes < 40 << 10, "{ran:?}");
    }
}

#[test]
fn the_maze_example_walks_round_walls() {
    assert_eq!(example("maze", "", "S#E\r\n...\r\n").exits(0).out, "4\ndown\nright\nright\nup\n");
    assert_eq!(example("maze", "", "S#E").first_line(), "impossible");
    assert_eq!(example("maze", "", "  S\n ##\nE##\n").first_line(), "4");
    assert_eq!(example("maze", "", "my first maze\nS#E").says("title").first_line(), "impossible");
    example("maze", "", "S.G").refuses("not 'G'");
    example("maze", "", "S.S\n..E").refuses("needs one S, and this has 2");
}

#[test]
fn a_trace_passes_check_where_one_name_begins_another() {
    let edges = "Mill,Mill Road\nMill Road,Road\nRoad,Road Mill\nRoad,Road Road\nRoad Mill,MILL";
    let route = "puzzle route --file mills.csv --from Mill --to MILL";
    for edit in ["cat", "tail -n +2", "tr '\\n' '\\r'"] {
        let script = format!(
            "echo '{edges}' > mills.csv; {route} --trace | {edit} | {route} check --answer -"
        );
        assert_eq!(beside_roads(&script).says("nothing beats 4 moves").first_line(), "optimal");
    }
}

#[test]
fn no_name_is_printed_as_a_formula_and_each_is_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let edges = "@a,+b\n+b,-1\n-1,=A1\n-1,'=A1\n=A1,-c()\n'=A1,x\nx,-c()";
    fs::write(folder.path().join("edges"), edges).unwrap();
    let route = |words: &str| {
        let route = r#"route() { puzzle route --file edges --from @a --to='-c()' "$@"; }"#;
        shell(&format!("{route}\nroute {words}"), folder.path()).exits(0).out
    };
    assert_eq!(route(""), "4\n'+b\n-1\n'=A1\n'-c()\n");
    for verb in [
        "--trace",
        "--all",
        "--move 1",
        "census --list",
        "distances",
        "analyze --list goals",
        "steps --strategy bfs",
        "generate --length 1 --number 2",
    ] {
        let out = route(verb);
        let is_formula = |cell: &str| cell.starts_with(['=', '+', '@']) || cell.starts_with("-c");
        assert!(out.contains('\'') && !out.split(['\t', '\n']).any(is_formula), "{verb}: {out}");
    }
    for flags in ["", "--trace", "--json"] {
        assert_eq!(route(&format!("{flags} | route check --answer -")), "optimal\n");
    }
    for (start, length) in [("'=A1", "1\n"), ("=A1", "1\n"), ("''=A1", "2\n")] {
        assert_eq!(route(&format!("--length --start-at \"{start}\"")), length);
    }
}

#[test]
fn a_start_in_other_spacing_must_fit_one_state() {
    let route = |start: &str| {
        let edges = "S,A B\nA B,A  B\nA  B,T";
        beside_roads(&format!("echo '{edges}' | puzzle route --from S --to T --start-at '{start}'"))
    };
    assert_eq!(route("A  B").first_line(), "1");
    assert_eq!(route(" S ").first_line(), "3");
    route("A   B").exits(2).says("could be `A B` or `A  B`");
}

#[test]
fn the_depth_limit_is_for_the_solution_and_not_for_setting_up() {
    let script = "echo B,9 > h.csv; printf 'A,B\\nB,C\\nC,D\\nD,E' | puzzle route --from A --to B --estimates h.csv --max-depth 1";
    assert_eq!(beside_roads(script).exits(0).out, "1\nB\n");
    let unit_costs = script.replace("A,B\\nB,C\\nC,D\\nD,E", "A,B,1\\nB,C,1\\nC,D,1");
    assert_ne!(unit_costs, script);
    assert_eq!(beside_roads(&unit_costs).exits(0).out, "1\nB\n");
    let nearest = "pots --pots 6,10 --target 7 --nearest --max-depth 1";
    assert_eq!(feed(nearest, "").exits(0).out, "1\nFILL(1)\n");
}

#[test]
fn an_answer_may_list_its_legs() {
    for (answer, grade) in [
        ("A to B, 0.1 km\nB to C, 0.2 km", "optimal\n"),
        ("1. From a to b (0.10)\n2. B -> C", "optimal\n"),
        ("A - C: 0.35km", "suboptimal\n"),
        ("A to B, 7 km\nB to C, 0.2 km", "illegal\n"),
        ("A to B\nD to C", "illegal\n"),
    ] {
        let ran = beside_roads(&format!("echo '{answer}' | route check --answer -"));
        assert_eq!(ran.out, grade, "{answer:?}: {ran:?}");
    }
}

#[test]
fn positions_place_the_picture() {
    let places = "printf 'A,0,0\\nB,1,1\\nC,2,0\\nD,2,-1' > at.csv";
    let ran = beside_roads(&format!("{places}; route graph --positions at.csv --layout puzzle"));
    let dot = ran.exits(0).out;
    let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| {
        let line = dot.lines().find(|line| line.contains(&format!("tooltip=\"{name}\\ndepth")));
        let point = line.unwrap().split("pos=\"").nth(1).unwrap().split(['"', ',']).take(2);
        point.map(|number| number.parse().unwrap()).collect::<Vec<f64>>()
    });
    assert!(a[0] < b[0] && b[0] < c[0] && c[0] == d[0], "{dot}");
    assert!(d[1] < c[1] && c[1] == a[1] && a[1] < b[1], "{dot}");
    beside_roads("echo A,0,0 > at.csv; route graph --positions at.csv")
        .refuses("at.csv: it leaves out `B` and 2 other places");
}

/// For each file in `expected.tsv`: further flags, the first line of stdout, and what stderr says.
/// With no first line, the file is refused.
const WANTED: [(&str, &str, &str, &[&str]); 29] = [
    ("first-edge-like-header.txt", "", "3", &["cost 6"]),
    ("nms-header.txt", "", "2", &["cost 60", "line 1 counts the places and the edges"]),
    ("says-directed.txt", "", "2", &["one way only, as line 1 says"]),
    ("type-directed.csv", "", "2", &["cost 2", "the column `type`"]),
    ("oneway.csv", "", "2", &["cost 20", "the column `oneway`"]),
    ("cost-centre.csv", "", "2", &["cost 3"]),
    ("two-costs.csv", "", "", &["3 `Distance_KM`, 4 `Total_Weight_Min`", "--columns"]),
    ("two-costs.csv", "--columns from,to,Total_Weight_Min", "1", &["cost 4"]),
    ("lone-column.csv", "", "", &["`year`", "--columns"]),
    ("lone-column.csv", "--columns from,to", "2", &[]),
    ("dotted-thousands.csv", "", "", &["`1.200` could be thousands"]),
    ("hash-name.csv", "", "2", &["cost 2"]),
    ("multiline.adjlist", "", "", &["adjacency lists"]),
    ("pairs.txt", "", "", &["adjacency lists"]),
    ("matrix.csv", "", "", &["matrices"]),
    ("maze.txt", "", "", &["`puzzle grid`"]),
    ("end-line.txt", "", "2", &["cost 7", "END OF INPUT"]),
    ("plain.txt", "", "2", &["cost 7", "END OF INPUT"]),
    ("query-line.txt", "", "2", &["cost 7", "line 4 is no edge"]),
    ("numbered-header.csv", "", "", &["3 `line`, 4 `time`", "--columns"]),
    ("numbered-header.csv", "--columns stop1,stop2,time", "2", &["cost 7"]),
    ("spaces-in-names.csv", "", "", &["3 `node1`, 4 `node2`", "--columns"]),
    ("spaces-in-names.csv", "--columns node1,node2", "3", &[]),
    ("comma-in-names.txt", "", "2", &["cost 7"]),
    ("quoted-line-break.csv", "", "2", &["cost 7"]),
    ("tight-dict.edgelist", "", "2", &["cost 7"]),
    ("two-attributes.edgelist", "", "2", &["cost 7"]),
    ("closed-edge.txt", "", "2", &["cost 7"]),
    ("free-edge.txt", "", "", &["cycle", "Pond and Barn"]),
];

#[test]
fn graphs_in_the_shapes_that_people_have_give_what_they_must() {
    let folder = Path::new(ROOT).join("../shared/inputs/graphs");
    if !have("../shared/inputs/graphs", folder.exists()) {
        return;
    }
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows = table.lines().filter(|line| !line.starts_with('#')).skip(1);
    for row in rows.map(|line| line.split('\t').collect::<Vec<_>>()) {
        let route =
            |flags| shell(&format!("puzzle route {} --file {} {flags}", row[1], row[0]), &folder);
        if row[1].starts_with("check") {
            assert_eq!(route("").first_line(), row[2]);
            continue;
        }
        let wanted: Vec<_> = WANTED.iter().filter(|wanted| wanted.0 == row[0]).collect();
        assert!(!wanted.is_empty(), "nothing is wanted of {}", row[0]);
        for &(file, flags, length, words) in wanted {
            let ran = route(flags).exits(if length.is_empty() { 2 } else { 0 });
            assert_eq!(ran.out.lines().next().unwrap_or(""), length, "{file}: {ran:?}");
            assert_eq!(ran.err.is_empty(), words.is_empty(), "{file}: {ran:?}");
            let is_said = |words: &&str| match words.starts_with("cost") {
                true => ran.err.lines().any(|line| line == *words),
                false => ran.err.contains(words),
            };
            assert!(words.iter().all(is_said), "{file}: {ran:?}");
        }
    }
}
