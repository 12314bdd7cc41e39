//! Each way to write a map gives the same puzzle, or a message that names the cause.

use grid_puzzle::{Cell, Grid, Options, Scenarios, is_maze};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_runner::Search;

/// Options from words such as `numbers=wall`, with `;` between them.
fn options(words: &str) -> Options {
    let mut options = Options::default();
    for word in words.split_terminator(';') {
        match word.split_once('=').unwrap() {
            ("legend", legend) => options.legend = legend.parse().unwrap(),
            ("numbers", numbers) => options.numbers = Some(numbers.parse().unwrap()),
            ("from", cell) => options.from.push(grid_puzzle::cell(cell).unwrap()),
            ("to", cell) => options.to.push(grid_puzzle::cell(cell).unwrap()),
            _ => panic!("{word}"),
        }
    }
    options
}

#[track_caller]
fn cost(text: &str, words: &str) -> Option<u64> {
    let grid = Grid::new(text, &options(words)).unwrap_or_else(|fault| panic!("{text:?}: {fault}"));
    Some(Search::new(&grid).solve().unwrap().solved()?.cost)
}

#[test]
fn every_spelling_of_a_maze_gives_the_same_path() {
    for (text, words) in [
        ("S#E\n.#.\n...", ""),
        ("\u{feff}S#E\r\n.#.\r\n...\r\n\r\n", ""),
        ("s#e\r.#.\r...", ""),
        ("A█B\n █ \n   ", ""),
        ("Day 1\n\n  S#G \n  .#.  \n  ...\n\nMade by hand", ""),
        ("# my maze\nS#E\n.#.\n...", ""),
        ("```\nS#E\n.#.\n...\n```", ""),
        ("3 3\nS#E\n.#.\n...", ""),
        ("S#E\n\n.#.\n\n...\n", ""),
        ("S # E\n. # .\n. . .", ""),
        ("S,#,E\n,#,\n,,", ""),
        ("S\t#\tE\t\n.\t#\t.\t\n.\t.\t.\t", ""),
        ("\"S#E\"\n\".#.\"\n\"...\"", ""),
        ("maze = [\n 'S#E',\n ' # ',\n '   ',\n]", ""),
        ("[['S', '#', 'E'], [' ', '#', ' '], [' ', ' ', ' ']]", ""),
        ("S  \n## \nE  ", ""),
        ("   \n # \nS#E", ""),
        ("P%.\n % \n-oG", ""),
        ("SwE\nowo\nooo", "legend=wall=w,floor=o"),
        ("@,S\n.,.\n...", "legend=wall=,,start=@,goal=S"),
        ("2 1 3\n0 1 0\n0 0 0", "legend=wall=1,floor=0,start=2,goal=3"),
        ("S,1,E\n0,1,0\n0,0,0", "numbers=wall"),
    ] {
        assert_eq!(cost(text, words), Some(6), "{text:?}");
    }
}

#[test]
fn every_spelling_of_a_grid_of_numbers_gives_the_same_path() {
    for text in [
        "010\n010\n000",
        "0 1 0\n0 1 0\n0 0 0",
        " 0 -1  0\n 0 25  0\n 0  0  0",
        "Walls of my map\n0;1;0;\n0;1;0;\n0;0;0;\n;;;",
        "\"0\",\"1\",\"0\"\n\"0\",\"1\",\"0\"\n\"0\",\"0\",\"0\"",
        "3\n010\n010\n000",
        "3 3\n0 1 0\n0 1 0\n0 0 0",
        "grid = [[0,1,0],[0,1,0],[0,0,0]]",
        "array([[0., 1., 0.],\n       [0., 1., 0.],\n       [0., 0., 0.]], dtype=float32)",
        "[[0 1 0]\n [0 1 0]\n [0 0 0]]",
        "[0, 1, 0]\n[0, 1, 0]\n[0, 0, 0]",
        "int map[3][3] = {\n  {0, 1, 0}, // top\n  {0, 1, 0},\n  {0, 0, 0}\n};",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 0.0e+00",
    ] {
        assert_eq!(cost(text, "numbers=wall;from=0,0;to=2,0"), Some(6), "{text:?}");
    }
    assert_eq!(cost("010\n010\n000", "numbers=floor;from=1,0;to=1,1"), Some(1));
    assert_eq!(cost("9 0.5 1.25", "numbers=cost;from=0,0;to=2,0"), Some(1750));
}

#[test]
fn a_row_that_lost_its_last_spaces_gets_them_back_with_a_note() {
    let text = "S#E\n #\n ";
    assert_eq!(cost(&format!("{text}\n###"), ""), Some(6));
    let grid = Grid::new(text, &Options::default()).unwrap();
    assert!(grid.notes()[0].contains("row 2 has 2 cells"));
}

#[test]
fn a_moving_ai_map_has_its_own_signs_and_clear_diagonals() {
    let text = "type octile\nheight 2\nwidth 4\nmap\n.GS.\nT.W@";
    assert_eq!(cost(text, "from=1,1;to=3,0"), Some(3_000_000_000));
    assert_eq!(cost(&text.replace('W', "."), "from=1,1;to=3,0"), Some(2_414_213_562));
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    for (text, words, cause) in [
        ("", "", "holds no map"),
        (
            "wwww\nwSEw\nwwww",
            "",
            "line 1: `w` is none of the usual signs; say what it means with --legend",
        ),
        ("S.E\n.G.", "", "line 2: `G` is none"),
        ("S.A\n..E", "", "`A` is none"),
        ("A.a\n..B", "", "`a` is none"),
        ("@.S\n..E", "legend=start=@", "`S` is none"),
        ("01\n00", "from=0,0", "--numbers cost"),
        ("S.E", "numbers=wall", "leave out --numbers"),
        ("S19\n11E", "numbers=cost", "`S` has no cost"),
        ("1 -2\n1 1\n1 1", "numbers=cost", "not -2"),
        ("1 0.0001", "numbers=cost", "three decimals"),
        ("1,5;2\n1;2", "numbers=cost", "`1,5` is neither"),
        ("0,#REF!,0\n0,0,0", "numbers=wall", "line 1: `#REF!` is neither"),
        ("0,0\n  \n0,0\n0,0", "numbers=wall", "line 2: the map has an empty line"),
        ("0,,0\n0,0,0", "numbers=wall", "an empty cell"),
        ("2 2\n0 0\n0 0", "numbers=wall", "line 1: this may be a row, or the map's size"),
        ("3 4\nS..\n..E", "", "the size is given as `3 4`, but the map has 2 rows of 3"),
        ("S..\n.E\n...", "", "row 2 has 2 cells, but row 1 has 3"),
        ("S.E\n...\n\nS.E\n...", "", "line 3: the map has an empty line"),
        ("..E", "", "--from X,Y"),
        ("S#E", "from=1,0", "column 1, row 0 is a wall"),
        ("S#E", "to=1,0", "--nearest"),
        (
            "S#E",
            "to=0,2",
            "column 0, row 2 is outside the map, which runs from 0 to column 2, row 0",
        ),
        ("type octile\nheight 2\nwidth 2\nmap\n..", "", "the height is 2, but 1 rows"),
        ("type octile\nheight 1\nwidth 2\nmap\n...", "", "line 5: the width is 2"),
        (&".".repeat(16_385), "", "16384 of either at most"),
    ] {
        let message = Grid::new(text, &options(words)).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
    for legend in ["", "#", "wall=", "walls=#", "wall=#,floor=#", "wall=#,end=E"] {
        assert!(legend.parse::<grid_puzzle::Legend>().is_err(), "{legend}");
    }
}

#[test]
fn scenarios_are_read_in_order_and_only_for_their_own_map() {
    let read = |text| Scenarios::new("...\n...", text, &Options::default());
    let scenarios = read("version 1.0\r\n\r\n0\tmy map.map\t3\t2\t0\t1\t2\t0\t3\r\n").unwrap();
    let [only] = scenarios.list() else { panic!() };
    assert_eq!(
        (only.line, only.from, only.to, only.cost),
        (3, Cell::new(0, 1), Cell::new(2, 0), 3.0)
    );
    for (text, cause) in [
        ("version 1", "no line has"),
        ("0 m 2 3 0 0 1 1 2", "line 1: this is for a map of 2x3 cells, but the map has 3x2"),
        ("0 m 3 2 0 0 1 1", "line 1: expected"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_maze_is_told_from_boards_and_edge_lists() {
    assert!(is_maze("#####\nA   #\n#   B\n#####"));
    assert!(!["A,B\nB,A", "AA..\n.BB.", "A B 3", "BAAC\nBAAC\nDEEF"].into_iter().any(is_maze));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default() })]

    #[test]
    fn no_text_makes_the_reader_panic(text in "[SE#█. 012,;=x'\"\t\n\\[\\]]{0,16}", numbers in 0..3_usize) {
        let words = ["from=0,0", "numbers=cost;from=0,0", "numbers=wall"][numbers];
        if let Ok(grid) = Grid::new(&text, &options(words)) {
            let has_goal = search_core::Puzzle::goal_label(&grid) != search_core::GoalLabel::NoGoal;
            prop_assert_eq!(Search::new(&grid).threads(1).solve().is_ok(), has_goal);
        }
    }
}
