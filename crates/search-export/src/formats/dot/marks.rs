//! Marks in Graphviz's language: a node for each box or text, at a given position, and an edge
//! for each line.

use std::io::{self, Write};

use crate::error::ExportError;
use crate::formats::dot::syntax::POINTS_PER_INCH;
use crate::formats::dot::syntax::Quoted::Label;
use crate::graphics::mark::{Colour, Length, Mark};
use crate::graphics::pages::{PAGE, Pages};
use crate::layout::vector::{Bounds, Vector};
use crate::output::Output;

/// The attributes that every mark's node has.
pub(super) const DEFAULTS: &str =
    r#"shape=box style=filled fixedsize=true penwidth=0 color=transparent label="""#;
/// Graphviz rounds sizes to whole points, so a sheet is drawn this much larger and then shrunk.
const MAGNIFICATION: f64 = 8.0;

/// The flag that shrinks a sheet to this many inches a side, which Graphviz measures as magnified.
pub(crate) fn size_flag(inches: f64) -> String {
    format!("-Gsize={0},{0}", inches * MAGNIFICATION)
}

/// Writes the pages as one picture, one below another.
pub(crate) fn write_pages(
    pages: &Pages<'_>,
    dots_per_inch: f64,
    out: &mut Output<'_>,
) -> Result<(), ExportError> {
    let dpi = dots_per_inch / MAGNIFICATION;
    writeln!(
        out,
        "graph sheet {{\n  layout=nop2; pad=0; margin=0; dpi={dpi}\n  node [{DEFAULTS}]"
    )?;
    let size = Vector::new(PAGE.x, pages.height());
    let paper = Mark::Box {
        bounds: Bounds { centre: size * 0.5, size },
        radius: 0.0,
        colour: Colour::WHITE,
    };
    write_marks("paper", &[paper], 0.0, MAGNIFICATION, out)?;
    for (page, marks) in pages.iter().enumerate() {
        write_marks(&format!("page{page}"), &marks?, page as f64 * PAGE.y, MAGNIFICATION, out)?;
    }
    Ok(writeln!(out, "}}")?)
}

/// Writes nodes whose names begin with `name`, moved down by `offset` and then scaled.
pub(super) fn write_marks(
    name: &str,
    marks: &[Mark],
    offset: f64,
    scale: f64,
    out: &mut Output<'_>,
) -> io::Result<()> {
    let position = |at: &Vector| {
        format!(r#"pos="{},{}""#, Length(at.x * scale), Length(-(at.y + offset) * scale))
    };
    for (n, mark) in marks.iter().enumerate() {
        let node = format!("{name}_{n}");
        match mark {
            Mark::Box { bounds, radius, colour } => {
                write!(out, "  {node} [{} ", position(&bounds.centre))?;
                let Vector { x, y } = bounds.size * (scale / POINTS_PER_INCH);
                // Graphviz has one radius, which suits no smaller one.
                let style = if radius * scale >= 4.0 { r#" style="filled,rounded""# } else { "" };
                writeln!(out, r#"width={x:.4} height={y:.4} fillcolor="{colour}"{style}]"#)?;
            }
            Mark::Line { from, to, width, colour } => {
                writeln!(out, "  {node} [{} style=invis width=0 height=0]", position(from))?;
                writeln!(out, "  {node}_end [{} style=invis width=0 height=0]", position(to))?;
                let pen = format!(r#"color="{colour}" penwidth={}"#, Length(width * scale));
                writeln!(out, "  {node} -- {node}_end [{pen} headclip=false tailclip=false]")?;
            }
            Mark::Text { centre, text, font, colour } => {
                write!(out, "  {node} [{} ", position(centre))?;
                let name = font.family.name();
                let font = format!("fontname={name} fontsize={}", Length(font.size * scale));
                let shape = r#"shape=plain style="" fixedsize=false"#;
                writeln!(out, r#"{shape} {font} fontcolor="{colour}" label={}]"#, Label(text))?;
            }
        }
    }
    Ok(())
}
