//! Writes a graph with petgraph's `Dot`, and any text as a string that Graphviz shows as it is.
//!
//! `Dot` does not escape attributes, and in a label it leaves `&`, control characters and strings
//! that are too long for Graphviz. So labels are given to it as attributes, quoted here.

use std::fmt::{self, Display, Formatter, Write as _};
use std::io::Write as _;

use petgraph::dot::{Config, Dot};
use petgraph::visit::{GraphProp, IntoEdgeReferences, IntoNodeReferences, NodeIndexable, NodeRef};
use search_runner::Watch;

use crate::error::ExportError;
use crate::output::Output;

pub(super) const POINTS_PER_INCH: f64 = 72.0;
/// Graphviz reads 16,382 bytes of a string at most, and an escaped character takes up to 5.
const PIECE_CHARS: usize = 1_500;

/// Writes a statement for each node and each edge, with these attributes. The caller writes the
/// header before them and the closing brace.
pub(super) fn write_graph<G>(
    graph: G,
    node_attributes: &dyn Fn(G::NodeId) -> String,
    edge_attributes: &dyn Fn(G::EdgeRef) -> String,
    watch: &Watch,
    out: &mut Output<'_>,
) -> Result<(), ExportError>
where
    G: IntoNodeReferences + IntoEdgeReferences + NodeIndexable + GraphProp,
{
    let config = [Config::GraphContentOnly, Config::NodeNoLabel, Config::EdgeNoLabel];
    let of_node = |_, node: G::NodeRef| node_attributes(node.id()) + " ";
    let of_edge = |_, edge| edge_attributes(edge) + " ";
    let dot = Dot::with_attr_getters(graph, &config, &of_edge, &of_node);
    let mut sink = Sink { out, watch, status: Ok(()) };
    let written = write!(sink, "{}", Unweighted(dot));
    debug_assert_eq!(written.is_ok(), sink.status.is_ok(), "only the sink can fail");
    sink.status
}

/// `Dot` itself displays only a graph whose weights do, even if it shows none of them.
struct Unweighted<'a, G: IntoNodeReferences + IntoEdgeReferences>(Dot<'a, G>);

impl<G> Display for Unweighted<'_, G>
where
    G: IntoNodeReferences + IntoEdgeReferences + NodeIndexable + GraphProp,
{
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.graph_fmt(f, |_, _| Ok(()), |_, _| Ok(()))
    }
}

/// Passes text on, polls the watch after each line, and keeps the reason why it failed.
struct Sink<'s, 'o> {
    out: &'s mut Output<'o>,
    watch: &'s Watch<'s>,
    status: Result<(), ExportError>,
}

impl fmt::Write for Sink<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.status = self.out.write_all(text.as_bytes()).map_err(ExportError::from);
        if self.status.is_ok() && text.ends_with('\n') {
            self.status = self.watch.check().map_err(ExportError::from);
        }
        if self.status.is_ok() { Ok(()) } else { Err(fmt::Error) }
    }
}

pub(super) enum Quoted<'a> {
    Label(&'a str),
    /// Graphviz unescapes the backslashes of a tooltip twice.
    Tooltip(&'a str),
}

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (text, backslash) = match *self {
            Self::Label(text) => (text, r"\\"),
            Self::Tooltip(text) => (text, r"\\\\"),
        };
        f.write_char('"')?;
        for (n, character) in text.chars().enumerate() {
            if n > 0 && n % PIECE_CHARS == 0 {
                f.write_str("\" + \"")?;
            }
            match character {
                '"' => f.write_str("\\\"")?,
                '\\' => f.write_str(backslash)?,
                '&' => f.write_str("&amp;")?,
                '\n' => f.write_str(r"\n")?,
                other => f.write_char(visible(other))?,
            }
        }
        f.write_char('"')
    }
}

/// SVG cannot hold control characters, so they are replaced by Unicode's Control Pictures.
fn visible(character: char) -> char {
    match character {
        '\t' => character,
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        '\x7f' => '␡',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
