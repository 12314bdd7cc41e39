//! `solve -o`, and the pictures in a graph's nodes.

use std::fs;
use std::path::Path;

use puzzle_search::export::{Format, Sheet};
use puzzle_search::{Paint, Picture, Puzzle, Rectangle, Search};

use crate::run::{ROOT, example, feed, installed, run, shell};
use crate::support::have;

const KLOTSKI: &str = "klotski BAAC/BAAC/DEEF/DGHF/I..J";

fn sheet(instance: &str) -> String {
    run(&format!("{instance} -o -")).exits(0).out
}

fn texts(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1)).collect()
}

fn number(element: &str, attribute: &str) -> f64 {
    let value = element.split_once(&format!(" {attribute}=\"")).unwrap().1;
    value.split('"').next().unwrap().parse().unwrap()
}

#[test]
fn the_manuals_sheet_is_what_its_command_writes() {
    let read = |name| fs::read_to_string(Path::new(ROOT).join(name)).unwrap();
    let manual = read("docs/graphs.md");
    let command = manual.lines().find_map(|line| line.strip_suffix(" -o sheet.svg")).unwrap();
    assert_eq!(sheet(command.strip_prefix("$ puzzle ").unwrap()), read("docs/images/sheet.svg"));
}

#[test]
fn a_sheet_numbers_the_moves_that_solve_prints_and_stays_inside_the_margins() {
    for instance in ["pots 3 5 4", "pots 97 100 50", "tiles 4,5,0/1,2,3", "hanoi 6", KLOTSKI] {
        let (svg, printed) = (sheet(instance), run(instance).exits(0).out);
        let moves = printed.lines().enumerate().skip(1).map(|(n, step)| format!("{n}. {step}"));
        let mut captions = texts(&svg);
        captions
            .retain(|text| text.split_once(". ").is_some_and(|(n, _)| n.parse::<u32>().is_ok()));
        assert_eq!(captions, Vec::from_iter(moves), "{instance}");
        for rect in svg.lines().filter(|line| line.starts_with("<rect x=")) {
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|name| number(rect, name));
            assert!(x > 29.0 && y > 29.0 && x + width < 566.0 && y + height < 813.0, "{rect}");
        }
    }
}

#[test]
fn a_puzzle_without_pictures_gets_its_labels_as_text() {
    let svg = feed("route --from <a> --to b&c -o -", "<a>,b&c,1.25\n").exits(0).out;
    assert!(texts(&svg).ends_with(&["Start", "&lt;a&gt;", "1. (cost 1.25)", "b&amp;c"]), "{svg}");
    assert!(example("river", "-o -", "").exits(0).out.contains("missionaries: 3"));
}

#[test]
fn a_sheet_says_when_its_solution_is_not_proved_best() {
    assert!(sheet("pots 3 5 4 --strategy dfs").contains("Not proved best"));
    assert!(!sheet("pots 3 5 4 --strategy bfs").contains("Not proved best"));
}

#[test]
fn svg_and_pdf_need_no_graphviz_and_a_failure_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let alone = |words: &str| shell(&format!("PATH= $(command -v puzzle) {words}"), folder.path());
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(alone("hanoi 2 -o a.SVG").exits(0).out, "");
    let before = read("a.SVG");
    assert_eq!(alone("pots 2 4 3 -o a.SVG").says("no sheet").first_line(), "impossible");
    alone("hanoi 40 -o a.SVG").refuses("the limit is 1000 moves");
    alone("pots 1000 999 500 --cost litres -o a.SVG").refuses("the limit is 1000 moves");
    alone("hanoi 5 --max-depth 9 -o a.SVG").exits(3).says("raise --max-depth");
    alone("hanoi 5 --max-states 9 -o a.SVG").exits(3).says("raise --max-states");
    alone("hanoi 9 --timeout 1ms -o a.SVG").exits(3).says("raise --timeout");
    alone("hanoi 2 -o a.png").refuses("Graphviz is needed");
    alone("hanoi 2 -o a.txt").refuses("must end in .svg");
    alone("hanoi 2 --length -o a.SVG").refuses("draws one solution");
    alone("hanoi 2 --count -o a.SVG").refuses("draws one solution");
    assert_eq!(read("a.SVG"), before);

    alone("hanoi 6 -o a.pdf").exits(0);
    let pdf: String = read("a.pdf").iter().map(|&byte| char::from(byte.min(127))).collect();
    assert_eq!(pdf.matches("/Type /Page\n").count(), sheet("hanoi 6").matches("<g ").count());
    let table = &pdf[pdf.lines().nth_back(1).unwrap().parse().unwrap()..];
    let offsets: Vec<_> = table.lines().filter_map(|line| line.strip_suffix(" 00000 n")).collect();
    assert_eq!(offsets.len(), pdf.matches("\nendobj\n").count());
    for (object, offset) in (1..).zip(offsets) {
        assert!(pdf[offset.parse().unwrap()..].starts_with(&format!("{object} 0 obj")));
    }
}

#[test]
fn graphviz_draws_png_sheets_any_script_and_pictures_in_nodes() {
    if !have("Graphviz", installed("dot")) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let script =
        r#"puzzle hanoi 6 -o a.png && echo 'Ω,"\N"' | puzzle route --from Ω --to '\N' -o a.pdf"#;
    shell(script, folder.path()).exits(0);
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("a.png").starts_with(b"\x89PNG") && read("a.pdf").starts_with(b"%PDF"));
    // Several pages are still as wide as A4 at 144 dots an inch.
    let width = u32::from_be_bytes(read("a.png")[16..20].try_into().unwrap());
    assert!(width.abs_diff(1191) <= 2, "{width}");
    let graph = shell("puzzle pots graph 3 5 4 --pictures | dot -Tsvg", folder.path()).exits(0);
    assert_eq!((graph.out.matches(">pot 2<").count(), &*graph.err), (16, ""));
}

#[test]
fn pictures_in_nodes_are_refused_where_they_cannot_be_drawn() {
    run("hanoi graph 6 --pictures").refuses("the limit is 400 states");
    run("hanoi graph 2 --pictures --plain").refuses("takes no pictures");
    feed("route graph --from a --pictures", "a,b\n").refuses("no pictures");
}

/// Counts to 2, and draws this at every step.
struct Showing(Picture);

impl Puzzle for Showing {
    type State = u8;
    type Move = String;

    fn start(&self) -> u8 {
        0
    }
    fn moves(&self, &n: &u8, emit: &mut impl FnMut(String, u8)) {
        emit("long\0 ".repeat(500), (n + 1).min(2));
    }
    fn is_goal(&self, &n: &u8) -> bool {
        n == 2
    }
    fn picture(&self, _: &u8) -> Option<Picture> {
        Some(self.0.clone())
    }
}

fn svg_of(picture: Picture) -> Result<String, String> {
    let (puzzle, mut svg) = (Showing(picture), Vec::new());
    let search = Search::new(&puzzle);
    let sheet = Sheet::new(&search, &search.solve().unwrap().solved().unwrap());
    sheet.map_err(|error| error.to_string())?.render(Format::Svg, &mut svg).unwrap();
    Ok(String::from_utf8(svg).unwrap())
}

#[test]
fn a_picture_of_any_size_is_drawn_or_refused() {
    for (width, height) in [(0, 0), (1, u16::MAX), (u16::MAX, 1), (u16::MAX, u16::MAX)] {
        let mut picture = Picture::new(width, height);
        picture.add(Rectangle::new(0, 0, 1, 1, Paint::Hero).labelled("wide ".repeat(99)));
        picture.add(Rectangle::new(u16::MAX, 0, u16::MAX, 0, Paint::Wall).labelled("outside"));
        let svg = svg_of(picture).unwrap();
        assert!(
            !["NaN", "inf", "=\"-", "\0", "outside"].iter().any(|bad| svg.contains(bad)),
            "{svg}"
        );
    }
    let mut crowded = Picture::new(1, 1);
    crowded.boxes = vec![Rectangle::new(0, 0, 1, 1, Paint::Wall); 70_000];
    assert!(svg_of(crowded).unwrap_err().contains("the limit is 200000 boxes"));
}

#[test]
fn the_arms_of_an_l_are_outlined_together_and_then_filled_across_their_seam() {
    let mut picture = Picture::new(2, 2);
    picture.add_shape([(0, 0), (1, 0), (0, 1)], Paint::Hero, "L");
    let svg = svg_of(picture).unwrap();
    let lines: Vec<_> = svg.lines().take_while(|line| !line.ends_with(">L</text>")).collect();
    let [.., edge, other_edge, across, down] = lines[..] else { panic!("{svg}") };
    let fill = |rect: &str| rect.split_once("fill=").unwrap().1.to_owned();
    assert!(
        fill(edge) == fill(other_edge) && fill(across) == fill(down) && fill(edge) != fill(down)
    );
    assert_eq!(number(across, "y"), number(down, "y"));
    assert!(number(down, "height") > 2.0 * number(across, "height"));
}
