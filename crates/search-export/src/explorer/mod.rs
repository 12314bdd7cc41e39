//! One HTML page, with no outside parts, to play a puzzle and roam its graph.
//!
//! The page holds no rules. Moves, distances and layouts are all worked out here (`views`, `data`),
//! so the script in `page/` only looks things up and draws them.

mod data;
mod renaming;
mod views;

use itertools::Itertools;
use search_core::Point;
use search_runner::{Error, Watch};

pub(crate) use views::Views;

use crate::outline::Outline;

const PAGE: &str = include_str!("page/index.html");
const STYLES: [&str; 3] = [
    include_str!("page/theme.css"),
    include_str!("page/frame.css"),
    include_str!("page/board.css"),
];
/// Each module comes after those that it imports.
const MODULES: [&str; 18] = [
    include_str!("page/dom.js"),
    include_str!("page/puzzle.js"),
    include_str!("page/game.js"),
    include_str!("page/words.js"),
    include_str!("page/board.js"),
    include_str!("page/moves.js"),
    include_str!("page/measure.js"),
    include_str!("page/camera.js"),
    include_str!("page/palette.js"),
    include_str!("page/lines.js"),
    include_str!("page/painter.js"),
    include_str!("page/marks.js"),
    include_str!("page/backdrop.js"),
    include_str!("page/gestures.js"),
    include_str!("page/map.js"),
    include_str!("page/ticker.js"),
    include_str!("page/pane.js"),
    include_str!("page/main.js"),
];

pub(crate) fn write(
    title: &str,
    outline: &Outline,
    views: &Views,
    positions: Option<Vec<Point>>,
    watch: &Watch,
) -> Result<String, Error> {
    // JSON has `<` only inside strings, and without it no label can end the script element.
    let data = data::json(title, outline, views, positions, watch)?.replace('<', r"\u003c");
    // The data goes in last, so that a label that looks like a slot stays a label.
    let page = PAGE.replace("/*STYLES*/", &STYLES.concat()).replace("/*SCRIPT*/", &script());
    Ok(page.replace("/*DATA*/", &data))
}

/// The modules as one, which needs no imports.
fn script() -> String {
    MODULES
        .iter()
        .flat_map(|text| text.lines())
        .filter(|line| !line.starts_with("import "))
        .join("\n")
}
