//! A workload and its solvers, as data. The first solver is the one that the ratios are to.

use std::path::Path;
use std::sync::atomic::AtomicU64;

/// A solver that counts the states that it expands leaves that here.
pub(crate) static EXPANDED: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Quick,
    Full,
}

impl Scale {
    pub(crate) fn pick<T>(self, quick: T, full: T) -> T {
        if self == Self::Quick { quick } else { full }
    }
}

/// How much a puzzle's author has written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Capability {
    ThreeMethods,
    Serde,
    CodecWithCosts,
    CodecCensus,
}

impl Capability {
    pub(crate) const ALL: [Self; 4] =
        [Self::ThreeMethods, Self::Serde, Self::CodecWithCosts, Self::CodecCensus];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::ThreeMethods => "three methods",
            Self::Serde => "the Serde packer",
            Self::CodecWithCosts => "a codec, with costs",
            Self::CodecCensus => "a codec, counting",
        }
    }
}

pub(crate) struct Workload {
    pub(crate) title: String,
    /// The summary's rows that it counts towards, each with the name of its [`threaded`] solvers.
    pub(crate) shows: Vec<(Capability, &'static str)>,
    /// Runs once, off the clock and in the cache folder, and gives the solvers their input.
    pub(crate) prepare: Box<dyn Fn(&Path) -> String>,
    pub(crate) solvers: Vec<Solver>,
}

pub(crate) struct Solver {
    pub(crate) name: String,
    /// Gives states counted or moves found.
    pub(crate) run: Box<dyn Fn(&str) -> u64>,
    /// The answer, if the solver has a job of its own. All others must agree with each other.
    pub(crate) expected: Option<u64>,
    /// How much it does, if the workload's solvers differ in size.
    pub(crate) work: f64,
    /// The arguments of its process.
    pub(crate) args: Vec<String>,
}

impl Solver {
    pub(crate) fn expecting(self, answer: u64) -> Self {
        Self { expected: Some(answer), ..self }
    }
}

impl Workload {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            shows: Vec::new(),
            prepare: Box::new(|_| String::new()),
            solvers: Vec::new(),
        }
    }

    pub(crate) fn showing(mut self, capability: Capability, solver: &'static str) -> Self {
        self.shows.push((capability, solver));
        self
    }

    pub(crate) fn prepared(self, prepare: impl Fn(&Path) -> String + 'static) -> Self {
        Self { prepare: Box::new(prepare), ..self }
    }

    pub(crate) fn with(mut self, solvers: impl IntoIterator<Item = Solver>) -> Self {
        self.solvers.extend(solvers);
        self
    }
}

pub(crate) fn solver(name: impl Into<String>, run: impl Fn(&str) -> u64 + 'static) -> Solver {
    Solver { name: name.into(), run: Box::new(run), expected: None, work: 1.0, args: Vec::new() }
}

pub(crate) fn threaded(
    name: impl ToString,
    run: impl Fn(&str, usize) -> u64 + Clone + 'static,
) -> [Solver; 2] {
    [(1, "1 thread"), (2, "2 threads")].map(|(threads, label)| {
        let run = run.clone();
        solver(format!("{}, {label}", name.to_string()), move |input| run(input, threads))
    })
}

/// The first `most` rows of a file of cases, as an instance and its published length.
pub(crate) fn cases(
    name: &str,
    [instance, length]: [usize; 2],
    most: usize,
) -> Option<Vec<(String, u64)>> {
    let text = std::fs::read_to_string(format!(
        "{}/../../../shared/cases/{name}.tsv",
        env!("CARGO_MANIFEST_DIR")
    ))
    .ok()?;
    let rows = text.lines().filter(|line| !line.starts_with('#')).skip(1).take(most);
    let rows = rows.map(|line| line.split('\t').collect::<Vec<_>>());
    Some(rows.map(|cells| (cells[instance].to_owned(), cells[length].parse().unwrap())).collect())
}
