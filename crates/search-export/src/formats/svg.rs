//! A sheet as one SVG image. Its pages lie one below another, so a browser prints each on its own.

use std::io::{self, Write};

use crate::error::ExportError;
use crate::graphics::font::Family;
use crate::graphics::mark::{Length, Mark};
use crate::graphics::pages::{PAGE, Pages};
use crate::output::Output;

pub(crate) fn write(pages: &Pages<'_>, out: &mut Output<'_>) -> Result<(), ExportError> {
    // Rounded down, or the last fraction of a point would be printed on a page of its own.
    let width = PAGE.x.floor();
    let height = (pages.height() - 1.0).floor();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
    )?;
    writeln!(out, "<style>@page {{ size: A4; margin: 0 }} text {{ white-space: pre }}</style>")?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
    for (page, marks) in pages.iter().enumerate() {
        writeln!(out, r#"<g transform="translate(0 {})">"#, Length(page as f64 * PAGE.y))?;
        marks?.iter().try_for_each(|mark| write_mark(mark, out))?;
        writeln!(out, "</g>")?;
    }
    Ok(writeln!(out, "</svg>")?)
}

fn write_mark(mark: &Mark, out: &mut Output<'_>) -> io::Result<()> {
    match mark {
        Mark::Box { bounds, radius, colour } => {
            let corner = bounds.centre - bounds.size * 0.5;
            let [x, y, width, height, radius] =
                [corner.x, corner.y, bounds.size.x, bounds.size.y, *radius].map(Length);
            writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{colour}"/>"#
            )
        }
        Mark::Line { from, to, width, colour } => {
            let [x1, y1, x2, y2, width] = [from.x, from.y, to.x, to.y, *width].map(Length);
            writeln!(
                out,
                r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>"#
            )
        }
        Mark::Text { centre, text, font, colour } => {
            let [x, y, size] = [centre.x, centre.y + font.baseline(), font.size].map(Length);
            let family = match font.family {
                Family::Helvetica => "",
                Family::Courier => r#" font-family="Courier New, monospace" xml:space="preserve""#,
            };
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{family}>{text}</text>"#
            )
        }
    }
}
