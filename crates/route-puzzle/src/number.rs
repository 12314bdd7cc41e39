//! Reads costs as exact decimals, with a decimal point or a decimal comma.

use search_core::text::InputError;

use crate::lines::{at_line, quoted};

pub(crate) const NO_NUMBER: &str = "is not a number such as 12 or 1234.5, with no unit";

/// `units / 10^decimals`, with as few decimals as it can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub(crate) units: u64,
    pub(crate) decimals: u8,
}

impl Number {
    /// Its units at this many decimals, rounded down, or `None` if they do not fit.
    #[inline]
    pub(crate) fn units_at(self, decimals: u8) -> Option<u64> {
        let factor = 10_u64.checked_pow(self.decimals.abs_diff(decimals).into());
        match decimals < self.decimals || self.units == 0 {
            true => Some(factor.map_or(0, |factor| self.units / factor)),
            false => self.units.checked_mul(factor?),
        }
    }
}

/// Whether the cell is meant as a number, though it may be a wrong one, such as `$5` or `1.5 km`.
#[inline]
pub(crate) fn looks_numeric(cell: &str) -> bool {
    let digits = cell.trim_start_matches([' ', '+', '-', '−', '.', ',', '$', '€', '£']);
    digits.starts_with(|c: char| c.is_ascii_digit()) || is_infinite(cell) || cell == "NaN"
}

pub(crate) fn is_infinite(cell: &str) -> bool {
    ["inf", "infinity", "∞"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The first use of a point or a comma in a file's numbers.
struct Mark {
    line: u64,
    cell: String,
    /// Whether some use of it cannot be one that groups thousands.
    is_decimal: bool,
}

/// Reads the numbers of one file. A comma or a point may also group thousands, so their use is
/// kept until the file has shown which it is.
pub(crate) struct Numbers {
    point: Option<Mark>,
    comma: Option<Mark>,
    /// Spreadsheets write semicolons between cells where a point groups thousands.
    is_point_in_doubt: bool,
}

impl Numbers {
    pub(crate) fn new(is_point_in_doubt: bool) -> Self {
        Self { point: None, comma: None, is_point_in_doubt }
    }

    #[inline]
    pub(crate) fn read(&mut self, cell: &str, line: u64) -> Result<Number, InputError> {
        match cell.parse() {
            Ok(units) => Ok(Number { units, decimals: 0 }),
            Err(_) => self
                .read_decimal(cell, line)
                .map_err(|fault| at_line(line, format!("{} {fault}", quoted(cell)))),
        }
    }

    fn read_decimal(&mut self, cell: &str, line: u64) -> Result<Number, &'static str> {
        const TOO_LONG: &str = "has too many digits to be summed exactly; round it";
        let unsigned = cell.strip_prefix(['+', '-', '−']).unwrap_or(cell);
        let (digits, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| NO_NUMBER)?;
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let is_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        if !is_digits || whole.len() + fraction.len() == 0 {
            return Err(NO_NUMBER);
        }
        if whole.len() < digits.len() {
            let mark = if digits.contains(',') { &mut self.comma } else { &mut self.point };
            let mark =
                mark.get_or_insert_with(|| Mark { line, cell: quoted(cell), is_decimal: false });
            mark.is_decimal |= fraction.len() != 3 || whole.len() > 3 || whole.starts_with('0');
        }
        let fraction = fraction.trim_end_matches('0');
        let append =
            |units: u64, digit: u8| units.checked_mul(10)?.checked_add((digit - b'0').into());
        let mut units =
            whole.bytes().chain(fraction.bytes()).try_fold(0, append).ok_or(TOO_LONG)?;
        if units > 0 && cell.starts_with(['-', '−']) {
            return Err("is negative");
        }
        let mut decimals = fraction.len() as i64 - i64::from(exponent);
        while decimals > 0 && units.is_multiple_of(10) {
            units /= 10;
            decimals -= 1;
        }
        while decimals < 0 {
            units = units.checked_mul(10).ok_or(TOO_LONG)?;
            decimals += 1;
        }
        Ok(Number { units, decimals: decimals.try_into().map_err(|_| TOO_LONG)? })
    }

    /// Fails if a comma or a point that was read as decimal could be grouping thousands.
    pub(crate) fn finish(self) -> Result<(), InputError> {
        const DOUBT: &str = "could be thousands or a decimal; write it as 1234 or as 1.2340";
        let (mark, fault) = match (self.comma, self.point) {
            (Some(comma), Some(Mark { line, cell, .. })) => {
                (comma, format!("has a comma, but {cell} on line {line} has a point"))
            }
            (Some(comma), None) if !comma.is_decimal => (comma, DOUBT.to_owned()),
            (None, Some(point)) if !point.is_decimal && self.is_point_in_doubt => {
                (point, DOUBT.to_owned())
            }
            _ => return Ok(()),
        };
        Err(at_line(mark.line, format!("{} {fault}", mark.cell)))
    }
}
