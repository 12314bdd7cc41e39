//! A picture of a graph, before it is written.

use std::io::Write;

use crate::error::ExportError;
use crate::formats::dot::graphviz::{self, Format};
use crate::formats::dot::options::{DotOptions, Edges};
use crate::formats::dot::plan::Plan;
use crate::formats::dot::source;
use crate::model::graph::LabelledGraph;
use crate::output;

/// Graphviz's `dot` engine can take minutes to lay out a plain graph with more moves than this.
const MAX_PLAIN_MOVES: usize = 150;

/// A picture of a graph, laid out and ready to be streamed under the search's limits.
/// After an error, the writer may hold a part of the output.
pub struct Drawing<'a> {
    graph: LabelledGraph<'a>,
    /// `None` for a plain graph.
    plan: Option<Plan<'a>>,
}

impl<'a> Drawing<'a> {
    pub(crate) fn new(graph: LabelledGraph<'a>, options: &DotOptions) -> Result<Self, ExportError> {
        if !options.plain {
            Ok(Self { graph, plan: Some(Plan::new(graph, options)?) })
        } else if options.layout.is_some() {
            Err(ExportError::Conflict("a plain graph has no positions, so it takes no layout"))
        } else if options.pictures {
            Err(ExportError::Conflict("a plain graph has labels alone, so it takes no pictures"))
        } else if options.edges != Edges::All {
            Err(ExportError::Conflict("a plain graph has every move, not the forward ones alone"))
        } else {
            Ok(Self { graph, plan: None })
        }
    }

    /// Advice for the user, if the picture is too large to read or to lay out.
    pub fn note(&self) -> Option<String> {
        match &self.plan {
            Some(plan) if !plan.nodes.is_readable() => Some(format!(
                "{} states are too many to read in one picture: \
                 keep the first levels with --depth N, or browse them all with explore",
                self.graph.node_count()
            )),
            _ if self.is_slow_to_lay_out() => Some(format!(
                "a plain graph has no positions, and `dot` can take minutes to lay out {} \
                 moves: use `dot -Ksfdp`, or leave out --plain",
                self.graph.edge_count()
            )),
            _ => None,
        }
    }

    /// Writes the picture in Graphviz's language.
    pub fn write_dot(&self, out: &mut dyn Write) -> Result<(), ExportError> {
        output::buffered(out, |out| match &self.plan {
            Some(plan) => source::write_plan(plan, out),
            None => source::write_plain(self.graph, out),
        })
    }

    /// Has Graphviz render the picture into `out`. Graphviz is stopped at the timeout or by
    /// cancellation, but its memory is not limited.
    pub fn render(&self, format: Format, out: &mut dyn Write) -> Result<(), ExportError> {
        // Overlaps are allowed, because removing them needs a library that many builds lack.
        let flags = if self.is_slow_to_lay_out() { &["-Ksfdp", "-Goverlap=true"][..] } else { &[] };
        graphviz::run(&|to| self.write_dot(to), format, flags, self.graph.watch, out)
    }

    fn is_slow_to_lay_out(&self) -> bool {
        self.plan.is_none() && self.graph.edge_count() > MAX_PLAIN_MOVES
    }
}
