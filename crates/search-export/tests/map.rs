//! A solution drawn as a path on its map.

use search_core::{Paint, Picture, Puzzle, Rectangle};
use search_export::{ExportError, Format, Sheet};
use search_runner::{Search, Strategy};

/// An open field, crossed from the top left to the top right. A wall in column 1 leaves a gap below.
struct Field {
    width: u16,
    walker: Paint,
}

impl Puzzle for Field {
    type State = (u16, u16);
    type Move = (i16, i16);

    fn start(&self) -> (u16, u16) {
        (0, 0)
    }
    fn moves(&self, &(x, y): &(u16, u16), emit: &mut impl FnMut((i16, i16), (u16, u16))) {
        for way in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let next = (x.wrapping_add_signed(way.0), y.wrapping_add_signed(way.1));
            if next.0 < self.width && next.1 < 2 && next != (1, 0) {
                emit(way, next);
            }
        }
    }
    fn is_goal(&self, &cell: &(u16, u16)) -> bool {
        cell == (self.width - 1, 0)
    }
    fn picture(&self, &(x, y): &(u16, u16)) -> Option<Picture> {
        let mut map = Picture::new(self.width, 2);
        map.add(Rectangle::new(0, 0, self.width, 2, Paint::Ground));
        map.add(Rectangle::new(1, 0, 1, 1, Paint::Wall));
        let mut picture = map.into_backdrop().standing_on(x, y);
        picture.add(Rectangle::new(x, y, 1, 1, self.walker));
        Some(picture)
    }
}

fn svg(field: &Field) -> Result<String, ExportError> {
    let search = Search::new(field);
    let solution = search.solve()?.solved().unwrap();
    let mut svg = Vec::new();
    let sheet = Sheet::new(&search, &solution)?.shading(&search, Strategy::BreadthFirst)?;
    sheet.render(Format::Svg, &mut svg)?;
    Ok(String::from_utf8(svg).unwrap())
}

/// An attribute's value in each line of the image that holds `mark`.
fn values<'a>(svg: &'a str, mark: &str, attribute: &str) -> Vec<&'a str> {
    let value = |line: &'a str| line.split_once(&format!(" {attribute}=\""))?.1.split('"').next();
    svg.lines().filter(|line| line.contains(mark)).filter_map(value).collect()
}

#[test]
fn a_map_has_the_path_and_the_expanded_cells_in_order() -> Result<(), ExportError> {
    let svg = svg(&Field { width: 3, walker: Paint::Hero })?;
    assert!(svg.contains(">4 moves<") && svg.contains(">bfs: 4 expanded, "), "{svg}");
    // The path goes down, right and up, and each line begins where the last one ends.
    let [x1, y1, x2, y2] = ["x1", "y1", "x2", "y2"].map(|name| values(&svg, "<line", name));
    assert_eq!((x1.len(), &x1[1..], &y1[1..]), (3, &x2[..2], &y2[..2]));
    assert_eq!((x1[0], y1[1], y1[0]), (x2[0], y2[1], y2[2]));

    // Steps 2, 3 and 4 lie along the lower row, and step 1 above the first of them.
    let number =
        |step: u8, axis| values(&svg, &format!(">{step}<"), axis)[0].parse::<f64>().unwrap();
    assert!(number(1, "x") == number(2, "x") && number(1, "y") < number(2, "y"));
    assert!(number(2, "x") < number(3, "x") && number(3, "x") < number(4, "x"));
    let fills = values(&svg, "<rect", "fill");
    let first = fills.iter().position(|&fill| fill == "#D5E6F7").unwrap();
    assert!(fills[first..first + 4].is_sorted_by(|lighter, darker| lighter > darker), "{fills:?}");
    Ok(())
}

#[test]
fn a_path_on_a_map_may_be_longer_than_a_sheet_of_steps() -> Result<(), ExportError> {
    assert!(svg(&Field { width: 1_200, walker: Paint::Hero })?.contains(">1201 moves<"));
    let steps = svg(&Field { width: 1_200, walker: Paint::Piece(0) });
    assert!(matches!(steps, Err(ExportError::TooLarge { limit: 1_000, .. })));
    Ok(())
}
