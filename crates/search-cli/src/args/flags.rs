//! The flags and their help.
//!
//! clap takes a field's name for a flag's id, and ids must be unique. So a flag that is added here
//! gets an id with a hyphen, which no field of a puzzle's own flags can have.

use std::num::{NonZeroU128, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::RangedU64ValueParser;
use search_export::{Edges, Layout, StateKind};
use search_runner::{Engine, Length, MAX_THREADS, Strategy};

use super::values::{CostLimit, EDGES, LAYOUTS, duration, one_of};
use super::verb::Verb;
use crate::terminal::input::STDIN;

pub(super) const LIST: &str = "list";
pub(super) const LENGTH: &str = "length-word";
const ANY: &str = "any-solution";
const HOSTS: &str = "cluster-hosts";
const STRATEGY: &str = "strategy-names";

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Args {
    #[arg(skip)]
    pub(crate) verb: Verb,
    #[arg(value_name = "INSTANCE", allow_negative_numbers = true, hide = true)]
    pub(crate) words: Vec<String>,
    /// The puzzle's own flags, as they were typed.
    #[arg(skip)]
    pub(crate) puzzle_flags: String,
    /// The command's name, and the value that each of those flags has, from whatever source.
    #[arg(skip)]
    pub(crate) parsed_flags: String,
    /// The description of the rules that were read before any instance.
    #[arg(skip)]
    pub(crate) rules: String,

    /// Read the instance from a file; - is stdin
    #[arg(long, help_heading = "Input and output")]
    pub(crate) file: Option<PathBuf>,
    /// Read one instance a line, and answer each (solve, census, compare)
    #[arg(long, help_heading = "Input and output")]
    pub(crate) batch: bool,
    /// Leave from the reachable state with this label, as `INSTANCE from STATE` does
    #[arg(id = "start-at", long, value_name = "STATE", allow_hyphen_values = true)]
    #[arg(help_heading = "Input and output")]
    pub(crate) start_at: Option<String>,
    /// Print one JSON object a line
    #[arg(long, help_heading = "Input and output")]
    pub(crate) json: bool,
    /// Print no notes and no progress
    #[arg(short, long, conflicts_with = "verbose", help_heading = "Input and output")]
    pub(crate) quiet: bool,
    /// Say which engine ran, why, and what it took
    #[arg(short, long, help_heading = "Input and output")]
    pub(crate) verbose: bool,

    /// Show the start and the state after each move (solve)
    #[arg(long, help_heading = "Questions")]
    pub(crate) trace: bool,
    /// Count the shortest solutions (solve)
    #[arg(long, help_heading = "Questions")]
    pub(crate) count: bool,
    /// List every shortest solution (solve)
    #[arg(long, help_heading = "Questions")]
    pub(crate) all: bool,
    /// Find some solution soon, which need not be the best (solve)
    #[arg(id = ANY, long = "any", help_heading = "Questions")]
    #[arg(conflicts_with_all = ["count", "all", STRATEGY])]
    pub(crate) any: bool,
    /// bfs, dfs, dls:N, ids, ucs, bidirectional, greedy, astar, idastar, wastar:W or beam:K (solve,
    /// steps), or several with commas between (compare, explore)
    #[arg(id = STRATEGY, long = "strategy", value_name = "NAME", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["count", "all"], help_heading = "Questions")]
    pub(crate) strategies: Vec<Strategy>,
    /// The answers to grade; - is stdin (check)
    #[arg(id = "answer", long, value_name = "FILE", num_args = 1.., help_heading = "Questions")]
    #[arg(allow_negative_numbers = true)]
    pub(crate) answers: Vec<PathBuf>,
    /// List the states themselves (census), or the goals, dead-ends or hardest (analyze)
    #[arg(id = LIST, long = "list", value_name = "KIND", allow_negative_numbers = true)]
    #[arg(help_heading = "Questions")]
    pub(crate) list_word: Option<Option<String>>,
    #[arg(skip)]
    pub(crate) list: bool,
    #[arg(skip)]
    pub(crate) listed: Option<StateKind>,
    /// Print the number of moves alone (solve), or the moves that each start must need (generate)
    #[arg(id = LENGTH, long = "length", value_name = "N|max", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["trace", "count", "all"], help_heading = "Questions")]
    pub(crate) length_word: Option<Option<String>>,
    #[arg(skip)]
    pub(crate) length_alone: bool,
    #[arg(skip)]
    pub(crate) wanted: Option<Length>,
    /// Print move K alone, counted from 1 (solve)
    #[arg(id = "move-number", long = "move", value_name = "K", help_heading = "Questions")]
    #[arg(conflicts_with_all = ["trace", "count", "all", LENGTH])]
    pub(crate) move_number: Option<NonZeroU128>,
    /// How many starts to print (generate) [default: 1]
    #[arg(id = "start-count", long = "number", value_name = "K", help_heading = "Questions")]
    pub(crate) number: Option<NonZeroUsize>,
    /// Another seed gives other starts (generate) [default: 0]
    #[arg(id = "start-seed", long = "seed", value_name = "S", help_heading = "Questions")]
    pub(crate) seed: Option<u64>,
    /// Give the cost from each state to a goal (distances)
    #[arg(id = "to-goal", long, help_heading = "Questions")]
    pub(crate) to_goal: bool,
    /// Keep depths 0 to N (census, graph, explore)
    #[arg(long, value_name = "N", help_heading = "Questions")]
    pub(crate) depth: Option<u64>,

    /// Write .dot, .json, .svg, .png or .pdf (graph, steps), .html (explore), or a sheet of the
    /// solution as .svg, .png or .pdf (solve); - is stdout
    #[arg(short, long, value_name = "FILE", help_heading = "Graphs")]
    pub(crate) output: Option<PathBuf>,
    /// Whether `-o` was given, even if it names stdout.
    #[arg(skip)]
    pub(crate) has_output: bool,
    /// Which moves to draw
    #[arg(long, ignore_case = true, help_heading = "Graphs")]
    #[arg(value_parser = one_of(EDGES))]
    pub(crate) edges: Option<Edges>,
    /// Where the states go
    #[arg(long, ignore_case = true, help_heading = "Graphs")]
    #[arg(value_parser = one_of(LAYOUTS))]
    pub(crate) layout: Option<Layout>,
    /// Draw each state's picture in place of its label
    #[arg(id = "node-pictures", long = "pictures", help_heading = "Graphs")]
    pub(crate) pictures: bool,
    /// Write labels only, for other tools
    #[arg(long, help_heading = "Graphs")]
    pub(crate) plain: bool,
    /// Open the page with the game alone, until the solution is asked for (explore)
    #[arg(id = "hide-solution", long, help_heading = "Graphs")]
    pub(crate) hide_solution: bool,

    /// The search algorithm
    #[arg(long, default_value = "auto", ignore_case = true, help_heading = "Engine and limits")]
    #[arg(value_parser = one_of(Engine::ALL.iter().map(|&engine| (engine, engine))))]
    pub(crate) engine: Engine,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Engine and limits")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    pub(crate) threads: Option<usize>,
    /// Give up after this long, such as 10s
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Engine and limits")]
    pub(crate) timeout: Option<Duration>,
    /// Give up beyond this many moves
    #[arg(long, value_name = "N", help_heading = "Engine and limits")]
    pub(crate) max_depth: Option<u64>,
    /// Give up if the best solution costs more than this
    #[arg(
        id = "cost-limit",
        long = "max-cost",
        value_name = "C",
        help_heading = "Engine and limits"
    )]
    pub(crate) max_cost: Option<CostLimit>,
    /// Give up beyond this many states [default: none; 100000 for graph, 200000 for explore,
    /// 1000000 for compare, 1000 for steps -o]
    #[arg(long, value_name = "N", help_heading = "Engine and limits")]
    pub(crate) max_states: Option<u64>,
    /// Give up beyond this much memory, such as 2GiB [default: 3/4 of what is available]
    #[arg(long, value_name = "SIZE", help_heading = "Engine and limits")]
    pub(crate) max_memory: Option<ByteSize>,
    /// Keep the levels on disk in this folder; the same command resumes (census, solve)
    #[arg(
        id = "spill-folder",
        long = "spill",
        value_name = "DIR",
        help_heading = "Engine and limits"
    )]
    #[arg(conflicts_with_all = ["batch", "count", "all", ANY, STRATEGY, LIST, HOSTS])]
    pub(crate) spill: Option<PathBuf>,

    /// Share the states among the processes in FILE, which has host:port a line (census)
    #[arg(id = HOSTS, long = "hosts", value_name = "FILE", conflicts_with_all = ["batch", LIST])]
    #[arg(help_heading = "Across machines")]
    pub(crate) hosts: Option<PathBuf>,
    /// Which of those this is, from 0; process 0 prints
    #[arg(id = "cluster-process", long = "process", value_name = "I", requires = HOSTS)]
    #[arg(help_heading = "Across machines")]
    pub(crate) process: Option<usize>,
    /// Wait this long for a process that is late or silent [default: 30s]
    #[arg(id = "cluster-timeout", long = "peer-timeout", value_name = "TIME", requires = HOSTS)]
    #[arg(value_parser = duration, help_heading = "Across machines")]
    pub(crate) peer_timeout: Option<Duration>,
}

impl Args {
    /// How many starts to generate.
    pub(crate) fn number(&self) -> usize {
        self.number.map_or(1, usize::from)
    }

    /// Whether `solve` prints every move.
    pub(crate) fn lists_moves(&self) -> bool {
        !self.length_alone && self.move_number.is_none()
    }

    /// Where instances are read from, if they are not among the arguments.
    pub(crate) fn input(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new(STDIN))
    }
}
