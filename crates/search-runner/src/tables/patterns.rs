//! The dense tables that a puzzle's `table_heuristic` asks for: kept, loaded, or filled by searching
//! all of a pattern's states.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::Arc;

use search_core::{Pattern, Tables};

use super::cache::{self, Bytes, Key};
use crate::engines::{Aim, Keep, LevelCounts, LevelQueue, Side};
use crate::problem::Problem;
use crate::runtime::{Context, zeroed};
use crate::store::{Guidance, Origin, Stores, forms, registry};
use crate::types::{Engine, Error, Law, Storage, Violation};

/// The most entries that a table may have for it to be loaded now, and to be filled.
#[derive(Clone, Copy, Default)]
pub(crate) struct Allowance {
    pub(crate) load: u64,
    pub(crate) fill: u64,
}

/// What one solver knows of its puzzle's patterns.
#[derive(Default)]
pub(crate) struct Patterns {
    /// By name.
    kept: Vec<(String, Bytes)>,
    /// Whether any table may be shared with other searches.
    pub(crate) are_shared: bool,
    /// Whether the puzzle has asked for a table that it was not given, and may yet be.
    pub(crate) is_pending: bool,
    /// Whether its heuristic had all that it needs.
    pub(crate) is_ready: bool,
    /// Why a table could not be made.
    pub(crate) failure: Option<Error>,
}

/// Gives tables to one call of `table_heuristic`.
pub(crate) struct PatternSource<'a> {
    pub(crate) patterns: &'a RefCell<Patterns>,
    pub(crate) allowance: Allowance,
    pub(crate) context: &'a Context<'a>,
}

impl Tables for PatternSource<'_> {
    fn get(&self, pattern: &impl Pattern) -> Option<Bytes> {
        let name = pattern.name();
        let entries = pattern.entries();
        let is_it = |(kept, table): &&(String, Bytes)| *kept == name && table.len() == entries;
        if let Some((_, table)) = self.patterns.borrow().kept.iter().find(is_it) {
            return Some(table.clone());
        }
        let details = format!("{entries} entries");
        let key = Key::new(&name, pattern.rules_version(), &details, self.context.options);
        let fetched =
            self.fetch(key.as_ref(), entries, &|table, context| fill(pattern, table, context));
        let mut patterns = self.patterns.borrow_mut();
        patterns.are_shared |= key.is_some();
        match fetched {
            Ok(Some(table)) => {
                patterns.kept.push((name, table.clone()));
                return Some(table);
            }
            Ok(None) => patterns.is_pending = true,
            Err(error) => patterns.failure = Some(error),
        }
        None
    }
}

/// Writes a pattern's depths into a table.
type Filler<'a> = &'a dyn Fn(&mut [u8], &Context<'_>) -> Result<(), Error>;

impl PatternSource<'_> {
    fn fetch(
        &self,
        key: Option<&Key>,
        entries: usize,
        fill: Filler<'_>,
    ) -> Result<Option<Bytes>, Error> {
        let Context { options, watch, .. } = self.context;
        let recall = || key.and_then(Key::recall);
        let recalled = recall();
        if recalled.is_some() || entries as u64 > self.allowance.load.max(self.allowance.fill) {
            return Ok(recalled);
        }
        let _turn = cache::take_turn(watch)?;
        // Another search may have fetched it while this one waited.
        let stored = match (recall(), key) {
            (None, Some(key)) => key.load(entries as u64, self.context)?,
            (recalled, _) => recalled,
        };
        if stored.is_some() || entries as u64 > self.allowance.fill {
            return Ok(stored);
        }
        let mut table = zeroed(entries, watch)?;
        self.context.for_table(&mut |context| fill(&mut table, context))?;
        Ok(Some(match key {
            Some(key) => key.keep(table, options),
            None => Arc::new(table),
        }))
    }
}

fn fill<A: Pattern>(pattern: &A, table: &mut [u8], context: &Context<'_>) -> Result<(), Error> {
    table.fill(u8::MAX);
    let mut fault = None;
    let mut record = |state: &A::State, cost: u64| {
        let index = pattern.entry(state);
        let Some(entry) = table.get_mut(index) else {
            let detail = format!("the entry {index} lies outside the table {}", pattern.name());
            fault =
                Some(Violation { law: Law::CodecRange, state: pattern.state_label(state), detail });
            return ControlFlow::Break(());
        };
        *entry = (*entry).min(cost.min(254) as u8);
        ControlFlow::Continue(())
    };
    let searched = visit_all(&Problem::new(pattern, None, context), &mut record);
    fault.map_or(searched, |fault| Err(fault.into()))
}

/// Shows each state with its least cost.
fn visit_all<A: Pattern>(
    problem: &Problem<'_, A>,
    visit: &mut dyn FnMut(&A::State, u64) -> ControlFlow<()>,
) -> Result<(), Error> {
    let watch = &problem.context.watch;
    let storage = forms(problem.puzzle, Storage::Codes).storage();
    let has_costs = problem.costs.are_given();
    let engine = if has_costs { Engine::BestFirst } else { Engine::level(storage) };
    watch.start_engine(engine, "filling a pattern table", storage);
    registry::with(problem, &mut Stores::new(storage), Guidance::default(), |registry| {
        if !has_costs {
            let mut levels = LevelQueue::open(registry, Origin::STARTS, Keep::Counts)?;
            return levels.census(registry, &mut LevelCounts::new(None, Some(visit))).map(drop);
        }
        let mut side = Side::open(registry, Origin::STARTS, Aim::AllStatesWithin(u64::MAX))?;
        side.explore(registry, u64::MAX)?;
        for id in 0..side.labels.id_range() {
            watch.poll()?;
            if let Some(cost) = side.labels.cost(id) {
                registry.visit(side.store, id..id + 1, &mut |_, state| {
                    Ok(visit(state, cost).is_continue())
                })?;
            }
        }
        Ok(())
    })
}
