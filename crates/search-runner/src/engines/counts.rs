//! What a census reports its levels to. Only complete levels are counted or shown.

use std::ops::ControlFlow;

use crate::runtime::Watch;
use crate::types::{End, Error, Limit};

/// Takes a state and its depth.
pub(crate) type Visitor<'v, S> = &'v mut dyn FnMut(&S, u64) -> ControlFlow<()>;

pub(crate) struct LevelCounts<'v, S> {
    pub(crate) by_depth: Vec<u64>,
    /// The last depth wanted.
    cut: u64,
    visitor: Option<Visitor<'v, S>>,
}

impl<'v, S> LevelCounts<'v, S> {
    pub(crate) fn new(cut: Option<u64>, visitor: Option<Visitor<'v, S>>) -> Self {
        Self { by_depth: Vec::new(), cut: cut.unwrap_or(u64::MAX), visitor }
    }

    /// Records a complete level, and says whether it is the last that is wanted.
    pub(crate) fn add_level(&mut self, width: usize, watch: &Watch) -> bool {
        let depth = self.by_depth.len() as u64;
        self.by_depth.push(width as u64);
        watch.prove(depth + 1);
        depth == self.cut.min(watch.max_depth())
    }

    pub(crate) fn wants_states(&self) -> bool {
        self.visitor.is_some()
    }

    /// Shows a state of the level recorded last.
    pub(crate) fn show(&mut self, state: &S, watch: &Watch) -> Result<(), Error> {
        let depth = self.by_depth.len() as u64 - 1;
        match self.visitor.as_mut().map(|visit| visit(state, depth)) {
            Some(ControlFlow::Break(())) => Err(watch.give_up(Limit::Cancelled)),
            _ => Ok(()),
        }
    }

    /// The end of a census that has found states beyond the last level wanted.
    pub(crate) fn early_end(&self, watch: &Watch) -> End {
        if self.cut <= watch.max_depth() {
            End::Cut
        } else {
            End::GaveUp(watch.stopped(Limit::Depth))
        }
    }
}
