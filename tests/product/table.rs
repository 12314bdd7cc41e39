//! The published cases, read where they lie.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::run::ROOT;
use crate::support::have;

pub(crate) type Row = HashMap<String, String>;

/// The file `../shared/cases/<name>`, or `None` if the test is skipped.
pub(crate) fn case_file(name: &str) -> Option<PathBuf> {
    let path = format!("../shared/cases/{name}");
    let file = Path::new(ROOT).join(&path);
    have(&path, file.exists()).then_some(file)
}

/// The rows of `../shared/cases/<name>.tsv`, or `None` if the test is skipped.
pub(crate) fn rows(name: &str) -> Option<Vec<Row>> {
    case_file(&format!("{name}.tsv")).map(|file| {
        let text = std::fs::read_to_string(file).unwrap();
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let mut lines = lines.map(|line| line.split('\t').map(str::to_owned).collect::<Vec<_>>());
        let header = lines.next().unwrap();
        let rows: Vec<Row> =
            lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect();
        assert!(!rows.is_empty(), "{name}.tsv has no rows");
        rows
    })
}

/// `template` with each `{column}` filled in.
pub(crate) fn fill(template: &str, row: &Row) -> String {
    row.iter()
        .fold(template.to_owned(), |text, (name, cell)| text.replace(&format!("{{{name}}}"), cell))
}
