//! A sheet as PDF, written here because Graphviz gives a PDF only one page.
//!
//! It embeds no font. The two that it names come with every reader, and hold Latin-1.
//!
//! The pdf-writer crate would replace only `File`, and its version 0.15 adds 6 seconds of processor
//! time to every fresh build.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use itertools::Itertools;
use search_runner::Error;

use crate::error::ExportError;
use crate::graphics::font::Family;
use crate::graphics::mark::{Colour, Length, Mark};
use crate::graphics::pages::{PAGE, Pages};
use crate::layout::vector::{Bounds, Vector};
use crate::output::Output;

/// The catalogue and the list of pages come first. Then each page is followed by its contents.
const FIRST_PAGE: usize = 3;
const FONTS: &str = "/Font << \
    /Helvetica << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> \
    /Courier << /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >> >>";

/// Whether the fonts have every letter on the pages.
pub(crate) fn can_write(pages: &Pages<'_>) -> Result<bool, Error> {
    let is_latin = |mark: Mark| match mark {
        Mark::Text { text, .. } => text.chars().all(|letter| u8::try_from(letter).is_ok()),
        Mark::Box { .. } => true,
    };
    pages.iter().process_results(|pages| pages.flatten().all(is_latin))
}

pub(crate) fn write(pages: &Pages<'_>, out: &mut Output<'_>) -> Result<(), ExportError> {
    let mut file = File { out, length: 0, offsets: Vec::new() };
    file.put(b"%PDF-1.4\n%\xE2\xE3\xCF\xD3\n")?;
    file.object(&[b"<< /Type /Catalog /Pages 2 0 R >>"])?;
    let count = pages.count();
    let kids = (0..count).map(|page| format!("{} 0 R", FIRST_PAGE + 2 * page)).join(" ");
    let shared = format!("/MediaBox [0 0 {} {}] /Resources << {FONTS} >>", PAGE.x, PAGE.y);
    file.object(
        &[format!("<< /Type /Pages /Kids [{kids}] /Count {count} {shared} >>").as_bytes()],
    )?;
    for (page, marks) in pages.iter().enumerate() {
        let next = FIRST_PAGE + 2 * page + 1;
        file.object(&[format!("<< /Type /Page /Parent 2 0 R /Contents {next} 0 R >>").as_bytes()])?;
        let mut contents = Vec::new();
        marks?.iter().try_for_each(|mark| write_mark(mark, &mut contents))?;
        let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
        zlib.write_all(&contents)?;
        let stream = zlib.finish()?;
        let head = format!("<< /Length {} /Filter /FlateDecode >>\nstream\n", stream.len());
        file.object(&[head.as_bytes(), &stream, b"\nendstream"])?;
    }
    Ok(file.finish()?)
}

/// Numbers the objects from 1, and ends the file with a table of where each begins.
struct File<'o, 'a> {
    out: &'o mut Output<'a>,
    length: usize,
    offsets: Vec<usize>,
}

impl File<'_, '_> {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len();
        self.out.write_all(bytes)
    }

    fn object(&mut self, parts: &[&[u8]]) -> io::Result<()> {
        self.offsets.push(self.length);
        self.put(format!("{} 0 obj\n", self.offsets.len()).as_bytes())?;
        parts.iter().try_for_each(|part| self.put(part))?;
        self.put(b"\nendobj\n")
    }

    fn finish(self) -> io::Result<()> {
        let Self { out, length, offsets } = self;
        let size = offsets.len() + 1;
        writeln!(out, "xref\n0 {size}\n0000000000 65535 f ")?;
        offsets.iter().try_for_each(|offset| writeln!(out, "{offset:010} 00000 n "))?;
        writeln!(out, "trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{length}\n%%EOF")
    }
}

fn write_mark(mark: &Mark, out: &mut Vec<u8>) -> io::Result<()> {
    let (Mark::Box { colour: Colour(colour), .. } | Mark::Text { colour: Colour(colour), .. }) =
        mark;
    let [_, red, green, blue] = colour.to_be_bytes().map(|part| f64::from(part) / 255.0);
    write!(out, "{red:.3} {green:.3} {blue:.3} rg ")?;
    match mark {
        Mark::Box { bounds, radius, .. } => write_box(*bounds, *radius, out),
        Mark::Text { centre, text, font, .. } => {
            let name = if font.family == Family::Courier { "Courier" } else { "Helvetica" };
            let start = point(*centre + Vector::new(-font.width(text) / 2.0, font.baseline()));
            let hex = text.chars().map(|letter| format!("{:02X}", u32::from(letter))).join("");
            writeln!(out, "BT /{name} {} Tf {start} Td <{hex}> Tj ET", Length(font.size))
        }
    }
}

fn write_box(Bounds { centre, size }: Bounds, radius: f64, out: &mut Vec<u8>) -> io::Result<()> {
    /// Where the control points of a quarter circle lie, from its ends towards the corner.
    const KAPPA: f64 = 0.5523;
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|(x, y)| centre + Vector::new(size.x * x, size.y * y));
    for (n, &corner) in corners.iter().enumerate() {
        let [from, to] =
            [n + 3, n + 1].map(|next| corner + (corners[next % 4] - corner).unit() * radius);
        write!(out, "{} {} ", point(from), if n == 0 { "m" } else { "l" })?;
        if radius > 0.0 {
            let [a, b] = [from, to].map(|end| point(end.lerp(corner, KAPPA)));
            write!(out, "{a} {b} {} c ", point(to))?;
        }
    }
    writeln!(out, "f")
}

/// PDF has `y` upwards.
fn point(at: Vector) -> String {
    format!("{} {}", Length(at.x), Length(PAGE.y - at.y))
}
