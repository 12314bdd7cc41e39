//! Finds the levels in the XML format (`.slc`): a `Level` has its title as `Id`, and an `L` a row.

use search_core::text::InputError;

use crate::level::Level;

pub(crate) fn levels(text: &str) -> Result<Vec<Level>, InputError> {
    let document = roxmltree::Document::parse(text)
        .map_err(|fault| InputError::new(format!("the XML is broken: {fault}")))?;
    // Nodes come in the order of the text, so each line is counted once.
    let mut counted = 0;
    let mut line = 1;
    let mut line_at = |byte: usize| {
        line += text[std::mem::replace(&mut counted, byte)..byte].matches('\n').count() as u64;
        line
    };
    let mut levels = Vec::new();
    for node in document.descendants() {
        if node.has_tag_name("Level") {
            levels
                .push(Level { title: node.attribute("Id").map(str::to_owned), lines: Vec::new() });
        } else if let Some(level) = levels.last_mut().filter(|_| node.has_tag_name("L")) {
            level.lines.push((line_at(node.range().start), node.text().unwrap_or("").to_owned()));
        }
    }
    match levels.iter().position(|level| level.lines.is_empty()) {
        Some(index) => Err(InputError::new(format!("level {} has no row in <L>", index + 1))),
        None => Ok(levels),
    }
}
