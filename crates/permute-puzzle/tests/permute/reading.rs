//! Definitions, scrambles and pieces as people write them, and what is said of wrong ones.

use permute_puzzle::{Definition, Instance, Metric};
use search_core::Puzzle;

use crate::{instance, small};

const SPIN: &str = "L = (1 2 3 4 5 6)\nX = (1,4)(2,3)\n";
const TWISTY: &str = "Name T\nSet C 3 3\nSolved\nC\n1 2 3\nEnd\nMove A\nC\n2 3 1\n1 2 0\nEnd\n";

fn start(instance: &Instance) -> String {
    let puzzle = small(instance);
    puzzle.state_label(&puzzle.start())
}

fn labels(definition: Definition) -> String {
    let puzzle = small(&Instance::new(definition).unwrap());
    let moves = puzzle.successors(&puzzle.start());
    Vec::from_iter(moves.iter().map(|(step, _)| puzzle.move_label(step))).join(" ")
}

#[test]
fn each_piece_moves_to_the_next_place_in_its_cycle() {
    assert_eq!(start(&instance(SPIN).scrambled("L").unwrap()), "6 1 2 3 4 5");
    assert_eq!(start(&instance(SPIN).scrambled("L X").unwrap()), "3 2 1 6 4 5");
}

#[test]
fn a_list_says_where_each_piece_comes_from() {
    let lists = Instance::new(Definition::from_lists([("p", vec![1, 2, 0])]).unwrap()).unwrap();
    assert_eq!(start(&lists.scrambled("p").unwrap()), "2 3 1");
}

#[test]
fn ksolve_lists_a_twist_under_the_place_that_the_piece_leaves() {
    assert_eq!(start(&instance(TWISTY).scrambled("A").unwrap()), "C 2+2 3 1+1");
}

#[test]
fn usual_spellings_give_the_same_puzzle() {
    let scrambled = |text: &str, scramble| start(&instance(text).scrambled(scramble).unwrap());
    for text in [
        "\u{feff}# Top-Spin\r\n\r\nL := (1,2,3,4,5,6);\r\nX := (1,4)(2,3);\r\n",
        "L:(1 2 3 4 5 6) // ring\rX\t(1 4) (2 3)(5)(6)",
    ] {
        assert_eq!(scrambled(text, "L2 X"), scrambled(SPIN, "L2 X"));
    }
    for scramble in ["L4, X", "L2’ X'", "L^-2 X", " L' L'\tX "] {
        assert_eq!(scrambled(SPIN, scramble), scrambled(SPIN, "L2' X"));
    }
    let shouted = TWISTY.to_uppercase().replace('\n', " # note\r\n\r\n").replace("2 3", "2,\t3");
    assert_eq!(scrambled(&shouted, "A"), scrambled(TWISTY, "A"));
}

#[test]
fn powers_are_labelled_by_the_shorter_way_round() {
    let spin = || Definition::read(SPIN).unwrap();
    assert_eq!(labels(spin()), "L L2 L3 L2' L' X");
    assert_eq!(labels(spin().with_metric(Metric::Quarter)), "L L' X");
    assert_eq!(labels(spin().with_moves("L2").unwrap()), "L2 L2'");
    let read = |text| labels(Definition::read(text).unwrap());
    assert_eq!(read("R = (1 2 3 4)\nR2 = (1 3)(2 4)"), "R R2 R'");
    assert_eq!(read("R = (1 2 3 4)\nR2 = (1 2)"), "R R^2 R' R2");
}

#[test]
fn a_rotation_or_an_alias_is_no_move_but_a_sequence_is() {
    let text = format!("{TWISTY}MoveSequence B x A x'\nMoveAlias Z A\nMove x\nC\n2 1 3\nEnd");
    assert_eq!(labels(Definition::read(&text).unwrap()), "A A' B B'");
    let scrambled = |scramble| start(&instance(&text).scrambled(scramble).unwrap());
    assert_eq!(scrambled("B"), scrambled("x Z x"));
}

#[test]
fn the_goal_is_the_start_sorted_and_equal_names_are_identical() {
    let with = |start| {
        Instance::new(Definition::read(SPIN).unwrap().with_pieces(Some(start), None).unwrap())
            .unwrap()
    };
    assert_eq!(with("[10, 9, 2, 1, 0, 3, 7]").goal(), "0 1 2 3 7 9 10");
    assert_eq!(with("RGBRGB").goal(), "B B G G R R");
    assert!(!with("RGBRGB").has_distinct_pieces());
}

#[test]
fn a_wrong_definition_gets_its_line_and_cause() {
    let twisty = |old, new| TWISTY.replacen(old, new, 1);
    for (text, message) in [
        (twisty("2 3 1", "2 2 1"), "line 9: piece 2 of C is twice in the move `A`"),
        (twisty("2 3 1", "2 3 4"), "line 9: C has 3 pieces, but there is a piece 4"),
        (twisty("2 3 1", "1 2 0"), "line 9: `0` is no piece of C"),
        (twisty("2 3 1", "2 1"), "line 9: expected 3 numbers for C, found 2"),
        (twisty("1 2 0", "1 3 0"), "line 10: `3` is no orientation of C"),
        (twisty("A\nC", "A\nD"), "line 8: the set `D` is not declared; those that are: C"),
        (twisty("0\nEnd", "0"), "line 7: this block has no End"),
        (
            twisty("End\n", ""),
            "line 6: expected a set's name alone, or End for the block of line 3",
        ),
        (
            twisty("Move A", "Illegal C 1 2\nMove A"),
            "line 7: the keyword `Illegal` is not supported",
        ),
        (twisty("3 3", "3 100"), "line 5: the different pieces of C, times their orientations"),
        (twisty("3 3", "9999999999 9999999999"), "line 2: a puzzle may have 8192 places"),
        (format!("{TWISTY}MoveSequence B Q"), "line 12: there is no move `Q`"),
        ("A = (1 2)(2 3)".into(), "line 1: place 2 is twice in the move `A`"),
        ("A = (0 1)".into(), "line 1: `0` is no place; they are counted from 1"),
        ("A = (123)".into(), "line 1: (123) moves nothing; put spaces between places"),
        ("A = (1 2)\n\nA = (2 3)".into(), "line 3: the move `A` is defined twice"),
        ("A = (1 2) B = (2 3)".into(), "line 1: found `B = (2 3)`, but a move is written as"),
        ("A = 2 3 1".into(), "line 1: found `A = 2 3 1`, but a move is written as"),
        ("A = (1 99999999999)".into(), "line 1: a puzzle may have 8192 places"),
        ("A = (1 256)".into(), "the different pieces, times their orientations, may come to 255"),
        ("A = (1)(2)".into(), "the puzzle has no move that moves a piece"),
        (String::new(), "there is no move"),
    ] {
        let error = Definition::read(&text).and_then(Instance::new).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn a_wrong_start_gets_its_cause() {
    let pieces =
        |start, goal| Definition::read(SPIN).unwrap().with_pieces(Some(start), goal).map(drop);
    let position = |text| instance(TWISTY).with_position(text).map(drop);
    let flips = instance("F2 = (1 2)\nF3 = (1 3)");
    for (result, message) in [
        (instance(SPIN).scrambled("L Y").map(drop), "there is no move `Y`; the moves are L X"),
        (flips.scrambled("F23").map(drop), "there is no move `F23`"),
        (pieces("1 2 3", None), "the start has 3 pieces, but the moves need 6"),
        (pieces("aaabbb", Some("aabbbb")), "the start has 3 of the piece `a`, and the goal has 2"),
        (position("Scramble a\nC\n1 1 2\nEnd"), "line 3: the start has 2 of the piece `1` of C"),
        (position("Scramble a\nEnd\nScramble b\nEnd"), "line 3: `Scramble b` follows the position"),
        (
            Definition::from_lists([("p", vec![1, 2, 3])]).map(drop),
            "the move `p` has 3, but places",
        ),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_damaged_definition_never_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..3000 {
        let mut text = Vec::from_iter(random.choice([SPIN, TWISTY]).unwrap().chars());
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..text.len());
            text[at] = random.choice(Vec::from_iter("0129 \n?()-é#'".chars())).unwrap();
        }
        if let Ok(instance) = Definition::read(&String::from_iter(text)).and_then(Instance::new) {
            accepted += 1;
            assert_eq!(crate::with_puzzle!(instance, |puzzle| puzzle.obstruction()), None);
        }
    }
    assert!(accepted > 100);
}
