//! Pictures and bars for a terminal. Without colour, characters tell the boxes apart.

use std::io::{self, IsTerminal};
use std::ops::Range;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use itertools::Itertools;
use search_core::{Paint, Picture, Rectangle};
use unicode_width::UnicodeWidthChar;

/// A unit of a picture is four columns wide, or fewer if the picture would then be wider than this.
const MAX_COLUMNS: usize = 78;
const BAR_COLUMNS: u64 = 50;
/// Backgrounds for pieces, from the 256-colour palette.
const PIECE_COLOURS: [u8; 8] = [153, 222, 151, 218, 183, 180, 116, 187];
/// Stands in the second column of a wide letter, and is not printed.
const COVERED: char = '\0';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColourMode {
    Colour,
    Plain,
}

fn colours(text: u8, background: u8) -> Style {
    Ansi256Color(text).on(Ansi256Color(background))
}

impl ColourMode {
    /// `None` unless stdout is a terminal. anstream reads `NO_COLOR`, `CLICOLOR` and `TERM`.
    pub(crate) fn of_stdout() -> Option<Self> {
        io::stdout().is_terminal().then(|| match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Self::Plain,
            _ => Self::Colour,
        })
    }

    /// A bar for `value`, where the longest stands for `greatest`.
    pub(crate) fn bar(self, value: u64, greatest: u64) -> String {
        let eighths =
            (u128::from(value) * u128::from(BAR_COLUMNS * 8)).div_ceil(greatest.max(1).into());
        let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths as usize % 8];
        let style = if self == Self::Colour { Ansi256Color(32).on_default() } else { Style::new() };
        format!("{style}{}{tip}{style:#}", "█".repeat(eighths as usize / 8))
    }

    /// The character and the style that fill a box.
    fn fill(self, paint: Paint) -> Option<(char, Style)> {
        let (mark, colour) = match paint {
            Paint::Ground => ('.', colours(16, 252)),
            Paint::Wall => ('#', colours(231, 240)),
            Paint::Target => (':', colours(16, 194)),
            Paint::Water => ('~', colours(231, 32)),
            Paint::Hero => ('*', colours(231, 160)),
            Paint::Piece(number) => {
                (' ', colours(16, PIECE_COLOURS[usize::from(number) % PIECE_COLOURS.len()]))
            }
            _ => return None,
        };
        Some(if self == Self::Colour { (' ', colour) } else { (mark, Style::new()) })
    }

    pub(crate) fn draw(self, picture: &Picture) -> String {
        let unit = (MAX_COLUMNS / usize::from(picture.width).max(1)).clamp(1, 4);
        let blank = vec![(' ', Style::new()); usize::from(picture.width) * unit];
        let mut lines = vec![blank; picture.height.into()];
        for shape in picture.shapes() {
            for (y, line) in (0..picture.height).zip(&mut lines) {
                for run in runs(shape, y) {
                    let [left, right] = [run.start, run.end].map(|x| (x * unit).min(line.len()));
                    blank_cut_letter(line, left);
                    blank_cut_letter(line, right);
                    let below = runs(shape, y + 1);
                    let is_lowest =
                        |column| !below.iter().any(|run| run.contains(&((left + column) / unit)));
                    self.paint_run(shape[0].paint, &is_lowest, &mut line[left..right]);
                    let Rectangle { x, y: top, height, paint, label, .. } = &shape[0];
                    let is_middle =
                        y.checked_sub(*top) == height.checked_sub(1).map(|last| last / 2);
                    if is_middle && run.contains(&usize::from(*x))
                        || is_piece(*paint) && self == Self::Plain
                    {
                        write_label(label, &mut line[left..right]);
                    }
                }
            }
        }
        let line = |cells: &Vec<(char, Style)>| {
            let runs = cells.chunk_by(|a, b| a.1 == b.1).map(|run| {
                let style = run[0].1;
                let letters = run.iter().map(|cell| cell.0).filter(|&letter| letter != COVERED);
                format!("{style}{}{style:#}", letters.collect::<String>())
            });
            format!("  {}", runs.format("")).trim_end().to_owned()
        };
        lines.iter().map(line).join("\n")
    }

    /// Paints one row of a shape. `is_lowest` says whether the shape ends below a column.
    fn paint_run(
        self,
        paint: Paint,
        is_lowest: &dyn Fn(usize) -> bool,
        cells: &mut [(char, Style)],
    ) {
        if let Some((mark, style)) = self.fill(paint) {
            for (column, cell) in cells.iter_mut().enumerate() {
                // An underline separates two pieces of the same colour.
                let underlined = is_piece(paint) && self == Self::Colour && is_lowest(column);
                *cell = (mark, if underlined { style.underline() } else { style });
            }
        }
        if let ([first, .., last], true) = (cells, is_piece(paint)) {
            (first.0, last.0) = if self == Self::Colour { (' ', '▕') } else { ('[', ']') };
        }
    }
}

fn is_piece(paint: Paint) -> bool {
    matches!(paint, Paint::Hero | Paint::Piece(_))
}

/// The stretches of a row, in units, that a shape's boxes cover.
fn runs(shape: &[Rectangle], y: u16) -> Vec<Range<usize>> {
    let in_row =
        shape.iter().filter(|part| y.checked_sub(part.y).is_some_and(|row| row < part.height));
    let spans = in_row.map(|part| part.x.into()..usize::from(part.x) + usize::from(part.width));
    let join = |a: Range<usize>, b: Range<usize>| {
        if b.start <= a.end { Ok(a.start..a.end.max(b.end)) } else { Err((a, b)) }
    };
    spans.sorted_by_key(|span| span.start).coalesce(join).collect()
}

fn write_label(label: &str, cells: &mut [(char, Style)]) {
    let mut columns: Vec<_> = label.chars().flat_map(columns_of).collect();
    if columns.get(cells.len()) == Some(&COVERED) {
        columns.truncate(cells.len().saturating_sub(1));
    }
    let indent = cells.len().saturating_sub(columns.len()).div_ceil(2);
    blank_cut_letter(cells, indent);
    blank_cut_letter(cells, indent + columns.len());
    for (cell, letter) in cells[indent..].iter_mut().zip(columns) {
        cell.0 = letter;
    }
}

/// A character for each column that the letter takes. A control character becomes a space.
fn columns_of(letter: char) -> impl Iterator<Item = char> {
    let letter = if letter.is_control() { ' ' } else { letter };
    [letter, COVERED].into_iter().take(letter.width().unwrap_or(1))
}

/// Erases a wide letter that lies across the left edge of this column.
fn blank_cut_letter(cells: &mut [(char, Style)], column: usize) {
    if column > 0 && cells.get(column).is_some_and(|cell| cell.0 == COVERED) {
        cells[column - 1].0 = ' ';
        cells[column].0 = ' ';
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
        assert_eq!(ColourMode::Plain.draw(&picture), "  [12]........\n  [12].... [2J");
    }

    #[test]
    fn an_l_is_one_piece() {
        let mut picture = Picture::new(2, 2);
        picture.add_shape([(0, 0), (1, 0), (0, 1)], Paint::Piece(0), "L");
        assert_eq!(ColourMode::Plain.draw(&picture), "  [   L  ]\n  [ L]");
        // Only the arm that has nothing below it is underlined, and only the far end has an edge.
        let coloured = ColourMode::Colour.draw(&picture);
        let (style, top) = (colours(16, PIECE_COLOURS[0]), coloured.lines().next().unwrap());
        let underlined = style.underline();
        assert_eq!(top, format!("  {style}    {style:#}{underlined}L  ▕{underlined:#}"));
    }

    #[test]
    fn a_wide_letter_takes_two_columns() {
        let mut picture = Picture::new(3, 1);
        picture.add(Rectangle::new(0, 0, 1, 1, Paint::Piece(0)).labelled("曹"));
        picture.add(Rectangle::new(1, 0, 1, 1, Paint::Water).labelled("a关羽"));
        picture.add(Rectangle::new(2, 0, 1, 1, Paint::Wall));
        assert_eq!(ColourMode::Plain.draw(&picture), "  [曹]~a关####");
    }

    #[test]
    fn a_small_level_still_has_a_bar() {
        assert_eq!(ColourMode::Plain.bar(1, u64::MAX), "▏");
        assert_eq!(ColourMode::Plain.bar(7, 7).chars().count(), 50);
    }
}
