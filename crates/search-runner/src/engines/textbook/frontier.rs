//! The nodes that wait to be expanded. Which comes next is most of what tells strategies apart.

use std::collections::{BTreeSet, VecDeque};

use crate::store::batch::Id;

/// A node's f in millionths, and its index. Among equal f, the lower index was generated first.
pub(super) type Entry = (u128, Id);

pub(super) trait Frontier {
    fn push(&mut self, entry: Entry);
    /// Drops a node, if it still waits, because its state has been reached more cheaply.
    fn remove(&mut self, _entry: Entry) {}
    /// Says that all the children of one node have been pushed.
    fn end_expansion(&mut self) {}
    fn pop(&mut self) -> Option<Id>;
    /// The least f, if nodes are taken in that order.
    fn least(&self) -> Option<u128> {
        None
    }
    fn len(&self) -> usize;
    /// The nodes, the next to be popped first.
    fn list(&self) -> Vec<Id>;
}

#[derive(Default)]
pub(super) struct Queue(VecDeque<Id>);

impl Frontier for Queue {
    fn push(&mut self, (_, node): Entry) {
        self.0.push_back(node);
    }
    fn pop(&mut self) -> Option<Id> {
        self.0.pop_front()
    }
    fn len(&self) -> usize {
        self.0.len()
    }
    fn list(&self) -> Vec<Id> {
        self.0.iter().copied().collect()
    }
}

/// The children of the last expansion come first, in the order that they were generated.
#[derive(Default)]
pub(super) struct Stack {
    nodes: Vec<Id>,
    children: Vec<Id>,
}

impl Frontier for Stack {
    fn push(&mut self, (_, node): Entry) {
        self.children.push(node);
    }
    fn end_expansion(&mut self) {
        self.nodes.extend(self.children.drain(..).rev());
    }
    fn pop(&mut self) -> Option<Id> {
        self.nodes.pop()
    }
    fn len(&self) -> usize {
        self.nodes.len()
    }
    fn list(&self) -> Vec<Id> {
        self.nodes.iter().rev().copied().collect()
    }
}

/// Least f first. Only the best `width` are kept.
pub(super) struct ByPriority {
    entries: BTreeSet<Entry>,
    width: usize,
}

impl ByPriority {
    pub(super) fn new(width: usize) -> Self {
        Self { entries: BTreeSet::new(), width }
    }
}

impl Frontier for ByPriority {
    fn push(&mut self, entry: Entry) {
        self.entries.insert(entry);
    }
    fn remove(&mut self, entry: Entry) {
        self.entries.remove(&entry);
    }
    fn end_expansion(&mut self) {
        while self.entries.len() > self.width {
            self.entries.pop_last();
        }
    }
    fn pop(&mut self) -> Option<Id> {
        self.entries.pop_first().map(|(_, node)| node)
    }
    fn least(&self) -> Option<u128> {
        self.entries.first().map(|&(f, _)| f)
    }
    fn len(&self) -> usize {
        self.entries.len()
    }
    fn list(&self) -> Vec<Id> {
        self.entries.iter().map(|&(_, node)| node).collect()
    }
}

/// The best `width` nodes of each depth in turn. Ties are scattered, so that without a heuristic
/// each level is a fair sample and not the children of a few parents.
pub(super) struct LevelBeam {
    current: Vec<Entry>,
    next: Vec<Entry>,
    width: usize,
}

impl LevelBeam {
    pub(super) fn new(width: usize) -> Self {
        Self { current: Vec::new(), next: Vec::new(), width }
    }
}

impl Frontier for LevelBeam {
    fn push(&mut self, entry: Entry) {
        self.next.push(entry);
    }
    fn end_expansion(&mut self) {
        if self.current.is_empty() {
            // Fibonacci hashing: a permutation of the indices that looks random.
            self.next.sort_unstable_by_key(|&(f, node)| (f, node.wrapping_mul(0x9e37_79b9)));
            self.current.extend(self.next.drain(..).take(self.width).rev());
        }
    }
    fn pop(&mut self) -> Option<Id> {
        self.end_expansion();
        self.current.pop().map(|(_, node)| node)
    }
    fn len(&self) -> usize {
        self.current.len() + self.next.len()
    }
    fn list(&self) -> Vec<Id> {
        self.current.iter().rev().chain(&self.next).map(|&(_, node)| node).collect()
    }
}
