//! Where the places lie, for pictures.

use std::io::BufRead;

use search_core::Point;
use search_core::text::InputError;

use crate::by_place::and_more;
use crate::limits::Reserve;
use crate::lines::{at_line, quoted};
use crate::number::NO_NUMBER;
use crate::rules::Route;
use crate::table::{POSITIONS, Row};

impl Route {
    /// Reads lines of `name,x,y`, with x to the right and y upwards. Every place needs one.
    pub fn with_positions<E: From<InputError>>(
        mut self,
        input: impl BufRead,
        reserve: Reserve<'_, E>,
    ) -> Result<Self, E> {
        let points = self.read_by_place(input, &POSITIONS, reserve, |row, _| {
            Ok(Point { x: coordinate(row, 1)?, y: coordinate(row, 2)? })
        })?;
        let mut missing = self.places.all().filter(|place| points[place.index()].is_none());
        if let Some(first) = missing.next() {
            let name = quoted(self.places.name(first));
            return Err(InputError::new(format!(
                "it leaves out {name}{}",
                and_more(missing.count())
            ))
            .into());
        }
        self.positions = Some(points.into_iter().flatten().collect());
        Ok(self)
    }
}

fn coordinate(row: &Row<'_>, index: usize) -> Result<f64, InputError> {
    let cell = row.get(index).unwrap_or("");
    let value = cell.replace(',', ".").replace('−', "-").parse().ok();
    value
        .filter(|value: &f64| value.is_finite())
        .ok_or_else(|| at_line(row.line, format!("{} {NO_NUMBER}", quoted(cell))))
}
