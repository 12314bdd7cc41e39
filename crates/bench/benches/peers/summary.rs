//! What each capability gains over pathfinding: geometric means over the workloads that show it.

use crate::ladder::{SMALL, TITLE};
use crate::measure::Row;
use crate::plan::{Capability, Workload};

pub(crate) struct Gain {
    pub(crate) name: &'static str,
    /// On one thread and on two.
    pub(crate) speeds: [f64; 2],
    memory: f64,
    workloads: usize,
}

fn geometric_mean(values: &[f64]) -> f64 {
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

/// The least speed on any rung of the ladder, and the geometric mean on the small ones.
pub(crate) fn print_ladder(results: &[(Workload, Vec<Row>)]) {
    let rungs =
        Vec::from_iter(results.iter().filter(|(workload, _)| workload.title.starts_with(TITLE)));
    let Some((_, first)) = rungs.first() else { return };
    println!(
        "\n| ladder | slowest rung | mean below {SMALL} states | mean above |\n|---|--:|--:|--:|"
    );
    for (index, Row { name, .. }) in first.iter().enumerate().skip(1) {
        let speeds = |size| {
            Vec::from_iter(
                rungs
                    .iter()
                    .filter(|rung| rung.0.title.contains(size))
                    .map(|(_, rows)| rows[index].speed(&rows[0])),
            )
        };
        let least = speeds(TITLE).into_iter().fold(f64::INFINITY, f64::min);
        let [small, large] = ["small", "large"].map(|size| geometric_mean(&speeds(size)));
        println!("| {name} | {least:.2}× | {small:.2}× | {large:.2}× |");
    }
}
