//! Reads a table that gives each place a value: its estimate or its position.

use std::io::BufRead;

use search_core::text::InputError;

use crate::limits::{self, Reserve};
use crate::lines::{Lines, at_line, quoted};
use crate::number::Numbers;
use crate::rules::Route;
use crate::table::{Format, Kind, Row, Table};

impl Route {
    /// The value that `read` makes of each place's row. A row for a place that is not there is noted.
    pub(crate) fn read_by_place<T: Copy + PartialEq, E: From<InputError>>(
        &mut self,
        mut input: impl BufRead,
        kind: &Kind,
        reserve: Reserve<'_, E>,
        read: impl Fn(&Row<'_>, &mut Numbers) -> Result<T, InputError>,
    ) -> Result<Vec<Option<T>>, E> {
        let mut lines = Lines::new(&mut input, reserve)?;
        let mut table = Table::new(kind, &Format::default(), lines.head())?;
        let mut values = limits::filled(None, self.places.len(), reserve)?;
        let mut numbers = table.numbers();
        let mut unknown = None;
        let mut add = |row: Row<'_>| {
            let name = row.name(0);
            let value = read(&row, &mut numbers)?;
            let fault = |fault| at_line(row.line, format!("{} {fault}", quoted(name)));
            match self.places.get(name) {
                None => drop(unknown.get_or_insert_with(|| fault("is no place"))),
                Some(place) if values[place.index()].is_some_and(|earlier| earlier != value) => {
                    return Err(fault("has another value above"));
                }
                Some(place) => values[place.index()] = Some(value),
            }
            Ok(())
        };
        while let Some(line) = lines.next()? {
            table.row(line)?.map(&mut add).transpose()?;
        }
        while let Some(row) = table.next_marked(&self.places) {
            add(row)?;
        }
        numbers.finish()?;
        let notes = table.finish(&self.places)?;
        if values.iter().all(Option::is_none) {
            return Err(unknown.unwrap_or_else(|| InputError::new("it names no place")).into());
        }
        let notes = notes.into_iter().chain(unknown.map(|fault| fault.to_string()));
        self.notes.extend(notes.map(|note| format!("in the {}, {note}", kind.name)));
        Ok(values)
    }
}

/// The end of a sentence that names one of several places.
pub(crate) fn and_more(places: usize) -> String {
    match places {
        0 => String::new(),
        1 => " and 1 other place".to_owned(),
        _ => format!(" and {places} other places"),
    }
}
