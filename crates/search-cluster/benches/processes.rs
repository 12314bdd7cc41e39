//! A census in one process against the same in several on the loopback address, one thread each.
//!
//! `cargo bench -p search-cluster` prints a table; `-- --quick` only checks that the counts agree.
//! Processor time is that of the busiest process: a floor on the wall time if each has one core.

use std::error::Error;
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use search_cluster::Cluster;
use search_core::{Packer, Puzzle};
use search_runner::{Search, Serde};
use serde::{Deserialize, Serialize};
use tiles_puzzle::{Board, Size, Tiles};

const JOB: &str = "PROCESSES_JOB";
const RUNS: usize = 3;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Workload {
    /// Packed bytes in a hash table.
    Pancakes(u8),
    /// Codes in a hash table: the fifteen-puzzle to this depth.
    Fifteen(u64),
    /// Codes in a bitmap: boards of this many rows and columns, to this depth.
    Tiles(usize, usize, u64),
}

impl Workload {
    fn title(self) -> String {
        match self {
            Self::Pancakes(count) => format!("{count} pancakes, hashed bytes"),
            Self::Fifteen(depth) => format!("4×4 tiles to depth {depth}, hashed codes"),
            Self::Tiles(rows, columns, depth) => {
                format!("{rows}×{columns} tiles to depth {depth}, bitmap")
            }
        }
    }
}

struct Pancakes(u8);

impl Puzzle for Pancakes {
    type State = Vec<u8>;
    type Move = usize;

    fn start(&self) -> Vec<u8> {
        (0..self.0).collect()
    }
    fn moves(&self, from: &Vec<u8>, emit: &mut impl FnMut(usize, Vec<u8>)) {
        for count in 2..=from.len() {
            let mut next = from.clone();
            next[..count].reverse();
            emit(count, next);
        }
    }
    fn is_goal(&self, stack: &Vec<u8>) -> bool {
        stack.is_sorted()
    }
    fn packer(&self) -> Option<impl Packer<Vec<u8>>> {
        Some(Serde)
    }
}

#[derive(Serialize, Deserialize)]
struct Job {
    workload: Workload,
    /// `None` is the ordinary census.
    hosts: Option<String>,
    process: usize,
}

/// What one process measured.
#[derive(Serialize, Deserialize)]
struct Sample {
    by_depth: Vec<u64>,
    held: u64,
    bytes_sent: u64,
    seconds: f64,
    /// These two are known on Linux only.
    processor_seconds: Option<f64>,
    megabytes: Option<f64>,
}

impl Job {
    fn work(&self) -> Outcome<Sample> {
        let (rows, columns, depth) = match self.workload {
            Workload::Pancakes(count) => return self.count(Search::new(&Pancakes(count))),
            Workload::Fifteen(depth) => (4, 4, depth),
            Workload::Tiles(rows, columns, depth) => (rows, columns, depth),
        };
        let tiles = Tiles::new(&Board::blank_last(Size::new(rows, columns)?));
        self.count(Search::new(&tiles).depth(depth))
    }

    fn count(&self, search: Search<'_, impl Puzzle>) -> Outcome<Sample> {
        let (search, began) = (search.threads(1).description("the workload"), Instant::now());
        let (held, bytes_sent, census) = match &self.hosts {
            None => search.census().map(|census| (census.states(), 0, census))?,
            Some(hosts) => {
                let report = Cluster::new(hosts, self.process)?.census(&search)?;
                (report.held, report.bytes_sent, report.census)
            }
        };
        Ok(Sample {
            by_depth: census.by_depth,
            held,
            bytes_sent,
            seconds: began.elapsed().as_secs_f64(),
            processor_seconds: processor_seconds(),
            megabytes: peak_megabytes(),
        })
    }
}

/// User and system time of all threads, which Linux gives in hundredths of a second.
fn processor_seconds() -> Option<f64> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    times.map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
}

fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

fn free_hosts(count: usize) -> Outcome<String> {
    let listeners: Result<Vec<_>, _> =
        (0..count).map(|_| TcpListener::bind("127.0.0.1:0")).collect();
    listeners?.iter().map(|listener| Ok(format!("{}\n", listener.local_addr()?))).collect()
}

fn run(workload: Workload, processes: usize) -> Outcome<Vec<Sample>> {
    let hosts = (processes > 1).then(|| free_hosts(processes)).transpose()?;
    let mut children = Vec::new();
    for process in 0..processes {
        let job = serde_json::to_string(&Job { workload, hosts: hosts.clone(), process })?;
        children
            .push(Command::new(env::current_exe()?).env(JOB, job).stdout(Stdio::piped()).spawn()?);
    }
    let outputs = children.into_iter().map(|child| child.wait_with_output());
    outputs.map(|output| Ok(serde_json::from_slice(&output?.stdout)?)).collect()
}

/// The median over the runs of the greatest value among their processes.
fn typical(runs: &[Vec<Sample>], value: fn(&Sample) -> Option<f64>) -> f64 {
    let greatest = |run: &Vec<Sample>| run.iter().filter_map(value).fold(f64::NAN, f64::max);
    let mut values = Vec::from_iter(runs.iter().map(greatest));
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compare(workload: Workload, runs: usize) -> Outcome<()> {
    // The sizes take turns, so that a slow minute on the machine falls on all alike.
    let mut by_size = [1, 2, 3].map(|processes| (processes, Vec::new()));
    for _ in 0..runs {
        for (processes, runs) in &mut by_size {
            runs.push(run(workload, *processes)?);
        }
    }
    let times = |runs: &[Vec<Sample>]| {
        [typical(runs, |s| Some(s.seconds)), typical(runs, |s| s.processor_seconds)]
    };
    let (alone, [wall_alone, processor_alone]) = (&by_size[0].1[0][0], times(&by_size[0].1));
    let states = alone.held as f64;
    for (processes, runs) in &by_size {
        if runs.iter().flatten().any(|sample| sample.by_depth != alone.by_depth) {
            return Err(format!("{}: {processes} processes disagree", workload.title()).into());
        }
        let [wall, processor] = times(runs);
        println!(
            "| {}: {states} states | {processes} | {wall:.2} | {:.2}× | {processor:.2} | {:.2}× \
             | {:.0} | {:.1}% | {:.1} |",
            workload.title(),
            wall_alone / wall,
            processor_alone / processor,
            typical(runs, |sample| sample.megabytes),
            typical(runs, |sample| Some(sample.held as f64)) / states * 100.0,
            runs[0].iter().map(|sample| sample.bytes_sent).sum::<u64>() as f64 / states,
        );
    }
    Ok(())
}

fn main() -> Outcome<()> {
    if let Ok(job) = env::var(JOB) {
        println!("{}", serde_json::to_string(&serde_json::from_str::<Job>(&job)?.work()?)?);
        return Ok(());
    }
    let (runs, workloads) = match env::args().any(|word| word == "--quick") {
        true => (1, [Workload::Pancakes(7), Workload::Fifteen(12), Workload::Tiles(3, 3, 20)]),
        false => (RUNS, [Workload::Pancakes(10), Workload::Fifteen(22), Workload::Tiles(3, 4, 28)]),
    };
    println!(
        "| census | processes | seconds | speed | processor seconds | speed | peak MB \
         | greatest share | bytes sent a state |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|"
    );
    workloads.into_iter().try_for_each(|workload| compare(workload, runs))
}
