//! Hands the exported graphs to the tools that they are for: Graphviz and NetworkX.

mod support;

use std::collections::BTreeSet;
use std::fs;

use assert_cmd::Command;
use puzzle_search::export::{DotOptions, Format, Layout, SearchTree, StateGraph};
use puzzle_search::{Point, Puzzle, Search, Strategy};
use serde_json::Value;
use support::{have, puzzle};

fn have_graphviz() -> bool {
    have("Graphviz", Command::new("dot").arg("-V").ok().is_ok())
}

/// The output and the notes of `puzzle`, given words that are split by spaces.
fn run(words: &str) -> (String, String) {
    let output = puzzle(words.split(' ')).unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// What Graphviz makes of a graph, which it must read without a warning.
fn drawn(dot: &str) -> Value {
    let assert = Command::new("dot").arg("-Tjson").write_stdin(dot).assert().success().stderr("");
    serde_json::from_slice(&assert.get_output().stdout).unwrap()
}

/// The states of a drawing, without the depth labels.
fn states(drawing: &Value) -> Vec<&Value> {
    let objects = drawing["objects"].as_array().unwrap().iter();
    objects.filter(|object| object["shape"] != "plain").collect()
}

fn lines(drawing: &Value) -> &[Value] {
    drawing["edges"].as_array().unwrap()
}

/// The text that Graphviz draws on a state, a line or the whole graph.
fn text_of(object: &Value) -> String {
    let steps = object["_ldraw_"].as_array().into_iter().flatten();
    steps.filter_map(|step| step["text"].as_str()).collect::<Vec<_>>().join("\n")
}

fn position(drawing: &Value, label: &str) -> (f64, f64) {
    let state = states(drawing).into_iter().find(|state| text_of(state) == label).unwrap();
    let (x, y) = state["pos"].as_str().unwrap().split_once(',').unwrap();
    (x.parse().unwrap(), y.parse().unwrap())
}

fn distance(drawing: &Value, a: &str, b: &str) -> f64 {
    let (a, b) = (position(drawing, a), position(drawing, b));
    (a.0 - b.0).hypot(a.1 - b.1)
}

#[test]
fn every_form_of_the_classic_pots_has_its_states_and_moves_and_the_solution() {
    if !have_graphviz() {
        return;
    }
    let solution = run("pots 3 5 4").0;
    for (flags, moves) in
        [("", 58), (" --edges forward", 16), (" --layout puzzle", 58), (" --layout force", 58)]
    {
        let (dot, notes) = run(&format!("pots graph 3 5 4{flags}"));
        let drawing = drawn(&dot);
        assert_eq!((states(&drawing).len(), lines(&drawing).len(), &*notes), (16, moves, ""));
        assert!(text_of(&drawing).contains("58 moves"), "{flags}");

        let bold = lines(&drawing).iter().filter(|line| line["penwidth"].is_string());
        let mut marked: Vec<_> = bold.map(|line| line["tooltip"].as_str().unwrap()).collect();
        let mut wanted: Vec<_> = solution.lines().skip(1).collect();
        marked.sort_unstable();
        wanted.sort_unstable();
        assert_eq!(marked, wanted, "{flags}");
    }
    let plain = drawn(&run("pots graph 3 5 4 --plain").0);
    assert_eq!(lines(&plain).iter().filter(|line| !text_of(line).is_empty()).count(), 58);
}

#[test]
fn a_puzzles_own_layout_has_its_equilateral_triangles() {
    if !have_graphviz() {
        return;
    }
    let split = "--pots 8,5,3 --start 8,0,0 --goal 4,4,0 --no-tap --no-drain";
    for (instance, [a, b, c]) in [
        ("pots graph 3 5 4".to_owned(), ["(0,0)", "(0,3)", "(3,0)"]),
        (format!("pots graph {split}"), ["(8,0,0)", "(5,3,0)", "(5,0,3)"]),
        ("hanoi graph 3".to_owned(), ["1,1,1", "2,2,2", "3,3,3"]),
    ] {
        let drawing = drawn(&run(&format!("{instance} --layout puzzle")).0);
        let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| distance(&drawing, from, to));
        assert!(
            sides.iter().all(|side| *side > 100.0 && (side - sides[0]).abs() < 1.0),
            "{sides:?}"
        );
    }
}

#[test]
fn a_move_and_its_reverse_are_one_line_where_every_move_can_be_undone() {
    if have_graphviz() {
        let drawing = drawn(&run("hanoi graph 3").0);
        assert_eq!(lines(&drawing).len(), 78 / 2);
        assert!(lines(&drawing).iter().all(|line| line["tooltip"].to_string().contains("back: ")));
    }
}

#[test]
fn a_large_graph_has_tooltips_in_place_of_labels_and_a_note() {
    if !have_graphviz() {
        return;
    }
    for (instance, count, labelled) in
        [("pots graph 97 100 50", 394, 394), ("hanoi graph 6", 729, 0)]
    {
        let (dot, notes) = run(instance);
        let drawing = drawn(&dot);
        let states = states(&drawing);
        assert_eq!(states.iter().filter(|state| state["tooltip"].is_string()).count(), count);
        assert_eq!(states.iter().filter(|state| !text_of(state).is_empty()).count(), labelled);
        assert!(lines(&drawing).iter().all(|line| text_of(line).is_empty()));
        assert!(notes.contains("--depth") && notes.contains("explore"), "{notes}");
    }
}

#[test]
fn the_extension_picks_the_kind_of_file() {
    if !have_graphviz() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let kinds: [(_, &[u8]); 5] = [
        ("dot", b"digraph"),
        ("json", b"{"),
        ("svg", b"<?xml"),
        ("png", b"\x89PNG"),
        ("pdf", b"%PDF"),
    ];
    for (extension, opening) in kinds {
        let file = folder.path().join("pots").with_extension(extension);
        puzzle(["pots", "graph", "3", "5", "4", "-o"]).arg(&file).assert().success();
        assert!(fs::read(file).unwrap().starts_with(opening), "{extension}");
    }
}

#[test]
fn without_graphviz_the_message_says_how_to_install_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = puzzle(["pots", "graph", "3", "5", "4", "-o", "pots.svg"]);
    let assert = command.current_dir(&folder).env("PATH", folder.path()).assert().code(2);
    assert!(String::from_utf8_lossy(&assert.get_output().stderr).contains("apt install graphviz"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

/// Draws over an existing picture with a shell script in place of Graphviz. That must fail and
/// leave the picture as it was. Returns the exit code and the message.
#[cfg(unix)]
fn failure_with_graphviz(script: &str, flags: &[&str]) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("script"), format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n"))
        .unwrap();
    // Copied by another process: a file that this one has had open for writing may be busy.
    Command::new("install").args(["script", "dot"]).current_dir(&folder).assert().success();
    fs::write(folder.path().join("pots.svg"), "old").unwrap();
    let mut command = puzzle(["pots", "graph", "3", "5", "4", "-o", "pots.svg"]);
    let output =
        command.args(flags).current_dir(&folder).env("PATH", folder.path()).output().unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("pots.svg")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[cfg(unix)]
#[test]
fn without_the_neato_plugin_the_message_names_its_package() {
    let script = r#"echo 'Error: Layout type: "nop2" not recognized. Use one of: dot' >&2; exit 1"#;
    let (code, message) = failure_with_graphviz(script, &[]);
    assert!(code == Some(2) && message.contains("libgvplugin-neato-layout8"), "{message}");
}

#[cfg(unix)]
#[test]
fn graphviz_that_fails_midway_is_quoted() {
    let (code, message) = failure_with_graphviz("echo '<svg'; echo no room >&2; exit 1", &[]);
    assert!(code == Some(2) && message.contains("Graphviz failed: no room"), "{message}");
}

#[cfg(unix)]
#[test]
fn the_timeout_stops_graphviz() {
    let (code, message) = failure_with_graphviz("exec sleep 600", &["--timeout", "500ms"]);
    assert!(code == Some(3) && message.contains("--timeout"), "{message}");
}

#[test]
fn no_goal_makes_no_dead_ends_and_a_goal_out_of_reach_makes_every_state_one() {
    for (instance, dead_ends) in [("--pots 28,29", 0), ("2 4 1", 6)] {
        let (report, notes) = run(&format!("pots analyze {instance}"));
        assert!(report.contains(&format!("goals       0\ndead ends   {dead_ends}\n")), "{report}");
        assert_eq!(notes.contains("has no goal"), dead_ends == 0, "{notes}");
        let json = run(&format!("pots analyze {instance} --json")).0;
        assert!(json.contains(&format!(r#""dead_ends":{dead_ends},"#)), "{json}");
    }
}

/// What a Python script prints, with NetworkX's reading of the JSON in `g`; `None` without NetworkX.
fn networkx(json: Vec<u8>, script: &str) -> Option<String> {
    let has_networkx =
        |python: &&str| Command::new(python).args(["-c", "import networkx"]).ok().is_ok();
    let python = ["python3", "/usr/bin/python3"].into_iter().find(has_networkx);
    have("NetworkX", python.is_some());
    let load = "import json, sys, networkx as nx; g = nx.node_link_graph(json.load(sys.stdin))";
    let mut command = Command::new(python?);
    let output = command.args(["-c", &format!("{load}\n{script}")]).write_stdin(json).unwrap();
    Some(String::from_utf8(output.stdout).unwrap())
}

#[test]
fn networkx_loads_the_json_as_it_is() {
    const SCRIPT: &str = r#"
goals = [node for node, goal in g.nodes(data="goal") if goal]
print(type(g).__name__, len(g), g.size(), min(nx.shortest_path_length(g, 0, goal) for goal in goals))
print(g.nodes[1]["state"], g[0][1][0]["move"])
"#;
    let json = run("pots graph 3 5 4 --json").0;
    let Some(printed) = networkx(json.into(), SCRIPT) else { return };
    assert_eq!(printed, "MultiDiGraph 16 58 6\n(3,0) FILL(1)\n");
}

#[test]
fn networkx_finds_the_cheapest_route_in_the_json_and_not_the_one_of_fewest_moves() {
    const SCRIPT: &str = r#"
[goal] = [node for node, goal in g.nodes(data="goal") if goal]
cost, path = nx.single_source_dijkstra(g, 0, goal)
print(cost, *(g.nodes[node]["state"] for node in path))
"#;
    let mut command = puzzle("route graph --from Home --to Town --json".split(' '));
    let json = command.write_stdin("Home,Town,4\nHome,Mill,1.25\nMill,Town,2.5\n").unwrap().stdout;
    let Some(printed) = networkx(json, SCRIPT) else { return };
    assert_eq!(printed, "3.75 Home Mill Town\n");
}

/// A chain whose states and moves have these labels.
struct Labelled(Vec<String>);

impl Puzzle for Labelled {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn moves(&self, &n: &usize, emit: &mut impl FnMut(usize, usize)) {
        if n < self.0.len() {
            emit(n, n + 1);
        }
    }
    fn is_goal(&self, &n: &usize) -> bool {
        n == self.0.len()
    }
    fn state_label(&self, &n: &usize) -> String {
        self.0[n % self.0.len()].clone()
    }
    fn move_label(&self, &n: &usize) -> String {
        self.0[n].clone()
    }
}

const AWKWARD: [&str; 9] = [
    r#"say "hi""#,
    r"back\slash\",
    r#"\" ] x -> y [label=""#,
    "fish & chips &lt; &#65; &amp;",
    "two\nlin",
    r"\N \G \E \T \H \L \l \r \n",
    "<b>{a|b}</b>",
    "水 é 🙂",
    "// #",
];

#[test]
fn labels_come_out_of_graphviz_as_they_went_in() {
    if !have_graphviz() {
        return;
    }
    let chain = Labelled(AWKWARD.map(String::from).into());
    let wanted = BTreeSet::from_iter(chain.0.clone());
    let graph = StateGraph::new(&Search::new(&chain)).unwrap().titled(AWKWARD.concat());
    let options = DotOptions::default;
    for options in [options(), options().layout(Layout::Force), options().plain()] {
        let drawing = drawn(&graph.dot(&options).unwrap());
        assert_eq!(BTreeSet::from_iter(states(&drawing).into_iter().map(text_of)), wanted);
        assert_eq!(BTreeSet::from_iter(lines(&drawing).iter().map(text_of)), wanted);
    }
    let drawing = drawn(&graph.dot(&options()).unwrap());
    assert!(text_of(&drawing).starts_with(&AWKWARD.concat()));
}

#[test]
fn a_label_of_several_lines_is_a_block_in_a_fixed_width_font_in_graphs_and_trees() {
    if !have_graphviz() {
        return;
    }
    // It is longer than a label of one line may be, and its lines begin and end with spaces.
    let board = " i  W\n#\n".to_owned() + &"######\n".repeat(20);
    let wanted = " i  W \n#     ".to_owned() + &"\n######".repeat(20);
    let chain = Labelled(vec![board, "one line".to_owned()]);
    let search = Search::new(&chain);
    let graph = StateGraph::new(&search).unwrap().dot(&DotOptions::default()).unwrap();
    let mut tree = Vec::new();
    SearchTree::new(&search, Strategy::BreadthFirst).unwrap().write_dot(&mut tree).unwrap();
    for dot in [graph, String::from_utf8(tree).unwrap()] {
        let drawing = drawn(&dot);
        let [block, line, _] = states(&drawing)[..] else { panic!("{dot}") };
        assert_eq!([&block["fontname"], &line["fontname"]], ["Courier", "Helvetica"]);
        assert!(text_of(block).contains(&wanted.replace(' ', "\u{a0}")), "{dot}");
    }
}

/// A line of four places, this far apart.
struct Spaced(f64);

impl Puzzle for Spaced {
    type State = u8;
    type Move = ();

    fn start(&self) -> u8 {
        0
    }
    fn moves(&self, &n: &u8, emit: &mut impl FnMut((), u8)) {
        emit((), (n + 1).min(3));
    }
    fn is_goal(&self, &n: &u8) -> bool {
        n == 3
    }
    fn position(&self, &n: &u8) -> Option<Point> {
        Some(Point { x: 45.0 + f64::from(n) * self.0, y: 21.0 })
    }
}

#[test]
fn positions_give_the_same_picture_in_any_unit() {
    let options = DotOptions::default().layout(Layout::Puzzle);
    let dot = |unit| StateGraph::new(&Search::new(&Spaced(unit))).unwrap().dot(&options).unwrap();
    assert_eq!(dot(1.0 / 1024.0), dot(1.0));
    assert_eq!(dot(1024.0), dot(1.0));
}

/// The tooltips of an SVG picture, as a browser shows them.
fn tooltips(svg: &str) -> Vec<String> {
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#10;", "\n"),
        ("&#45;", "-"),
        ("&amp;", "&"),
    ];
    let values = svg.split("xlink:title=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    values
        .map(|value| {
            entities.iter().fold(value.to_owned(), |text, (from, to)| text.replace(from, to))
        })
        .collect()
}

#[test]
fn a_label_of_any_length_is_whole_in_its_tooltip_and_in_a_plain_graph() {
    if !have_graphviz() {
        return;
    }
    let long = "\\\"&水\n".repeat(4_000) + "end";
    let chain = Labelled(AWKWARD.map(String::from).into_iter().chain([long.clone()]).collect());
    let graph = StateGraph::new(&Search::new(&chain)).unwrap();
    let mut svg = Vec::new();
    graph.drawing(&DotOptions::default()).unwrap().render(Format::Svg, &mut svg).unwrap();
    let tooltips = tooltips(&String::from_utf8(svg).unwrap());
    for label in &chain.0 {
        assert!(tooltips.contains(label), "{label:.80}");
    }
    let plain = drawn(&graph.dot(&DotOptions::default().plain()).unwrap());
    assert!(states(&plain).into_iter().any(|state| text_of(state) == long));
}
