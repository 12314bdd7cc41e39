//! Boards as people bring them, and what they are told about wrong ones.

use blocks_puzzle::{Blocks, MAX_CELLS, MAX_PIECES};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::Puzzle;
use search_core::text::InputError;

use crate::{CLASSIC, JAM};

type Reader = fn(&str) -> Result<Blocks, InputError>;

fn label(read: Reader, text: &str) -> String {
    let puzzle = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    puzzle.state_label(&puzzle.start())
}

/// The ways to write a board whose rows are split by `/`.
fn spellings(board: &str) -> Vec<String> {
    let cells = |gap: &str| -> Vec<String> {
        let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(gap);
        board.split('/').map(spaced).collect()
    };
    let string = board.replace('/', "");
    vec![
        board.replace('/', " "),
        board.replace('/', " \n"),
        format!("\u{feff}# a board\r\n\r\n{}\r\n", board.replace('/', "\r\n")),
        format!("board = [\"{}\"]", board.replace('/', "\", \"")),
        format!("[['{}']]", cells("', '").join("'], ['")),
        cells("\t").join("\n"),
        cells("\u{a0}").join(" "),
        format!("09 {} 1234", string.replace('.', "o")),
        string.replace('.', "0"),
        board.replace('.', "_"),
        board.replace('.', "@"),
        string,
    ]
}

#[test]
fn every_usual_spelling_gives_the_same_board() {
    for (read, board) in [(Blocks::rush as Reader, JAM), (Blocks::klotski, CLASSIC)] {
        for text in spellings(board) {
            assert_eq!(label(read, &text), board, "{text:?}");
        }
        let small = board.to_lowercase();
        assert_eq!(label(read, &small), small);
        assert_eq!(read(&small).unwrap().start(), read(board).unwrap().start());
    }
}

#[test]
fn x_is_the_red_car_before_a() {
    for (board, solved) in [(".AA/XX./...", false), ("AA./.XX/...", true), (".AA/xx./...", true)] {
        let puzzle = Blocks::rush(board).unwrap();
        assert_eq!(puzzle.is_goal(&puzzle.start()), solved, "{board}");
    }
}

#[test]
fn o_is_a_klotski_piece_where_empty_cells_have_another_mark() {
    assert_eq!(label(Blocks::klotski, "ao/.."), "ao/..");
    assert_eq!(label(Blocks::klotski, "ao/oo"), "a./..");
}

#[test]
fn a_wrong_board_says_what_and_where_and_shows_a_right_one() {
    let rush = [
        ("# nothing", "there is no board"),
        ("AA../.../....", "row 2 has 3 cells, but row 1 has 4"),
        ("AA00/000", "row 2 has 3 cells, but row 1 has 4"),
        ("AA....", "6 cells in one string make no square"),
        ("AA./B.B/B.B", "`B` is in two parts, at row 2, column 1 and at row 2, column 3"),
        ("AAB/B../...", "`B` is in two parts, at row 1, column 3 and at row 2, column 1"),
        ("OOO/AAO/OOO", "an empty cell is `.` or a small `o`"),
        ("AA./.X./...", "a wall is a small `x`"),
        ("BB./.../...", "there is no red car"),
        (".A./.A./...", "the red car `A` at row 1, column 2 is vertical"),
        ("AA./BB./BB.", "`B` at row 2, column 1 is no vehicle"),
        ("AA./..B/...", "`B` at row 2, column 3 is no vehicle"),
        ("AA./.é./...", "row 2, column 2: `é` is not a letter"),
        (".AA/rr./...", "`r` seems to be the red car"),
        (".aa/xx./...", "`x` may be a wall or the red car"),
        ("aao/..o/...", "`o` may be a vehicle or an empty cell"),
        ("AA.\n#..\n...", "`#..` may be a comment or a row"),
        ("BB..:AA../..../....", "rows are split by `/`"),
        ("6\n1 2 h 2\n0 1 v 3", "`6` holds a digit"),
    ];
    let klotski = [
        ("BB/..", "there is no piece `A`"),
        ("A./.A", "`A` is in two parts, at row 1, column 1 and at row 2, column 2"),
        ("440\n440\n122", "a letter of its own for each piece"),
    ];
    let games = [(Blocks::rush as Reader, &rush[..], JAM), (Blocks::klotski, &klotski, CLASSIC)];
    for (read, table, example) in games {
        for (text, fault) in table {
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains(fault) && message.ends_with(example), "{text:?}: {message}");
        }
    }
}

#[test]
fn the_limits_on_cells_and_pieces_are_exact() {
    let letters = ('A'..='Z').chain('a'..='n');
    let board =
        |pieces| format!("{:.<MAX_CELLS$}", String::from_iter(letters.clone().take(pieces)));
    assert_eq!(label(Blocks::klotski, &board(MAX_PIECES)).replace('/', ""), board(MAX_PIECES));
    let error = |text: &str| Blocks::klotski(text).unwrap_err().to_string();
    assert!(error(&board(MAX_PIECES + 1)).contains("33 pieces, but may have 32 at most"));
    assert!(error(&format!("A....{}", "/.....".repeat(12))).contains("65 cells, but may have 64"));
}

#[test]
fn a_goal_off_the_board_is_refused_with_the_range_that_fits() {
    for (row, column) in [(0, 1), (1, 0), (5, 1), (1, 4), (257, 1), (usize::MAX, usize::MAX)] {
        let error = Blocks::klotski(CLASSIC).unwrap().with_goal(row, column).unwrap_err();
        assert!(error.to_string().ends_with("rows 1 to 4 and columns 1 to 3"), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 4000,
        ..Default::default()
    })]

    #[test]
    fn any_text_is_refused_or_has_a_label_that_reads_back(
        text in "([AXabor0-2x.#:=, /\n]|\\PC){0,30}|((AA|aa|XX|[.ox]{2}|[.B]{2}){2}[/ \n]){1,3}"
    ) {
        for read in [Blocks::rush as Reader, Blocks::klotski] {
            if let Ok(puzzle) = read(&text) {
                let written = puzzle.state_label(&puzzle.start());
                prop_assert_eq!(read(&written).unwrap().start(), puzzle.start());
                prop_assert_eq!(label(read, &written), written);
            }
        }
    }
}
