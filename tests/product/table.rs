//! The published cases, read where they lie.

use std::collections::HashMap;
use std::path::Path;

use crate::run::ROOT;
use crate::support::have;

pub(crate) type Row = HashMap<String, String>;

/// The rows of `../shared/cases/<name>.tsv`, or `None` if the test is skipped.
pub(crate) fn rows(name: &str) -> Option<Vec<Row>> {
    let path = format!("../shared/cases/{name}.tsv");
    let file = Path::new(ROOT).join(&path);
    have(&path, file.exists()).then(|| {
        let text = std::fs::read_to_string(file).unwrap();
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let mut lines = lines.map(|line| line.split('\t').map(str::to_owned).collect::<Vec<_>>());
        let header = lines.next().unwrap();
        let rows: Vec<Row> =
            lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect();
        assert!(!rows.is_empty(), "{path} has no rows");
        rows
    })
}

/// `template` with each `{column}` filled in.
pub(crate) fn fill(template: &str, row: &Row) -> String {
    row.iter()
        .fold(template.to_owned(), |text, (name, cell)| text.replace(&format!("{{{name}}}"), cell))
}
