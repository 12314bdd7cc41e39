//! The two fonts of a drawing, and the room that text takes in them.

/// The widths of Helvetica from ` ` to `~`, in thousandths of an em. Arial's are the same.
const HELVETICA: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
/// The scripts from here on are taken to be a full em wide.
pub(crate) const FIRST_WIDE: char = '\u{2e80}';
/// A reader's machine may draw text in a font that is this much wider.
const SLACK: f64 = 1.08;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    Helvetica,
    /// For a state's label, whose lines may form a grid.
    Courier,
}

impl Family {
    /// Its name in PDF and in Graphviz.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Helvetica => "Helvetica",
            Self::Courier => "Courier",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub(crate) family: Family,
    pub(crate) size: f64,
}

impl Font {
    pub(crate) const fn helvetica(size: f64) -> Self {
        Self { family: Family::Helvetica, size }
    }

    pub(crate) fn width(self, text: &str) -> f64 {
        let ems = |character| match character {
            FIRST_WIDE.. => 1.0,
            ' '..='~' if self.family == Family::Helvetica => {
                f64::from(HELVETICA[character as usize - ' ' as usize]) / 1000.0
            }
            _ => 0.6,
        };
        text.chars().map(ems).sum::<f64>() * self.size
    }

    /// The width to keep free for the text.
    pub(crate) fn room(self, text: &str) -> f64 {
        self.width(text) * SLACK
    }

    pub(crate) fn line_height(self) -> f64 {
        self.size * 1.25
    }

    /// How far the baseline lies below the middle of a capital letter.
    pub(crate) fn baseline(self) -> f64 {
        self.size * 0.35
    }

    /// Breaks text into lines that fit `width`, after a separator if there is one. Text that needs
    /// more than `max_lines` ends in dots.
    pub(crate) fn wrap(self, text: &str, width: f64, max_lines: usize) -> Vec<String> {
        let mut lines = vec![String::new()];
        for character in text.trim_end().chars() {
            let is_last = lines.len() == max_lines;
            let line = lines.last_mut().expect("there is always a line");
            let is_full = self.room(&format!("{line}{character}")) > width;
            if character != '\n' && !is_full {
                line.push(character);
            } else if is_last {
                let kept = line.char_indices().nth_back(2).filter(|_| is_full);
                line.replace_range(kept.map_or(line.len(), |(end, _)| end).., "...");
                break;
            } else if character == '\n' {
                lines.push(String::new());
            } else {
                let end = line.rfind([' ', ',', '/']).map_or(line.len(), |at| at + 1);
                let rest = format!("{}{character}", line.split_off(end));
                lines.push(rest);
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_broken_at_separators_and_cut_with_dots() {
        let font = Font { family: Family::Courier, size: 10.0 };
        let wrap = |text| font.wrap(text, font.room("12345678"), 2);
        assert_eq!(wrap("ab\ncd\n"), ["ab", "cd"]);
        assert_eq!(wrap("one,two,three"), ["one,two,", "three"]);
        assert_eq!(wrap("one twotwo"), ["one ", "twotwo"]);
        assert_eq!(wrap("ééééééééééééééééé"), ["éééééééé", "ééééé..."]);
        assert_eq!(wrap("a\nb\nc"), ["a", "b..."]);
    }
}
