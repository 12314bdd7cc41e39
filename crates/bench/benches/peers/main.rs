//! Runs each workload on our engines and on the peers, checks that they agree, and prints a table.
//!
//! Every run is a process of its own, so that peak memory is its own too. The solvers of a workload
//! take turns, so that a slow minute on the machine falls on all alike.

mod by_hand;
mod chart;
mod disk;
mod facts;
mod grid;
mod ladder;
mod maps;
mod maze;
mod measure;
mod ordinary;
mod ours;
mod peers;
mod plan;
mod route;
mod summary;
mod workloads;

use std::path::PathBuf;

use clap::Parser;

use measure::{Row, Worker};
use plan::{Scale, Workload};

#[derive(Parser)]
struct Options {
    /// Run only the workloads whose names contain one of these
    only: Vec<String>,
    /// Small instances and one run: for agreement, not for time
    #[arg(long)]
    quick: bool,
    /// Runs of each solver; the median counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Leave out the solvers whose names contain this
    #[arg(long)]
    skip: Vec<String>,
    /// Write the chart as SVG, relative to crates/bench
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn print(workload: &Workload, rows: &[Row]) {
    let Some(first) = rows.first() else { return println!("| {} |", workload.title) };
    for (index, row) in rows.iter().enumerate() {
        let title = if index == 0 { workload.title.as_str() } else { "" };
        let speed = row.speed(first);
        let memory = row.megabytes / first.megabytes;
        let expanded = if row.expanded > 0.0 { row.expanded.to_string() } else { String::new() };
        let Row { name, seconds, megabytes, .. } = row;
        println!(
            "| {title} | {name} | {seconds:.2} | {megabytes:.0} | {speed:.2}× | {memory:.2} | {expanded} |"
        );
    }
}

fn main() -> std::io::Result<()> {
    if let Some(worker) = Worker::of_this_process() {
        worker.work();
        return Ok(());
    }
    let options = Options::parse();
    let (scale, runs) = if options.quick { (Scale::Quick, 1) } else { (Scale::Full, options.runs) };
    let cache = tempfile::tempdir()?;
    println!(
        "| workload | solver | seconds | peak MB | speed | memory | expanded |\n|---|---|--:|--:|--:|--:|--:|"
    );
    let mut results = Vec::new();
    for (index, workload) in workloads::all(scale).into_iter().enumerate() {
        if options.only.is_empty() || options.only.iter().any(|part| workload.title.contains(part))
        {
            let rows = measure::rows(scale, index, &workload, runs, &options.skip, cache.path())?;
            print(&workload, &rows);
            results.push((workload, rows));
        }
    }
    let gains = summary::gains(&results);
    summary::print(&gains);
    summary::print_ladder(&results);
    options.chart.map_or(Ok(()), |path| std::fs::write(path, chart::draw(&gains)))
}
