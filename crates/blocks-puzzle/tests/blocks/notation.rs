//! Boards as people bring them, and what they are told about wrong ones.

use blocks_puzzle::Blocks;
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
        board.replace('.', "-"),
        board.replace('/', " # a row\n"),
        format!("{} {}\n{}", cells("").len(), cells("")[0].len(), cells(" ").join("\n")),
        format!("+---+\n|{}|\n+---+", board.replace('/', "|\n|")),
        format!("#easy\n#########\n#{}#\n#########", board.replace('/', "#\n#")),
        format!("# # #\n# {} #\n# # #", cells(" ").join(" #\n# ")),
        format!("#{}\n{}", cells("")[0], board.replace('/', "\n")),
        cells(",").join("\n").replace('.', ""),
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
fn a_hash_is_a_wall_wherever_it_fits_a_row() {
    for text in
        ["A . #\n# B .\n. . .", "A.#\n#B.\n... # the end", "A.# #B. ...", "A,.,#/#,B,./.,.,."]
    {
        assert_eq!(label(Blocks::klotski, text), "A.x/xB./...", "{text:?}");
    }
}

#[test]
fn a_comment_that_is_no_row_of_the_board_is_skipped_wherever_it_stands() {
    for comment in
        ["#", "# a board", "# x", "#-----", "########", "#aa./...", "#aab.", "# 1 2", "# A B"]
    {
        for rows in [["aab", ".c.", "..."], ["a,a,b", ".,c,.", ".,.,."]] {
            for at in 0..=rows.len() {
                let text = [&rows[..at], &[comment], &rows[at..]].concat().join("\n");
                assert_eq!(label(Blocks::klotski, &text), "aab/.c./...", "{text:?}");
            }
        }
    }
}

#[test]
fn the_default_goal_is_inside_a_frame_and_at_its_gap() {
    for (read, solved, unsolved) in [
        (Blocks::klotski as Reader, "xxxxx/x...x/x.A.x/xxxxx", "xxxxx/x.A.x/x...x/xxxxx"),
        (Blocks::klotski, "WWWWW/W...W/W.A.W/WWWWW", "WWWWW/W.A.W/W...W/WWWWW"),
        (Blocks::klotski, "#####/#...#/#.A.#/##.##", "#####/#.A.#/#...#/##.##"),
        (Blocks::klotski, "#.###/#A..#/#...#/#####", "#.###/#...#/#.A.#/#####"),
        (Blocks::rush, "xxxxx/x.AAx/x...x/xxxxx", "xxxxx/xAA.x/x...x/xxxxx"),
        (Blocks::rush, "#####\n#.AA\n#...#\n#####", "#####\n#AA.\n#...#\n#####"),
    ] {
        for (text, is_solved) in [(solved, true), (unsolved, false)] {
            let puzzle = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
            assert_eq!(puzzle.is_goal(&puzzle.start()), is_solved, "{text:?}");
        }
    }
}

#[test]
fn pieces_may_be_numbers_or_words_of_any_script() {
    for (text, written) in [
        ("110\n112", "11./112"),
        ("00.\n001", "00./001"),
        ("1 1 0\n1 1 10", "1,1,./1,1,10"),
        ("ЖЖ.\nЖЖé", "ЖЖ./ЖЖé"),
        ("曹操 曹操 .\n曹操 曹操 卒1", "曹操,曹操,./曹操,曹操,卒1"),
    ] {
        assert_eq!(label(Blocks::klotski, text), written);
        assert_eq!(label(Blocks::klotski, written), written);
    }
}

#[test]
fn a_note_says_when_the_board_may_mean_something_else() {
    for (read, text, note) in [
        (Blocks::klotski as Reader, "ABB/.BB", "is `A`, but `B` is the one 2x2 piece"),
        (Blocks::klotski, "CBB/.BB", "is `B`, the one 2x2 piece"),
        (Blocks::klotski, "Jim\nAA.", "`Jim` is read as a row"),
        (Blocks::klotski, "AB/CD", "no empty cell"),
        (Blocks::rush, "AA./PP./...", "add --piece P"),
        (Blocks::rush, "BB./PP./...", "is `P`, the car that faces the exit"),
        (Blocks::rush, ".AA/rr./...", "is `r`, the only small letter"),
    ] {
        let notes = read(text).unwrap().notes().concat();
        assert!(notes.contains(note), "{text:?}: {notes}");
    }
    for puzzle in [Blocks::rush(JAM), Blocks::klotski(CLASSIC), Blocks::klotski_for("ABB/.BB", "a")]
    {
        assert_eq!(puzzle.unwrap().notes(), [""; 0]);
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
        ("# nothing", "the input is empty, or has only comments"),
        ("AA../.../....", "row 2 has 3 cells, but row 1 has 4"),
        ("AA00/000", "row 2 has 3 cells, but row 1 has 4"),
        ("AA....", "6 cells in one string make no square"),
        ("AA./B.B/B.B", "`B` is in two parts, at row 2, column 1 and at row 2, column 3"),
        ("AAB/B../...", "`B` is in two parts, at row 1, column 3 and at row 2, column 1"),
        ("OOO/AAO/OOO", "an empty cell is `.` or a small `o`"),
        ("AA./.X./...", "a wall is a small `x`"),
        ("BB./.../CC.", "there is no red car"),
        (".A./.A./...", "the red car `A` at row 1, column 2 is vertical"),
        ("AA./BB./BB.", "`B` at row 2, column 1 is no vehicle"),
        ("AA./..B/...", "`B` at row 2, column 3 is no vehicle"),
        ("AA./.?./...", "row 2, column 2: `?` is not a letter"),
        ("A../A../.RR/.../...", "add --piece R"),
        (".aa/xx./...", "`x` may be a wall or the red car"),
        ("aao/..o/...", "`o` may be a vehicle or an empty cell"),
        ("A A .\n# .\n. . .", "row 2 has 2 cells, but row 1 has 3"),
        ("  B\nAAB\nCC", "spaces cannot stand for empty cells"),
        ("4\nAA.\n...\n...", "the size line says 4, but the board is 3x3"),
        ("BB..:AA../..../....", "rows are split by `/`"),
        ("6\n1 2 h 2\n0 1 v 3", "a list of vehicles is not a board"),
    ];
    let klotski = [
        ("BC/..", "there is no piece `A`"),
        ("20", "a number is not a board"),
        ("A./.A", "`A` is in two parts, at row 1, column 1 and at row 2, column 2"),
        ("4420\n4420\n1233\n2212", "each piece needs a number or a letter of its own"),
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
    let board = |pieces| format!("{:.<64}", String::from_iter(letters.clone().take(pieces)));
    assert_eq!(label(Blocks::klotski, &board(32)).replace('/', ""), board(32));
    let error = |text: &str| Blocks::klotski(text).unwrap_err().to_string();
    assert!(error(&board(33)).contains("33 pieces, but may have 32 at most"));
    assert!(error(&format!("{}{}", "#A#\n".repeat(999), "A".repeat(999))).contains("is 1000x999"));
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
