//! The second half of a step: merges one bucket's runs, and leaves out the states seen before.
//!
//! It works on batches and not on a heap of single keys: all the keys up to a bound are gathered and
//! sorted, which has far fewer branches that the processor cannot predict.

use super::data_file::DataFile;
use super::keys::{Keys, Subtraction};
use super::plan::Plan;
use super::run::{Reader, Run, Writer};
use crate::types::error::Error;

/// Writes the keys that are in any of `runs` and in none of `known`, and tells `count` of each batch.
pub(super) fn merge<K: Keys>(
    mut runs: Vec<Reader<'_, K>>,
    mut known: Vec<Reader<'_, K>>,
    out: &mut Writer<'_, K>,
    count: &dyn Fn(usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut batch = K::default();
    loop {
        for index in (0..runs.len()).rev() {
            if !runs[index].has_more()? {
                runs.swap_remove(index);
            }
        }
        // No key below the least of the blocks' last keys is still on disk.
        let blocks = runs.iter().map(|run| &run.keys);
        let Some(least) = blocks.min_by_key(|keys| keys.get(keys.len() - 1)) else { return Ok(()) };
        let bound = least.single(least.len() - 1);
        let mut sources = 0;
        for run in &mut runs {
            let len = run.keys.count_up_to(run.used, &bound);
            let range = run.take(len);
            batch.extend_from(&run.keys, range);
            sources += usize::from(len > 0);
        }
        if sources > 1 {
            batch.merge_unique();
        }
        known.iter_mut().try_for_each(|known| subtract(&mut batch, known))?;
        count(batch.len())?;
        out.write(&mut batch)?;
    }
}

/// Drops from a sorted batch the keys that `known` has, and moves `known` on to the batch's end.
fn subtract<K: Keys>(batch: &mut K, known: &mut Reader<'_, K>) -> Result<(), Error> {
    let mut at = Subtraction::default();
    while at.read < batch.len() && known.has_more()? {
        let block = &known.keys;
        let is_behind = block.get(block.len() - 1) < batch.get(at.read);
        at.other = if is_behind { block.len() } else { known.used };
        at = batch.subtract(block, at);
        known.used = at.other;
    }
    batch.remove(at.kept..at.read);
    Ok(())
}

/// Merges runs into longer ones in the same file, until memory can hold a block of each.
pub(super) fn reduce<K: Keys>(
    mut runs: Vec<Run>,
    file: &DataFile,
    plan: &Plan<'_>,
) -> Result<Vec<Run>, Error> {
    while runs.len() > plan.fan_in {
        let count = plan.fan_in.min(runs.len() - plan.fan_in + 1);
        let mut out = Writer::<K>::new(file, plan);
        let readers = runs[..count].iter().map(|run| Reader::new(file, run, plan)).collect();
        merge(readers, Vec::new(), &mut out, &|_| Ok(()))?;
        runs.drain(..count);
        runs.push(out.finish()?);
    }
    Ok(runs)
}
