//! Plays explorer pages in headless Chromium and Firefox, through the scripts in `tests/browser`.

mod support;

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use puzzle_search::blocks::Blocks;
use puzzle_search::export::{ExplorerOptions, StateGraph};
use puzzle_search::pots::Pots;
use puzzle_search::tiles::{Board, Tiles};
use puzzle_search::{Puzzle, Search, Strategy};
use serde_json::{Value, json};
use support::{have, puzzle};

const KLOTSKI: &str = "BAAC/BAAC/DEEF/DGHF/I..J";
const TITLE: &str = "</title><b>&amp;";

const CHROMIUM: &[&str] = &["chromium", "chromium-browser"];
const FIREFOX: &[&str] = &["firefox-esr", "firefox"];
const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser");

/// The path of a browser that the scripts can drive.
struct Browser(PathBuf);

impl Browser {
    fn find(names: &[&str]) -> Option<Self> {
        let path = env::var_os("PATH").unwrap_or_default();
        let program = env::split_paths(&path)
            .flat_map(|folder| names.iter().map(move |name| folder.join(name)))
            .find(|program| program.is_file());
        let installed = Path::new(SCRIPTS).join("node_modules/puppeteer-core").is_dir();
        let ready = have(names[0], program.is_some())
            && have("puppeteer-core (npm ci --prefix tests/browser)", installed);
        program.filter(|_| ready).map(Self)
    }

    /// Runs Node with these arguments, and returns what it prints.
    fn node(&self, arguments: &[&str]) -> String {
        let mut node = Command::new("node");
        node.current_dir(SCRIPTS).args(arguments);
        node.env("BROWSER", &self.0).env("PUZZLE", puzzle([""; 0]).get_program());
        let output = node.output().unwrap();
        let [out, err] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        assert!(output.status.success(), "{out}{err}");
        out.into_owned()
    }

    /// Plays the moves on the page and by the rules, and compares each snapshot with the real state.
    /// `ways` is `clicks`, `keys` or both, with a comma between.
    /// Returns what the page says remains, at each step.
    fn replay<P: Puzzle>(&self, rules: &P, page: &str, ways: &str, moves: &[String]) -> Vec<Value> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("page.html");
        fs::write(&file, page).unwrap();
        let mut arguments = vec!["replay.js", file.to_str().unwrap(), ways];
        arguments.extend(moves.iter().map(String::as_str));
        let snapshots: Value = serde_json::from_str(&self.node(&arguments)).unwrap();
        assert!(!snapshots[0]["summary"].as_str().unwrap().contains("stands in"));
        let mut state = rules.start();
        let mut remaining = Vec::new();
        for n in 0..=moves.len() {
            let snapshot = &snapshots[n];
            let boxes = rules.picture(&state).into_iter().flat_map(|picture| picture.boxes);
            let boxes: Value =
                boxes.map(|b| json!([b.x, b.y, b.width, b.height, b.label])).collect();
            assert_eq!(snapshot["title"], TITLE);
            assert_eq!(snapshot["state"], rules.state_label(&state), "after {n} moves");
            assert_eq!(snapshot["boxes"], boxes, "after {n} moves");

            let open = rules.successors(&state);
            let shown = snapshot["moves"].as_array().unwrap();
            assert_eq!(shown.len(), open.len(), "after {n} moves");
            for (step, next) in open {
                let label = rules.move_label(&step);
                assert!(shown.contains(&json!(label)), "{label} is missing after {n} moves");
                if moves.get(n) == Some(&label) {
                    state = next;
                }
            }
            remaining.push(snapshot["remaining"].clone());
        }
        remaining
    }
}

fn page_of(rules: &impl Puzzle) -> String {
    page_with(rules, &ExplorerOptions::default())
}

fn page_with(rules: &impl Puzzle, options: &ExplorerOptions) -> String {
    let graph = StateGraph::new(&Search::new(rules)).unwrap().titled(TITLE);
    let mut page = Vec::new();
    graph.write_explorer(options, &mut page).unwrap();
    String::from_utf8(page).unwrap()
}

fn plays_to_the_goal(rules: &impl Puzzle, page: &str, ways: &str) {
    let Some(browser) = Browser::find(CHROMIUM) else { return };
    let solution = Search::new(rules).solve().unwrap().solved().unwrap();
    let moves: Vec<_> = solution.moves.iter().map(|step| rules.move_label(step)).collect();
    let countdown = (0..=moves.len()).rev().map(|left| match left {
        0 => json!("Solved"),
        1 => json!("1 move to go"),
        _ => json!(format!("{left} moves to go")),
    });
    assert_eq!(browser.replay(rules, page, ways, &moves), Vec::from_iter(countdown));
}

/// The labels of a seeded random walk from the start.
fn random_walk(rules: &impl Puzzle, length: usize) -> Vec<String> {
    let (mut state, mut seed) = (rules.start(), 1_u64);
    let step = |_| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let mut open = rules.successors(&state);
        let (step, next) = open.swap_remove((seed >> 33) as usize % open.len());
        state = next;
        rules.move_label(&step)
    };
    (0..length).map(step).collect()
}

#[test]
fn pots_are_played_to_the_goal_by_clicks_and_by_keys() {
    let pots = Pots::classic(3, 5, 4).unwrap();
    plays_to_the_goal(&pots, &page_of(&pots), "clicks,keys");
}

#[test]
fn tiles_are_played_to_the_goal_by_clicks_and_by_keys() {
    let tiles = Tiles::new(&Board::read("4 5 0/1 2 3", None).unwrap());
    plays_to_the_goal(&tiles, &page_of(&tiles), "clicks,keys");
}

#[test]
fn classic_klotski_is_under_2_mb_and_is_played_to_the_goal() {
    let klotski = Blocks::klotski(KLOTSKI).unwrap();
    let page = page_of(&klotski);
    assert!(page.len() < 2_000_000, "{} bytes", page.len());
    plays_to_the_goal(&klotski, &page, "keys");
}

#[test]
fn look_alike_pieces_keep_their_letters_even_if_those_spell_moves() {
    let Some(browser) = Browser::find(CHROMIUM) else { return };
    let rules = Blocks::klotski("AAU/AAP/DOW/N..").unwrap().with_goal(3, 1).unwrap();
    browser.replay(&rules, &page_of(&rules), "keys", &random_walk(&rules, 300));
}

/// A walk along a line, where a place equals its mirror image. It has the three methods and no more.
struct Mirror;

#[derive(Clone, Debug, Eq)]
struct Place(i8);

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.0.abs() == other.0.abs()
    }
}

impl Hash for Place {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.abs().hash(hasher);
    }
}

impl Puzzle for Mirror {
    type State = Place;
    type Move = &'static str;

    fn start(&self) -> Place {
        Place(0)
    }
    fn moves(&self, &Place(at): &Place, emit: &mut impl FnMut(&'static str, Place)) {
        for (label, to) in
            [("</script><!--<script>", at - 1), ("<img src=x> /*DATA*/ &lt;", at + 1)]
        {
            if to.abs() <= 3 {
                emit(label, Place(to));
            }
        }
    }
    fn is_goal(&self, place: &Place) -> bool {
        place.0.abs() == 3
    }
}

#[test]
fn a_puzzle_of_three_methods_shows_its_real_states_and_its_labels_as_text() {
    let Some(browser) = Browser::find(CHROMIUM) else { return };
    let remaining = browser.replay(&Mirror, &page_of(&Mirror), "keys", &random_walk(&Mirror, 60));
    assert!(remaining.contains(&json!("Solved")));
}

/// A marker on a board of two rows of three, whose label draws that board.
struct Marker;

impl Puzzle for Marker {
    type State = usize;
    type Move = &'static str;

    fn start(&self) -> usize {
        0
    }
    fn moves(&self, &cell: &usize, emit: &mut impl FnMut(&'static str, usize)) {
        if cell % 3 < 2 {
            emit("right", cell + 1);
        }
        if cell < 3 {
            emit("down", cell + 3);
        }
    }
    fn is_goal(&self, &cell: &usize) -> bool {
        cell == 5
    }
    fn state_label(&self, &cell: &usize) -> String {
        let cells: String = (0..6).map(|at| if at == cell { 'i' } else { ' ' }).collect();
        format!("|{}|\n|{}|", &cells[..3], &cells[3..])
    }
}

#[test]
fn a_label_of_several_lines_stays_a_block_in_a_fixed_width_font() {
    let Some(browser) = Browser::find(CHROMIUM) else { return };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("page.html");
    let strategies = [Strategy::DepthLimited(1), Strategy::BreadthFirst];
    let options =
        strategies.into_iter().fold(ExplorerOptions::default(), ExplorerOptions::strategy);
    fs::write(&file, page_with(&Marker, &options)).unwrap();
    browser.node(&["blocks.js", file.to_str().unwrap()]);
}

fn passes(scenarios: &str, names: &[&str]) {
    let Some(browser) = Browser::find(names) else { return };
    let report = browser.node(&["--test-reporter=tap", scenarios]);
    assert!(report.contains("\nok 1 ") && report.contains("# skipped 0"), "{report}");
}

#[test]
fn every_scenario_passes_in_chromium() {
    passes("all.js", CHROMIUM);
}

#[test]
fn pointers_and_keys_work_in_firefox() {
    passes("input.js", FIREFOX);
}
