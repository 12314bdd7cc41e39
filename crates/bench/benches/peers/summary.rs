//! What each capability gains over pathfinding: geometric means over the workloads that show it.

use crate::measure::Row;
use crate::plan::{Capability, Workload};

pub(crate) struct Gain {
    pub(crate) name: &'static str,
    /// On one thread and on two.
    pub(crate) speeds: [f64; 2],
    memory: f64,
    workloads: usize,
}

pub(crate) fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

pub(crate) fn gains(results: &[(Workload, Vec<Row>)]) -> Vec<Gain> {
    let gain = |capability: Capability| {
        let mut ratios = [const { Vec::new() }; 3];
        for (workload, rows) in results {
            for (_, solver) in workload.shows.iter().filter(|shown| shown.0 == capability) {
                let row =
                    |threads| rows.iter().find(|row| row.name == format!("{solver}, {threads}"));
                let (peer, one, two) = (rows.first()?, row("1 thread")?, row("2 threads")?);
                let figures = [one.speed(peer), two.speed(peer), one.megabytes / peer.megabytes];
                ratios.iter_mut().zip(figures).for_each(|(all, ratio)| all.push(ratio));
            }
        }
        let ([one, two, memory], workloads) =
            (ratios.each_ref().map(|all| geometric_mean(all)), ratios[0].len());
        (workloads > 0).then(|| Gain {
            name: capability.name(),
            speeds: [one, two],
            memory,
            workloads,
        })
    };
    Capability::ALL.into_iter().filter_map(gain).collect()
}

pub(crate) fn print(gains: &[Gain]) {
    println!("\n| the puzzle has | workloads | one thread | two | memory |\n|---|--:|--:|--:|--:|");
    for Gain { name, speeds: [one, two], memory, workloads } in gains {
        println!("| {name} | {workloads} | {one:.1}× | {two:.1}× | {memory:.2} |");
    }
}
