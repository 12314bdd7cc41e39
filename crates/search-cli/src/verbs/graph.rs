//! `graph` and `explore`. The output is streamed, so a run that gives up may leave a part of it
//! on stdout, but never in a file.

use std::io::Write;

use search_core::Puzzle;
use search_export::{DotOptions, Drawing, ExplorerOptions, Format, StateGraph};
use search_runner::{Limit, Search};

use crate::args::{Args, Verb};
use crate::error::Error;
use crate::reply::Reply;
use crate::request::Request;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Dot,
    Json,
    Image(Format),
    Page,
}

impl Form {
    fn of(args: &Args) -> Result<Self, Error> {
        let extension = args.output.as_ref().map(|path| path.extension().unwrap_or_default());
        let extension = extension.map(|extension| extension.to_string_lossy().to_lowercase());
        let form = match extension.as_deref() {
            _ if args.verb == Verb::Explore => Self::Page,
            None if args.json => Self::Json,
            None | Some("dot" | "gv") => Self::Dot,
            Some("json") => Self::Json,
            Some("svg") => Self::Image(Format::Svg),
            Some("png") => Self::Image(Format::Png),
            Some("pdf") => Self::Image(Format::Pdf),
            Some(_) => {
                return Err(Error::new(
                    "the file for -o must end in .dot, .json, .svg, .png or .pdf",
                ));
            }
        };
        let styled = args.plain || args.pictures || args.layout.is_some() || args.edges.is_some();
        match form {
            Self::Json if styled => Err(Error::new(
                "--edges, --layout, --pictures and --plain shape a picture, not JSON",
            )),
            Self::Dot | Self::Image(_) if args.json => {
                Err(Error::new("with --json, the file for -o must end in .json"))
            }
            _ => Ok(form),
        }
    }
}

fn options(args: &Args) -> DotOptions {
    let options = args.layout.into_iter().fold(DotOptions::default(), DotOptions::layout);
    let options = args.edges.into_iter().fold(options, DotOptions::edges);
    let options = if args.pictures { options.pictures() } else { options };
    if args.plain { options.plain() } else { options }
}

pub(super) fn answer<P: Puzzle>(
    search: &Search<'_, P>,
    request: &Request<'_>,
    reply: &mut Reply<'_>,
) -> Result<(), Error> {
    let args = request.args;
    let form = Form::of(args)?;
    let graph = StateGraph::new(search).inspect_err(|error| {
        if let search_runner::Error::GaveUp(stop) = error
            && let (Limit::States, Some(depth)) = (stop.limit, stop.proved)
        {
            request.note(format!("--depth {depth} would keep the part that fits"));
        }
    })?;
    request.note_stats(graph.stats());
    let graph = graph.titled(reply.caption.as_str());
    let file = args.output.as_deref();
    match form {
        Form::Json => {
            reply.document(file, |out| Ok(graph.write_json(out)?))?;
            if file.is_none() { reply.print("") } else { Ok(()) }
        }
        Form::Page => {
            let strategies = args.strategies.iter().copied();
            let options = strategies.fold(ExplorerOptions::default(), ExplorerOptions::strategy);
            let options = if args.hide_solution { options.hide_solution() } else { options };
            reply.document(file, |out| Ok(graph.write_explorer(&options, out)?))
        }
        Form::Dot | Form::Image(_) => {
            let drawing = graph.drawing(&options(args))?;
            drawing.note().inspect(|note| request.note(note));
            reply.document(file, |out| draw(&drawing, form, out))
        }
    }
}

fn draw(drawing: &Drawing<'_>, form: Form, out: &mut dyn Write) -> Result<(), Error> {
    match form {
        Form::Image(format) => Ok(drawing.render(format, out)?),
        _ => Ok(drawing.write_dot(out)?),
    }
}
