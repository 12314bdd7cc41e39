//! What the end-to-end tests share: the binary, and the rule for things that a machine may lack.

use std::ffi::OsStr;
use std::io::Write;

use assert_cmd::Command;

/// Whether a test that needs `what` can run. If not it is skipped with a notice, but never in CI.
pub(crate) fn have(what: &str, present: bool) -> bool {
    if !present {
        assert!(std::env::var_os("CI").is_none(), "{what} is missing, and CI skips nothing");
        // Written directly, because the test harness hides what a passing test prints.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        writeln!(std::io::stderr(), "skipped {test}: it needs {what}").ok();
    }
    present
}

/// The `puzzle` binary with these arguments. Its pattern tables stay out of the user's cache.
pub(crate) fn puzzle(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
    command.args(args).env("PUZZLE_SEARCH_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/tables"));
    command
}
