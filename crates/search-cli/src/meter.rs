//! Stderr: messages, and a progress bar on a terminal. There is one a process, as there is one stderr.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use search_runner::{Engine, Progress};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
/// How far a search has to go is never known, so the bar sweeps.
const SWEEP: [&str; 9] = [
    "[===     ]",
    "[ ===    ]",
    "[  ===   ]",
    "[   ===  ]",
    "[    === ]",
    "[     ===]",
    "[=     ==]",
    "[==     =]",
    "",
];

static BAR: OnceLock<ProgressBar> = OnceLock::new();

/// Arms the bar, if stderr is a terminal.
pub(crate) fn switch_on() {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {prefix}{wide_msg}");
    if let (true, Ok(style)) = (io::stderr().is_terminal(), style) {
        BAR.get_or_init(|| ProgressBar::new_spinner().with_style(style.tick_strings(&SWEEP)));
    }
}

/// Clears the bar for good.
pub(crate) fn switch_off() {
    if let Some(bar) = live() {
        bar.finish_and_clear();
    }
}

fn live() -> Option<&'static ProgressBar> {
    BAR.get().filter(|bar| !bar.is_finished())
}

pub(crate) fn is_on() -> bool {
    live().is_some()
}

fn update(change: impl FnOnce(&ProgressBar)) {
    if let Some(bar) = live().filter(|bar| bar.elapsed() >= PATIENCE) {
        change(bar);
        bar.enable_steady_tick(Duration::from_millis(120));
    }
}

pub(crate) fn show(Progress { stats, depth, .. }: &Progress) {
    let states = HumanCount(stats.visited);
    let levelled = !matches!(stats.engine, Some(Engine::Dijkstra | Engine::AStar));
    let depth = if levelled { format!("depth {depth}, ") } else { String::new() };
    update(|bar| bar.set_message(format!("{depth}{states} states ({})", stats.why)));
}

pub(crate) fn show_lines(answered: u64) {
    update(|bar| bar.set_prefix(format!("{} answered  ", HumanCount(answered))));
}

/// Prints a line. If stderr is closed there is nobody to tell.
pub(crate) fn say(line: &str) {
    let print = || drop(io::stderr().write_all(format!("{line}\n").as_bytes()));
    live().map_or_else(print, |bar| bar.suspend(print));
}
