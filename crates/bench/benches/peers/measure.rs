//! Starts one solver in a process of its own, and reads back its answer, time and peak memory.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;
use std::{env, fs, io};

use crate::plan::{EXPANDED, Scale, Workload};
use crate::workloads;

const JOB: &str = "PEERS_JOB";

pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) seconds: f64,
    pub(crate) megabytes: f64,
    /// 0 if the solver does not count them.
    pub(crate) expanded: f64,
    work: f64,
}

impl Row {
    /// How many times faster than `other` it gets through its work.
    pub(crate) fn speed(&self, other: &Self) -> f64 {
        other.seconds / other.work / (self.seconds / self.work)
    }
}

pub(crate) struct Worker {
    scale: Scale,
    workload: usize,
    solver: usize,
    input: String,
}

impl Worker {
    pub(crate) fn of_this_process() -> Option<Self> {
        let job = env::var(JOB).ok()?;
        let mut parts = job.splitn(4, ' ');
        Some(Self {
            scale: if parts.next()? == "Quick" { Scale::Quick } else { Scale::Full },
            workload: parts.next()?.parse().ok()?,
            solver: parts.next()?.parse().ok()?,
            input: parts.next()?.to_owned(),
        })
    }

    /// Reports on stderr, because a solver may own stdout.
    pub(crate) fn work(&self) {
        let solver = &workloads::all(self.scale)[self.workload].solvers[self.solver];
        let began = Instant::now();
        let answer = (solver.run)(&self.input);
        eprintln!(
            "{answer} {} {} {}",
            began.elapsed().as_secs_f64(),
            peak_megabytes().unwrap_or(f64::NAN),
            EXPANDED.load(Relaxed)
        );
    }
}

/// Linux only.
fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes =
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub(crate) fn rows(
    scale: Scale,
    index: usize,
    workload: &Workload,
    runs: u8,
    skip: &[String],
    cache: &Path,
) -> io::Result<Vec<Row>> {
    let input = (workload.prepare)(cache);
    let solvers = workload.solvers.iter().enumerate();
    let solvers = solvers.filter(|(_, solver)| !skip.iter().any(|part| solver.name.contains(part)));
    let mut samples: Vec<_> = solvers.map(|solver| (solver, Vec::new(), Vec::new(), 0.0)).collect();
    let mut first = None;
    for _ in 0..runs {
        for ((number, solver), seconds, megabytes, expanded) in &mut samples {
            let mut command = Command::new(env::current_exe()?);
            command
                .env(JOB, format!("{scale:?} {index} {number} {input}"))
                .env("PUZZLE_SEARCH_CACHE", cache);
            let output =
                command.args(&solver.args).current_dir(cache).stdout(Stdio::null()).output()?;
            let report = String::from_utf8_lossy(&output.stderr);
            let figures: Result<Vec<f64>, _> = report.split_whitespace().map(str::parse).collect();
            let Ok(&[answer, time, memory, count]) = figures.as_deref() else {
                return Err(io::Error::other(format!("{} failed: {report}", solver.name)));
            };
            let expected =
                solver.expected.map_or_else(|| *first.get_or_insert(answer), |known| known as f64);
            if answer != expected {
                let (title, name) = (&workload.title, &solver.name);
                return Err(io::Error::other(format!(
                    "{title}: {name} says {answer}, not {expected}"
                )));
            }
            seconds.push(time);
            megabytes.push(memory);
            *expanded = count;
        }
    }
    let rows = samples.into_iter().map(|((_, solver), seconds, megabytes, expanded)| Row {
        expanded,
        name: solver.name.clone(),
        seconds: median(seconds),
        megabytes: median(megabytes),
        work: solver.work,
    });
    Ok(rows.collect())
}
