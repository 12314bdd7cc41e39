//! Fills the page's template with its styles, its data and its scripts.

use std::collections::BTreeMap;
use std::io::Write;

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::GzEncoder;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use search_runner::Strategy;
use serde_json::json;

use crate::error::ExportError;
use crate::formats::explorer::playable::Playable;
use crate::formats::explorer::{data, searches};
use crate::model::graph::LabelledGraph;
use crate::output::{self, Output};

/// Higher levels take several times as long, and save a few percent.
const GZIP_LEVEL: u32 = 3;
const TEMPLATE: &str = include_str!("page/index.html");
const STYLES: &str = concat!(
    include_str!("page/theme.css"),
    include_str!("page/frame.css"),
    include_str!("page/play.css"),
    include_str!("page/board.css"),
    include_str!("page/graph.css"),
    include_str!("page/watch.css"),
);

macro_rules! modules {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("page/", $name, ".js")))),*]
    };
}

/// The name and the source of each JavaScript module.
const MODULES: &[(&str, &str)] = modules![
    "base/dom",
    "base/geometry",
    "base/gestures",
    "base/ticker",
    "graph/camera",
    "graph/captions",
    "graph/edges",
    "graph/labels",
    "graph/legend",
    "graph/overlay",
    "graph/palette",
    "graph/pane",
    "graph/render-cache",
    "graph/renderer",
    "graph/view",
    "main",
    "model/address",
    "model/data",
    "model/game",
    "model/lookup",
    "model/messages",
    "model/puzzle",
    "model/search",
    "play/board",
    "play/handling",
    "play/moves",
    "play/pane",
    "play/piece",
    "play/place",
    "play/slides",
    "play/state-field",
    "watch/panel",
    "watch/player",
    "watch/shading"
];

/// What a `data:` URL cannot hold as it is, and `<`, which could end the script element.
const URL_ESCAPES: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b'<');

/// How [`StateGraph::write_explorer`](crate::StateGraph::write_explorer) writes its page.
///
/// ```
/// use search_export::ExplorerOptions;
///
/// assert_ne!(ExplorerOptions::default().hide_solution(), ExplorerOptions::default());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct ExplorerOptions {
    hides_solution: bool,
    strategies: Vec<Strategy>,
}

impl ExplorerOptions {
    /// Opens the page with the game alone. Distances, hints and the graph wait behind a button.
    pub fn hide_solution(mut self) -> Self {
        self.hides_solution = true;
        self
    }

    /// Puts a strategy first among the searches to watch, as for a weight or a width of your choice.
    /// The first two that are given are shown side by side.
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.strategies.push(strategy);
        self
    }
}

pub(crate) fn write(
    graph: LabelledGraph<'_>,
    puzzle: &dyn Playable,
    options: &ExplorerOptions,
    out: &mut dyn Write,
) -> Result<(), ExportError> {
    let page = TEMPLATE.replace("/*STYLES*/", STYLES).replace("/*IMPORT MAP*/", &import_map());
    let (head, rest) = page.split_once("/*DATA*/").expect("the template has this slot");
    let (middle, tail) = rest.split_once("/*SEARCHES*/").expect("the template has this slot");
    // The layouts take most of the time and memory, so they come before anything is written.
    let layouts = data::layouts(graph)?;
    output::buffered(out, |out| {
        out.write_all(head.as_bytes())?;
        compressed(out, |out| data::write(graph, puzzle, options.hides_solution, layouts, out))?;
        out.write_all(middle.as_bytes())?;
        compressed(out, |out| searches::write(graph, puzzle, &options.strategies, out))?;
        Ok(out.write_all(tail.as_bytes())?)
    })
}

/// Writes gzip as base64. That is a third of the size, and no label can end the script element.
fn compressed(
    out: &mut dyn Write,
    write: impl FnOnce(&mut Output<'_>) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    let mut gzip = GzEncoder::new(EncoderWriter::new(out, &STANDARD), Compression::new(GZIP_LEVEL));
    output::buffered(&mut gzip, write)?;
    gzip.finish()?.finish()?;
    Ok(())
}

/// Maps `explorer/NAME.js` to a `data:` URL of that module. The modules import each other by these
/// names, because a relative path cannot be resolved against a `data:` URL.
fn import_map() -> String {
    let imports = MODULES.iter().map(|(name, source)| {
        let source = utf8_percent_encode(source, URL_ESCAPES);
        (format!("explorer/{name}.js"), format!("data:text/javascript,{source}"))
    });
    json!({ "imports": BTreeMap::from_iter(imports) }).to_string()
}
