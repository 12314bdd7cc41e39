//! A sheet as PDF, written with pdf-writer because Graphviz gives a PDF only one page.
//!
//! It embeds no font. The two that it names come with every reader, and hold Latin-1.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use itertools::Itertools;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};
use search_runner::Error;

use crate::error::ExportError;
use crate::graphics::font::Family;
use crate::graphics::mark::{Colour, Mark};
use crate::graphics::pages::{PAGE, Pages};
use crate::layout::vector::{Bounds, Vector};
use crate::output::Output;

/// Whether the fonts have every letter on the pages.
pub(crate) fn can_write(pages: &Pages<'_>) -> Result<bool, Error> {
    let is_latin = |mark: Mark| match mark {
        Mark::Text { text, .. } => latin_1(&text).is_some(),
        Mark::Box { .. } | Mark::Line { .. } => true,
    };
    pages.iter().process_results(|pages| pages.flatten().all(is_latin))
}

fn latin_1(text: &str) -> Option<Vec<u8>> {
    text.chars().map(|letter| u8::try_from(letter).ok()).collect()
}

pub(crate) fn write(pages: &Pages<'_>, out: &mut Output<'_>) -> Result<(), ExportError> {
    let mut pdf = Pdf::new();
    let mut next_id = Ref::new(1);
    let tree = next_id.bump();
    pdf.catalog(next_id.bump()).pages(tree);

    let fonts = [Family::Helvetica, Family::Courier].map(|family| (name(family), next_id.bump()));
    for (name, id) in fonts {
        pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }

    let mut kids = Vec::new();
    for marks in pages.iter() {
        let mut content = Content::new();
        content.set_line_cap(LineCapStyle::RoundCap);
        marks?.iter().for_each(|mark| draw(mark, &mut content));
        let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
        zlib.write_all(&content.finish())?;

        let stream = next_id.bump();
        pdf.stream(stream, &zlib.finish()?).filter(Filter::FlateDecode);
        let page = next_id.bump();
        pdf.page(page).parent(tree).contents(stream);
        kids.push(page);
    }

    // Each page inherits its size and its fonts from the tree.
    let paper = Rect::new(0.0, 0.0, PAGE.x as f32, PAGE.y as f32);
    pdf.pages(tree)
        .count(kids.len() as i32)
        .kids(kids)
        .media_box(paper)
        .resources()
        .fonts()
        .pairs(fonts);
    Ok(out.write_all(&pdf.finish())?)
}

fn name(family: Family) -> Name<'static> {
    Name(family.name().as_bytes())
}

fn draw(mark: &Mark, content: &mut Content) {
    match mark {
        Mark::Box { bounds, radius, colour } => {
            let [red, green, blue] = channels(*colour);
            content.set_fill_rgb(red, green, blue);
            trace_box(*bounds, *radius, content);
            content.fill_nonzero();
        }
        Mark::Line { from, to, width, colour } => {
            let [red, green, blue] = channels(*colour);
            let [[from_x, from_y], [to_x, to_y]] = [*from, *to].map(point);
            content.set_stroke_rgb(red, green, blue).set_line_width(*width as f32);
            content.move_to(from_x, from_y).line_to(to_x, to_y).stroke();
        }
        Mark::Text { centre, text, font, colour } => {
            let [red, green, blue] = channels(*colour);
            let [x, y] = point(*centre + Vector::new(-font.width(text) / 2.0, font.baseline()));
            let bytes = latin_1(text).expect("`can_write` was asked first");
            content.set_fill_rgb(red, green, blue).begin_text();
            content.set_font(name(font.family), font.size as f32).next_line(x, y);
            content.show(Str(&bytes)).end_text();
        }
    }
}

fn trace_box(Bounds { centre, size }: Bounds, radius: f64, content: &mut Content) {
    /// Where the control points of a quarter circle lie, from its ends towards the corner.
    const KAPPA: f64 = 0.5523;
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|(x, y)| centre + Vector::new(size.x * x, size.y * y));
    for (n, &corner) in corners.iter().enumerate() {
        let [from, to] =
            [n + 3, n + 1].map(|next| corner + (corners[next % 4] - corner).unit() * radius);
        let [x, y] = point(from);
        if n == 0 {
            content.move_to(x, y);
        } else {
            content.line_to(x, y);
        }
        if radius > 0.0 {
            let [[x1, y1], [x2, y2], [x3, y3]] =
                [from.lerp(corner, KAPPA), to.lerp(corner, KAPPA), to].map(point);
            content.cubic_to(x1, y1, x2, y2, x3, y3);
        }
    }
}

fn channels(colour: Colour) -> [f32; 3] {
    colour.channels().map(|channel| f32::from(channel) / 255.0)
}

/// To a hundredth of a point, and with `y` upwards as PDF has it.
fn point(at: Vector) -> [f32; 2] {
    [at.x, PAGE.y - at.y].map(|length| (length * 100.0).round() as f32 / 100.0)
}
