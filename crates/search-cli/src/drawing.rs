//! Pictures and bars for a terminal. Without colour, characters tell the boxes apart.

use std::env;
use std::io::{self, IsTerminal};

use anstyle::{Ansi256Color, Style};
use itertools::Itertools;
use search_core::{Paint, Picture, Rectangle};

/// A unit is four columns wide, or fewer if the picture would then be wider than this.
const COLUMNS: usize = 78;
const BAR: u64 = 50;
const PIECES: [u8; 8] = [153, 222, 151, 218, 183, 180, 116, 187];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Canvas {
    Colour,
    Plain,
}

fn ink(text: u8, ground: u8) -> Style {
    Ansi256Color(text).on(Ansi256Color(ground))
}

impl Canvas {
    /// `None` if stdout is piped.
    pub(crate) fn of_stdout() -> Option<Self> {
        let refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        io::stdout().is_terminal().then_some(if refused { Self::Plain } else { Self::Colour })
    }

    /// A bar for `value`, where the longest stands for `greatest`.
    pub(crate) fn bar(self, value: u64, greatest: u64) -> String {
        let eighths = (u128::from(value) * u128::from(BAR * 8)).div_ceil(greatest.max(1).into());
        let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths as usize % 8];
        let style = if self == Self::Colour { Ansi256Color(32).on_default() } else { Style::new() };
        format!("{style}{}{tip}{style:#}", "█".repeat(eighths as usize / 8))
    }

    fn brush(self, paint: Paint) -> Option<(char, Style)> {
        let (mark, colour) = match paint {
            Paint::Ground => ('.', ink(16, 252)),
            Paint::Wall => ('#', ink(231, 240)),
            Paint::Target => (':', ink(16, 194)),
            Paint::Water => ('~', ink(231, 32)),
            Paint::Hero => ('*', ink(231, 160)),
            Paint::Piece(number) => (' ', ink(16, PIECES[usize::from(number) % PIECES.len()])),
            _ => return None,
        };
        Some(if self == Self::Colour { (' ', colour) } else { (mark, Style::new()) })
    }

    pub(crate) fn draw(self, picture: &Picture) -> String {
        let unit = (COLUMNS / usize::from(picture.width).max(1)).clamp(1, 4);
        let blank = vec![(' ', Style::new()); usize::from(picture.width) * unit];
        let mut lines = vec![blank; picture.height.into()];
        for shape in &picture.boxes {
            let rows = lines.iter_mut().skip(shape.y.into()).take(shape.height.into());
            for (row, line) in (0..).zip(rows) {
                let left = (usize::from(shape.x) * unit).min(line.len());
                let right = (left + usize::from(shape.width) * unit).min(line.len());
                self.paint_row(shape, row, &mut line[left..right]);
            }
        }
        let line = |cells: &Vec<(char, Style)>| {
            let runs = cells.chunk_by(|a, b| a.1 == b.1).map(|run| {
                let style = run[0].1;
                format!("{style}{}{style:#}", run.iter().map(|cell| cell.0).collect::<String>())
            });
            format!("  {}", runs.format("")).trim_end().to_owned()
        };
        lines.iter().map(line).join("\n")
    }

    fn paint_row(self, shape: &Rectangle, row: u16, cells: &mut [(char, Style)]) {
        let is_piece = matches!(shape.paint, Paint::Hero | Paint::Piece(_));
        if let Some((mark, style)) = self.brush(shape.paint) {
            // An edge keeps two pieces of one colour from running together.
            let edged = is_piece && self == Self::Colour && row + 1 == shape.height;
            cells.fill((mark, if edged { style.underline() } else { style }));
        }
        if let ([first, .., last], true) = (&mut *cells, is_piece) {
            (first.0, last.0) = if self == Self::Colour { (' ', '▕') } else { ('[', ']') };
        }
        if row == (shape.height - 1) / 2 || (is_piece && self == Self::Plain) {
            let indent = cells.len().saturating_sub(shape.label.chars().count()).div_ceil(2);
            for (cell, letter) in cells[indent..].iter_mut().zip(shape.label.chars()) {
                cell.0 = if letter.is_control() { ' ' } else { letter };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_are_clipped_and_labels_stay_text() {
        let mut picture = Picture::new(3, 2);
        picture.add(Rectangle::new(0, 0, 9, 9, Paint::Ground));
        picture.add(Rectangle::new(0, 0, 1, 2, Paint::Piece(9)).labelled("12"));
        picture.add(Rectangle::new(2, 1, 1, 1, Paint::Water).labelled("\x1b[2Jlong"));
        picture.add(Rectangle::new(7, 0, 1, 1, Paint::Hero).labelled("outside"));
        assert_eq!(Canvas::Plain.draw(&picture), "  [12]........\n  [12].... [2J");
    }

    #[test]
    fn a_small_level_still_has_a_bar() {
        assert_eq!(Canvas::Plain.bar(1, u64::MAX), "▏");
        assert_eq!(Canvas::Plain.bar(7, 7).chars().count(), 50);
    }
}
