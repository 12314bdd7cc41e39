//! Runs the product and keeps what it said.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Once;

use serde_json::Value;

use crate::support::puzzle;

pub(crate) const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_puzzle");

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:?}");
        self
    }

    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "no {words:?} in {self:?}");
        self
    }

    /// Bad input: one line on stderr, nothing on stdout, and exit 2.
    #[track_caller]
    pub(crate) fn refuses(self, words: &str) {
        let ran = self.exits(2).says(words);
        assert!(ran.out.is_empty() && ran.err.lines().count() == 1, "{ran:?}");
    }

    #[track_caller]
    pub(crate) fn first_line(self) -> String {
        self.exits(0).out.lines().next().unwrap().to_owned()
    }

    pub(crate) fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn object(self) -> Value {
        serde_json::from_str(&self.exits(0).out).unwrap()
    }
}

/// `puzzle` with these words, and this on stdin.
pub(crate) fn feed(words: &str, stdin: impl Into<Vec<u8>>) -> Ran {
    puzzle(words.split_whitespace()).write_stdin(stdin).output().unwrap().into()
}

pub(crate) fn run(words: &str) -> Ran {
    feed(words, "")
}

/// The folder that holds the binary.
pub(crate) fn built() -> &'static Path {
    Path::new(BINARY).parent().unwrap()
}

pub(crate) fn example_path(name: &str) -> PathBuf {
    // Cargo builds the examples for a whole test run, but not for one test program.
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        let profile = if built().ends_with("release") { "release" } else { "dev" };
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--examples", "--profile", profile]).current_dir(ROOT);
        Ran::from(cargo.output().unwrap()).exits(0);
    });
    built().join("examples").join(name)
}

pub(crate) fn example(name: &str, words: &str, stdin: &str) -> Ran {
    let mut command = assert_cmd::Command::new(example_path(name));
    command.args(words.split_whitespace()).write_stdin(stdin).output().unwrap().into()
}

/// Bash in `folder`, with `puzzle` on its path.
pub(crate) fn bash(script: &str, folder: &Path) -> Command {
    let mut bash = Command::new("bash");
    bash.args(["-o", "pipefail", "-c", script]).current_dir(folder);
    bash.env("PATH", format!("{}:{}", built().display(), std::env::var("PATH").unwrap()));
    bash.envs(puzzle([""; 0]).get_envs().filter_map(|(name, value)| Some((name, value?))));
    bash
}

pub(crate) fn shell(script: &str, folder: &Path) -> Ran {
    bash(script, folder).output().unwrap().into()
}

pub(crate) fn installed(program: &str) -> bool {
    shell(&format!("command -v {program}"), Path::new(ROOT)).code == Some(0)
}
