//! The search tree of a textbook strategy, as a picture. Graphviz's `dot` engine lays out a tree
//! quickly, so this picture has no positions of its own.

use std::collections::HashMap;
use std::io::Write;
use std::iter;

use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef as _;
use search_core::{Decimal, Puzzle};
use search_runner::{Answer, Effort, Error, Limit, Priority, Search, Strategy, TreeNode, Watch};

use crate::error::ExportError;
use crate::formats::dot::graphviz::{self, Format};
use crate::formats::dot::source::{BLUE, GREEN, ORANGE};
use crate::formats::dot::syntax::Quoted::{Label, Tooltip};
use crate::formats::dot::syntax::write_graph;
use crate::formats::dot::text::{self, MOVE_FONT, STATE_FONT};
use crate::output::{self, Output};

/// A tree with more leaves than this grows to the right, because labels are wider than tall.
const MAX_LEAVES_ACROSS: usize = 12;

/// The nodes that a [`Strategy`] generated and kept, numbered in the order of their expansion. A
/// strategy that starts again has a tree for each iteration.
///
/// ```
/// use search_export::SearchTree;
/// use search_runner::{Search, Strategy};
#[doc = include_str!("../../ten.md")]
///
/// let mut dot = Vec::new();
/// SearchTree::new(&Search::new(&Ten), Strategy::DepthFirst)?.write_dot(&mut dot)?;
/// assert!(String::from_utf8_lossy(&dot).contains("dfs: 5 expanded"));
/// # Ok::<(), search_export::ExportError>(())
/// ```
pub struct SearchTree {
    title: String,
    summary: String,
    /// An edge leads from a parent to its child, and has the label of that move.
    tree: DiGraph<Node, String>,
    /// By [`TreeNode::id`].
    indices: HashMap<u64, NodeIndex>,
    watch: Watch<'static>,
}

struct Node {
    state: String,
    g: Decimal,
    h: Option<Decimal>,
    f: Priority,
    /// The step that expanded it.
    step: Option<u64>,
    /// The limit on f in the iteration that expanded it.
    bound: Option<Priority>,
    is_backward: bool,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Other,
    OnSolution,
    Goal,
}

impl SearchTree {
    /// Runs the search to its end. At a limit it fails with [`Error::GaveUp`], except that a beam
    /// or a depth-limited search which runs out of states is drawn. The limits
    /// hold for writing the picture too.
    pub fn new<P: Puzzle>(search: &Search<'_, P>, strategy: Strategy) -> Result<Self, Error> {
        let puzzle = search.puzzle();
        let decimal = |cost| Decimal::new(cost, puzzle.cost_decimals());
        let add = |tree: &mut Self, node: &TreeNode<P::State>| {
            let drawn = Node {
                state: puzzle.state_label(&node.state),
                g: decimal(node.g),
                h: node.h.map(decimal),
                f: node.f,
                step: None,
                bound: None,
                is_backward: node.is_backward,
                role: Role::Other,
            };
            tree.add(node.id, drawn)
        };
        let mut tree = Self::empty(search.watch());
        // The best node of each state on the goals' side, which is the latest.
        let mut far_nodes = HashMap::new();
        let mut steps = search.steps(strategy)?;
        for step in steps.by_ref() {
            let parent = add(&mut tree, &step.node);
            tree.tree[parent].step = Some(step.number);
            tree.tree[parent].bound = step.bound;
            for child in &step.children {
                let index = add(&mut tree, child);
                tree.tree.add_edge(parent, index, move_label(puzzle, &step.node, child));
            }
            let far = iter::once(&step.node).chain(&step.children).filter(|node| node.is_backward);
            far_nodes.extend(far.map(|node| (node.state.clone(), tree.indices[&node.id])));
        }
        // A root that was never expanded is not in the tree yet.
        for waiting in steps.frontier()? {
            let index = add(&mut tree, &waiting);
            if waiting.is_backward {
                far_nodes.insert(waiting.state, index);
            }
        }
        if let Some(last) = &steps.goal()? {
            let near = add(&mut tree, last);
            tree.mark_path(near);
            // Where two ends have met, the solution goes on to the root of the far one.
            let goal = far_nodes.get(&last.state).map_or(near, |&far| tree.mark_path(far));
            tree.tree[goal].role = Role::Goal;
        }
        let finding = steps.finish()?;
        let ending = match &finding.answer {
            Answer::Solved(solution) => format!("cost {}", decimal(solution.cost)),
            Answer::Found(solution) => format!("cost {}, not proved best", decimal(solution.cost)),
            Answer::Impossible(_) => "no solution".to_owned(),
            Answer::GaveUp(stop) if is_own_limit(strategy, stop.limit) => stop.to_string(),
            Answer::GaveUp(stop) => return Err(Error::GaveUp(*stop)),
        };
        let Effort { expanded, generated, .. } = finding.effort;
        tree.summary = format!("{strategy}: {expanded} expanded, {generated} generated, {ending}");
        Ok(tree)
    }

    /// Names the instance in the caption.
    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Writes the picture in Graphviz's language.
    pub fn write_dot(&self, out: &mut dyn Write) -> Result<(), ExportError> {
        output::buffered(out, |out| self.write(out))
    }

    /// Has Graphviz render the picture into `out`.
    pub fn render(&self, format: Format, out: &mut dyn Write) -> Result<(), ExportError> {
        graphviz::run(&|to| self.write_dot(to), format, &[], &self.watch, out)
    }

    fn empty(watch: Watch<'static>) -> Self {
        let [title, summary] = Default::default();
        Self { title, summary, tree: DiGraph::new(), indices: HashMap::new(), watch }
    }

    /// The index of the node with this id, which is added if it is new.
    fn add(&mut self, id: u64, node: Node) -> NodeIndex {
        *self.indices.entry(id).or_insert_with(|| self.tree.add_node(node))
    }

    fn parent(&self, node: NodeIndex) -> Option<NodeIndex> {
        self.tree.neighbors_directed(node, petgraph::Incoming).next()
    }

    /// Marks the nodes from this one up to its root, and gives that root.
    fn mark_path(&mut self, mut node: NodeIndex) -> NodeIndex {
        loop {
            self.tree[node].role = Role::OnSolution;
            match self.parent(node) {
                Some(parent) => node = parent,
                None => return node,
            }
        }
    }

    fn write(&self, out: &mut Output<'_>) -> Result<(), ExportError> {
        let leaves = self.tree.node_weights().filter(|node| node.step.is_none()).count();
        let direction = if leaves > MAX_LEAVES_ACROSS { "LR" } else { "TB" };
        let caption = format!("{}\n{}\n ", self.title, self.summary);
        let font = "fontname=Helvetica fontsize";
        writeln!(out, "digraph tree {{")?;
        writeln!(out, "  rankdir={direction}; ordering=out; nodesep=0.15; ranksep=0.3; pad=0.3")?;
        writeln!(out, "  graph [{font}=14 labelloc=t label={}]", Label(caption.trim_start()))?;
        let shape = r##"shape=box style="rounded,filled" fillcolor="#F4F4F4" color="#999999""##;
        writeln!(out, "  node [{shape} {font}={STATE_FONT}]")?;
        let line = r##"color="#888888" fontcolor="#555555" arrowsize=0.7"##;
        writeln!(out, "  edge [{line} {font}={MOVE_FONT}]")?;
        if direction == "LR" {
            // Graphviz stacks separate trees from the bottom up.
            for start in self.tree.node_indices().rev().filter(|&node| self.parent(node).is_none())
            {
                writeln!(out, "  {}", start.index())?;
            }
        }
        let of_node = |node| self.node_attributes(node);
        write_graph(&self.tree, &of_node, &|edge| self.edge_attributes(edge), &self.watch, out)?;
        Ok(writeln!(out, "}}")?)
    }

    fn node_attributes(&self, node: NodeIndex) -> String {
        let Node { state, g, h, f, step, bound, is_backward, role } = &self.tree[node];
        let is_start = self.parent(node).is_none() && !is_backward;
        let gap = if text::is_block(state) { "\n" } else { "   " };
        let number = step.map(|step| format!("#{step}{gap}")).unwrap_or_default();
        let mut label = format!("{number}{}\ng={g}", text::shown(state));
        if let Some(h) = h {
            label += &format!("  h={h}  f={f}");
        }
        if let Some(bound) = bound.filter(|_| is_start) {
            label += &format!("\nbound {bound}");
        }
        let look = match role {
            Role::Goal => format!(r##" color="{GREEN}" fillcolor="#D5F0E3" peripheries=2"##),
            _ if is_start => format!(r#" color="{BLUE}" fillcolor="{BLUE}" fontcolor=white"#),
            Role::OnSolution => format!(r##" color="{ORANGE}" fillcolor="#FBE5D5""##),
            Role::Other if step.is_none() => r#" style="rounded,dashed""#.to_owned(),
            Role::Other => String::new(),
        };
        let font = text::font_attribute(state);
        format!("label={} tooltip={}{font}{look}", Label(&label), Tooltip(state))
    }

    fn edge_attributes(&self, edge: EdgeReference<'_, String>) -> String {
        let label = edge.weight();
        let child = &self.tree[edge.target()];
        let mut all = format!("tooltip={}", Tooltip(label));
        // Where a move is named for the state that it reaches, its label would only repeat that.
        if *label != child.state {
            let spaced = text::shown(label).replace('\n', " \n ");
            all += &format!(" label={}", Label(&format!(" {spaced} ")));
            all += text::font_attribute(label);
        }
        if child.is_backward {
            all += " dir=back";
        }
        if child.role != Role::Other {
            all += &format!(r#" color="{ORANGE}" fontcolor="{ORANGE}" penwidth=2.4"#);
        }
        all
    }
}

/// Whether the limit is a part of the strategy, and not one that the user has set on the search.
fn is_own_limit(strategy: Strategy, limit: Limit) -> bool {
    matches!(
        (strategy, limit),
        (Strategy::Beam(_), Limit::Beam) | (Strategy::DepthLimited(_), Limit::Depth)
    )
}

/// A node does not know its move, so that is found again by its target and its cost. On the goals'
/// side, the move leads from the child to its parent.
fn move_label<P: Puzzle>(
    puzzle: &P,
    parent: &TreeNode<P::State>,
    child: &TreeNode<P::State>,
) -> String {
    let [from, to] = if child.is_backward { [child, parent] } else { [parent, child] };
    let made = puzzle.successors(&from.state).into_iter().find(|(step, next)| {
        (*next == to.state || puzzle.canonical(next).as_ref() == Some(&to.state))
            && puzzle.cost(&from.state, step).unwrap_or(1) == child.g - parent.g
    });
    made.map(|(step, _)| puzzle.move_label(&step)).unwrap_or_default()
}
