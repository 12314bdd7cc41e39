//! Reads an explorer page as its script does.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::GzDecoder;
use search_core::Puzzle;
use search_export::{ExplorerOptions, ExportError, StateGraph};
use serde_json::Value;

/// The data of a graph's page.
pub(crate) fn data(graph: &StateGraph<'_, impl Puzzle>) -> Result<Value, ExportError> {
    let mut page = Vec::new();
    graph.write_explorer(&ExplorerOptions::default(), &mut page)?;
    let (_, rest) = str::from_utf8(&page).unwrap().split_once(r#"id="data">"#).unwrap();
    let gzip = STANDARD.decode(rest.split_once("</script>").unwrap().0).unwrap();
    Ok(serde_json::from_reader(std::io::BufReader::new(GzDecoder::new(&gzip[..]))).unwrap())
}
