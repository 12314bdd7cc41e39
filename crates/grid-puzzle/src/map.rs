//! Reads a map: its walls, what its cells cost, and the starts and goals that it marks.

use search_core::text::InputError;
use search_core::text::grid::{Cell, CellGrid, Line, common_width};

use crate::legend::{Role, Signs};
use crate::moving_ai;
use crate::options::{Amount, Numbers, Options};
use crate::rows::{self, BLANK, Layout, MAX_SIDE};

/// A map as its text gives it.
pub(crate) struct Map {
    pub(crate) is_floor: CellGrid<bool>,
    /// What it costs to enter each cell, under `Numbers::Cost`.
    pub(crate) costs: Option<CellGrid<Amount>>,
    pub(crate) starts: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
    pub(crate) is_moving_ai: bool,
    pub(crate) notes: Vec<String>,
}

/// Whether a text starts as a Moving AI map does, or is a maze in the usual signs with both ends.
pub fn is_maze(text: &str) -> bool {
    let has_header = |lines: Vec<Line<'_>>| !matches!(moving_ai::rows(&lines), Ok(None));
    let has_ends =
        |map: Map| map.is_floor.height() > 1 && map.starts.len() == 1 && !map.goals.is_empty();
    rows::all_lines(text).is_ok_and(has_header)
        || Map::read(text, &Options::default()).is_ok_and(has_ends)
            && text.contains(['#', '%', '█'])
}

impl Map {
    pub(crate) fn read(text: &str, options: &Options) -> Result<Self, InputError> {
        let lines = rows::all_lines(text)?;
        let mut notes = Vec::new();
        let below_header = moving_ai::rows(&lines)?;
        let is_moving_ai = below_header.is_some();
        let (rows, layout) = match below_header {
            Some(rows) => (rows, Layout::Characters),
            None => rows::find(text, &lines, &options.legend, &mut notes)?,
        };
        let holds = |sign: char| rows.iter().any(|row| row.text.contains(sign));
        let signs = match is_moving_ai {
            true => options.legend.for_moving_ai(),
            false => options.legend.for_maze(holds),
        };
        let widths: Vec<_> = rows.iter().map(|row| layout.width(row.text)).collect();
        let width = widths.iter().copied().max().unwrap_or(0);
        if width.max(rows.len()) > MAX_SIDE {
            return Err(InputError::new(format!(
                "the map has {} rows of {width} cells, but may have {MAX_SIDE} of either at most",
                rows.len()
            )));
        }
        let map = Self {
            is_floor: CellGrid::new(width as u16),
            costs: (options.numbers == Some(Numbers::Cost)).then(|| CellGrid::new(width as u16)),
            starts: Vec::new(),
            goals: Vec::new(),
            is_moving_ai,
            notes,
        };
        let numbers = options.numbers;
        let mut reader = Reader { map, signs, numbers, has_numbers: false, has_blanks: false };
        rows.iter().try_for_each(|row| reader.add_row(row, layout))?;
        reader.finish(&widths)
    }
}

/// Fills a map a row at a time.
struct Reader {
    map: Map,
    signs: Signs,
    numbers: Option<Numbers>,
    has_numbers: bool,
    has_blanks: bool,
}

impl Reader {
    fn add_row(&mut self, row: &Line<'_>, layout: Layout) -> Result<(), InputError> {
        let y = self.map.is_floor.height();
        let mut cells = Vec::with_capacity(self.map.is_floor.width().into());
        layout.cut(row.text, |text| {
            let cell = Cell::new(cells.len() as u16, y);
            let (role, cost) = self.meaning(text).map_err(|fault| row.error(fault))?;
            match role {
                Role::Start => self.map.starts.push(cell),
                Role::Goal => self.map.goals.push(cell),
                Role::Wall | Role::Floor => {}
            }
            cells.push((role != Role::Wall, cost));
            Ok::<_, InputError>(())
        })?;
        if self.has_numbers && self.has_blanks {
            return Err(row.error("the map has an empty cell among its numbers"));
        }
        let blank_is_floor = self.signs.role(' ') != Some(Role::Wall);
        self.map.is_floor.push_row(cells.iter().map(|&(is_floor, _)| is_floor), blank_is_floor);
        if let Some(costs) = &mut self.map.costs {
            costs.push_row(cells.iter().map(|&(_, cost)| cost), Amount::ONE);
        }
        Ok(())
    }

    /// What a cell is, and what it costs to enter.
    fn meaning(&mut self, text: &str) -> Result<(Role, Amount), String> {
        let mut characters = text.chars();
        let sign = characters.next().filter(|_| characters.next().is_none());
        self.has_blanks |= text == BLANK;
        if let Some(role) = sign.and_then(|sign| self.signs.role(sign)) {
            return match self.numbers {
                Some(Numbers::Cost) if role != Role::Wall => Err(format!(
                    "{} has no cost; write a number there, and give the ends with --from and --to",
                    quoted(text)
                )),
                _ => Ok((role, Amount::ONE)),
            };
        }
        let Some(number) = text.parse().ok().filter(|number: &f64| number.is_finite()) else {
            return Err(match sign {
                Some(sign) => format!(
                    "{} is none of the usual signs; say what it means with --legend, as in \
                     --legend 'wall={}', or floor=, start= or goal=",
                    quoted(text),
                    sign.escape_debug()
                ),
                None => format!("{} is neither a number nor one character", quoted(text)),
            });
        };
        self.has_numbers = true;
        let role = |is_wall| if is_wall { Role::Wall } else { Role::Floor };
        match self.numbers {
            Some(Numbers::Cost) => {
                Ok((Role::Floor, Amount::try_from(number).map_err(|fault| fault.to_string())?))
            }
            Some(Numbers::Wall) => Ok((role(number != 0.0), Amount::ONE)),
            Some(Numbers::Floor) => Ok((role(number == 0.0), Amount::ONE)),
            None => Err("the map has numbers, so say what they mean: --numbers cost (of entering \
                         the cell), --numbers wall (all but 0 are walls) or --numbers floor (0 is \
                         a wall)"
                .to_owned()),
        }
    }

    fn finish(mut self, widths: &[usize]) -> Result<Map, InputError> {
        if self.numbers.is_some() && !self.has_numbers {
            return Err(InputError::new("the map has no numbers, so leave out --numbers"));
        }
        // An editor trims the spaces from the end of a row, but nothing else.
        if let Err(uneven) = common_width(widths.iter().copied()) {
            if !self.has_blanks {
                return Err(uneven);
            }
            self.map.notes.push(format!("{uneven}; short rows are filled up with spaces"));
        }
        Ok(self.map)
    }
}

/// A cell's text, for a message.
fn quoted(text: &str) -> String {
    match text {
        BLANK => "an empty cell".to_owned(),
        _ => format!("`{}`", text.chars().take(24).collect::<String>().escape_debug()),
    }
}
