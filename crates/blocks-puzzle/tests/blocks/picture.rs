//! Pictures show the board that the label does, and can be animated from move to move.

use blocks_puzzle::Blocks;
use search_core::{Paint, Picture, Puzzle};
use search_runner::Search;

use crate::{CLASSIC, CORNERS, JAM};

/// The picture in the notation of a label.
fn seen(picture: &Picture) -> String {
    let mut rows = vec![vec!["?"; picture.width.into()]; picture.height.into()];
    let mut letter = "";
    for part in &picture.boxes {
        letter = match part.paint {
            Paint::Ground | Paint::Target => ".",
            Paint::Wall => "x",
            _ if part.label.is_empty() => letter,
            _ => &part.label,
        };
        for row in &mut rows[part.y.into()..][..part.height.into()] {
            row[part.x.into()..][..part.width.into()].fill(letter);
        }
    }
    rows.iter().map(|row| row.concat()).collect::<Vec<_>>().join("/")
}

#[test]
fn a_piece_keeps_its_boxes_colour_and_label_wherever_it_goes() {
    for puzzle in [Blocks::rush(JAM), Blocks::klotski(CLASSIC), Blocks::klotski(CORNERS)] {
        let puzzle = puzzle.unwrap();
        let looks = |picture: Picture| -> Vec<_> {
            picture.boxes.into_iter().map(|b| (b.width, b.height, b.paint, b.label)).collect()
        };
        let at_first = looks(puzzle.picture(&puzzle.start()).unwrap());
        for state in Search::new(&puzzle).depth(12).reach().unwrap().states {
            let picture = puzzle.picture(&state).unwrap();
            assert_eq!(seen(&picture), puzzle.state_label(&state));
            assert_eq!(looks(picture), at_first);
        }
    }
}

#[test]
fn the_hero_is_drawn_over_its_target() {
    let puzzle = Blocks::klotski(".AA./.AA./x...").unwrap();
    let boxes = puzzle.picture(&puzzle.start()).unwrap().boxes;
    assert_eq!(
        boxes.iter().map(|b| (b.paint, b.x, b.y, b.width, b.height)).collect::<Vec<_>>(),
        [
            (Paint::Ground, 0, 0, 4, 3),
            (Paint::Wall, 0, 2, 1, 1),
            (Paint::Target, 1, 1, 2, 2),
            (Paint::Hero, 1, 0, 2, 2)
        ]
    );
}
