//! Lays out the steps of a solution as cards on A4 pages.
//!
//! The pages are as few as legible pictures allow, and the pictures then as large as those pages allow.

use std::iter;

use search_core::Picture;
use search_runner::{Error, Watch};

use crate::graphics::figure::{self, Figure};
use crate::graphics::font::{Family, Font};
use crate::graphics::map::Trace;
use crate::graphics::mark::{Colour, Mark};
use crate::layout::vector::{Bounds, Vector};

pub(crate) const PAGE: Vector = Vector::new(595.28, 841.89);
const MARGIN: f64 = 30.0;
const WIDTH: f64 = PAGE.x - 2.0 * MARGIN;
/// The space between two cards, and that inside a card's border.
const GAP: f64 = 6.0;
const PADDING: f64 = 6.0;
/// A picture's longer side is drawn no larger than this, unless its labels need it.
const MAX_SIDE: f64 = 110.0;
/// A map fills its page, unless its cells would then be larger than this.
const MAX_MAP_UNIT: f64 = 40.0;
/// The widths that text may claim for a card. Longer text is wrapped.
const MAX_TEXT_WIDTH: f64 = (WIDTH - GAP) / 2.0 - 2.0 * PADDING - 1.0;
const MIN_TEXT_WIDTH: f64 = 50.0;
const MAX_CAPTION_LINES: usize = 3;
const MAX_LABEL_LINES: usize = 40;

const TITLE: Font = Font::helvetica(15.0);
const SUMMARY: Font = Font::helvetica(9.5);
const CAPTION: Font = Font::helvetica(8.5);
const LABEL: Font = Font { family: Family::Courier, size: 9.0 };
const SOFT: Colour = Colour(0x626A7A);

/// One state of a solution, under the move that led to it; or a whole solution, on its map.
pub(crate) struct Card {
    caption: Vec<String>,
    /// The lines of the state's label; none if there is a picture.
    label: Vec<String>,
    picture: Option<Picture>,
    pub(crate) trace: Option<Trace>,
}

impl Card {
    pub(crate) fn new(caption: &str, label: &str, picture: Option<Picture>) -> Self {
        let mut lines = Vec::new();
        if picture.is_none() {
            lines = LABEL.wrap(label, MAX_TEXT_WIDTH, MAX_LABEL_LINES);
            // Lines are centred, so equal lengths keep a grid in line.
            let length = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
            lines.iter_mut().for_each(|line| *line = format!("{line:length$}"));
        }
        let caption = CAPTION.wrap(caption, MAX_TEXT_WIDTH, MAX_CAPTION_LINES);
        Self { caption, label: lines, picture, trace: None }
    }

    pub(crate) fn of_map(map: Picture, trace: Trace) -> Self {
        Self { caption: Vec::new(), label: Vec::new(), picture: Some(map), trace: Some(trace) }
    }
}

pub(crate) struct Pages<'a> {
    cards: &'a [Card],
    heading: Vec<(String, Font, Colour)>,
    grid: Grid,
    watch: &'a Watch<'a>,
}

/// The most that any card needs.
#[derive(Clone, Copy, Default)]
struct Needs {
    text_width: f64,
    caption_height: f64,
    label_height: f64,
    /// In units.
    picture: Vector,
    least_unit: f64,
}

impl Needs {
    fn with(mut self, card: &Card) -> Self {
        let blocks = [
            (&card.caption, CAPTION, &mut self.caption_height),
            (&card.label, LABEL, &mut self.label_height),
        ];
        for (lines, font, height) in blocks {
            *height = height.max(lines.len() as f64 * font.line_height());
            self.text_width = lines.iter().map(|l| font.room(l)).fold(self.text_width, f64::max);
        }
        if let Some(picture) = &card.picture {
            let size = figure::size(picture);
            self.picture = Vector::new(self.picture.x.max(size.x), self.picture.y.max(size.y));
            let least =
                if card.trace.is_some() { MAX_MAP_UNIT } else { figure::least_unit(picture) };
            self.least_unit = self.least_unit.max(least);
        }
        self
    }
}

#[derive(Clone, Copy)]
struct Grid {
    unit: f64,
    card: Vector,
    caption_height: f64,
    columns: usize,
    rows: usize,
}

impl Grid {
    /// `height` is the room for cards on a page.
    fn new(needs: Needs, unit: f64, height: f64) -> Self {
        let Needs { caption_height, picture, .. } = needs;
        let width = needs.text_width.max(MIN_TEXT_WIDTH).max(picture.x * unit) + 2.0 * PADDING;
        let tall = caption_height + needs.label_height.max(picture.y * unit) + 2.0 * PADDING;
        let fitting = |room: f64, size: f64| (((room + GAP) / (size + GAP)) as usize).max(1);
        let columns = fitting(WIDTH, width);
        let rows = fitting(height, tall);
        let card = Vector::new((WIDTH + GAP) / columns as f64 - GAP, tall);
        Self { unit, card, caption_height, columns, rows }
    }

    /// The largest of a hundred sizes that takes no more pages than the smallest does.
    fn best(needs: Needs, cards: usize, height: f64) -> Self {
        let Vector { x, y } = needs.picture;
        let room = Vector::new(WIDTH, height - needs.caption_height);
        let page_filling = ((room.x - 2.0 * PADDING) / x).min((room.y - 2.0 * PADDING) / y);
        let least = needs.least_unit.min(page_filling);
        let most = (MAX_SIDE / x.max(y).max(1.0)).max(least * 1.3).min(page_filling);
        let pages = |grid: &Self| cards.div_ceil(grid.per_page());
        let smallest = Self::new(needs, least, height);
        let units = (0..100).rev().map(|n| least + (most - least) * f64::from(n) / 99.0);
        let mut grids = units.map(|unit| Self::new(needs, unit, height));
        grids.find(|grid| pages(grid) == pages(&smallest)).unwrap_or(smallest)
    }

    fn per_page(&self) -> usize {
        self.columns * self.rows
    }
}

impl<'a> Pages<'a> {
    pub(crate) fn new(title: &str, summary: &str, cards: &'a [Card], watch: &'a Watch<'a>) -> Self {
        let lines = |(text, font, colour): (&str, Font, Colour)| {
            let lines =
                text.lines().take(2).flat_map(|line| font.wrap(line, WIDTH, 2)).collect::<Vec<_>>();
            let lines = lines.into_iter().filter(|line| !line.is_empty());
            lines.map(move |line| (line, font, colour))
        };
        let heading = [(title, TITLE, Colour::INK), (summary, SUMMARY, SOFT)];
        let heading: Vec<_> = heading.into_iter().flat_map(lines).collect();
        let needs = cards.iter().fold(Needs::default(), Needs::with);
        let grid = Grid::best(needs, cards.len(), PAGE.y - MARGIN - 2.0 * GAP - top(&heading));
        Self { cards, heading, grid, watch }
    }

    pub(crate) fn count(&self) -> usize {
        self.cards.len().div_ceil(self.grid.per_page())
    }

    /// The height of the pages one below another. A single page ends below its last card.
    pub(crate) fn height(&self) -> f64 {
        match self.count() {
            1 => self.place(self.cards.len() - 1).centre.y + self.grid.card.y / 2.0 + MARGIN,
            pages => pages as f64 * PAGE.y,
        }
    }

    /// The marks of each page, from its own top left corner.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Result<Vec<Mark>, Error>> {
        (0..self.count()).map(|page| self.watch.check().map(|()| self.page(page)))
    }

    fn page(&self, page: usize) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut y = MARGIN;
        for (line, font, colour) in &self.heading {
            write_lines(iter::once(line), Vector::new(PAGE.x / 2.0, y), *font, *colour, &mut marks);
            y += font.line_height();
        }
        let per_page = self.grid.per_page();
        for index in (page * per_page..self.cards.len()).take(per_page) {
            self.draw_card(index, &mut marks);
        }
        if self.count() > 1 {
            let text = format!("page {} of {}", page + 1, self.count());
            let foot = Vector::new(PAGE.x / 2.0, PAGE.y - MARGIN);
            marks.push(Mark::text(foot, &text, CAPTION, SOFT));
        }
        marks
    }

    /// Where a card lies on its page. Fewer cards than fill a row are centred.
    fn place(&self, index: usize) -> Bounds {
        let Grid { card, columns, .. } = self.grid;
        let row = index % self.grid.per_page() / columns;
        let column = index % columns;
        let across = column as f64 - (columns.min(self.cards.len()) - 1) as f64 / 2.0;
        let x = PAGE.x / 2.0 + across * (card.x + GAP);
        let y = top(&self.heading) + row as f64 * (card.y + GAP) + card.y / 2.0;
        Bounds { centre: Vector::new(x, y), size: card }
    }

    fn draw_card(&self, index: usize, marks: &mut Vec<Mark>) {
        let card = &self.cards[index];
        let bounds = self.place(index);
        // As in a graph, the start is blue and the goal green.
        let (colour, width) = match index {
            _ if card.trace.is_some() => (Colour::WHITE, 0.0),
            _ if index + 1 == self.cards.len() => (Colour(0x009E73), 1.5),
            0 => (Colour(0x0072B2), 1.5),
            _ => (Colour(0xC8C8C8), 0.5),
        };
        marks.push(Mark::Box { bounds, radius: 5.0, colour });
        let inside = bounds.grown(-width);
        marks.push(Mark::Box { bounds: inside, radius: 5.0 - width, colour: Colour::WHITE });

        let down = |points| bounds.centre + Vector::new(0.0, points - bounds.size.y / 2.0);
        let Grid { caption_height, unit, .. } = self.grid;
        write_lines(card.caption.iter(), down(PADDING - 2.0), CAPTION, Colour::INK, marks);
        write_lines(card.label.iter(), down(PADDING + caption_height), LABEL, Colour::INK, marks);
        if let Some(picture) = &card.picture {
            let before = index.checked_sub(1).and_then(|index| self.cards[index].picture.as_ref());
            let centre = down((bounds.size.y + caption_height) / 2.0);
            let figure = Figure { picture, before, centre, unit };
            match &card.trace {
                Some(trace) => trace.draw(&figure, marks),
                None => figure.draw(marks),
            }
        }
    }
}

/// Where the cards begin, below the heading.
fn top(heading: &[(String, Font, Colour)]) -> f64 {
    MARGIN + heading.iter().map(|(_, font, _)| font.line_height()).sum::<f64>() + 2.0 * GAP
}

/// Writes centred lines downwards from `top`.
fn write_lines<'t>(
    lines: impl Iterator<Item = &'t String>,
    top: Vector,
    font: Font,
    colour: Colour,
    marks: &mut Vec<Mark>,
) {
    for (n, line) in lines.enumerate() {
        let centre = top + Vector::new(0.0, (n as f64 + 0.5) * font.line_height());
        marks.push(Mark::text(centre, line, font, colour));
    }
}
