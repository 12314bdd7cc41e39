//! `solve -o`: the solution as a sheet of drawn states, or as a path on its map.

use search_core::Puzzle;
use search_export::{Format, Sheet};
use search_runner::{Answer, Outcome, Search};

use crate::args::Args;
use crate::error::Error;
use crate::reply::Reply;
use crate::request::Request;

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let args = request.args;
    let format = format_of(args)?;
    let answer = match args.strategies.first() {
        Some(&strategy) => search.find_with(strategy)?.answer,
        None if args.any => search.find()?.answer,
        None => match search.solve_lazily()? {
            Outcome::Solved(lazy) => {
                Answer::Solved(match lazy.searched() {
                    Some(solution) => solution.clone(),
                    None => {
                        // A closed form knows its length at once, where a search might take hours.
                        Sheet::check_length(lazy.length())?;
                        search.solve()?.into_result()?
                    }
                })
            }
            Outcome::Impossible(why) => Answer::Impossible(why),
            Outcome::GaveUp(stop) => Answer::GaveUp(stop),
        },
    };
    let sheet = match answer {
        Answer::Solved(ref solution) | Answer::Found(ref solution) => {
            request.note_stats(solution.stats);
            let sheet = Sheet::new(search, solution)?;
            match args.strategies.first() {
                Some(&strategy) => sheet.shading(search, strategy)?,
                None => sheet,
            }
        }
        Answer::Impossible(why) => {
            request.note(format!("{why}, so there is no sheet to write"));
            return reply.print("impossible");
        }
        Answer::GaveUp(stop) => return Err(Error::gave_up(stop)),
    };
    write(sheet, matches!(answer, Answer::Solved(_)), format, request, reply)
}

fn format_of(args: &Args) -> Result<Format, Error> {
    let Some(file) = args.output.as_deref() else { return Ok(Format::Svg) };
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(Format::Svg),
        Some("png") => Ok(Format::Png),
        Some("pdf") => Ok(Format::Pdf),
        _ => Err(Error::new(
            "solve -o draws the solution, so its file must end in .svg, .png or .pdf",
        )),
    }
}

fn write(
    sheet: Sheet,
    is_best: bool,
    format: Format,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let mut sheet = sheet.titled(reply.caption.as_str());
    if !is_best {
        request.note("this solution is not proved best");
        sheet = sheet.not_proved_best();
    }
    reply.document(request.args.output.as_deref(), |out| Ok(sheet.render(format, out)?))
}
