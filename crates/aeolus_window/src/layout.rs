//! Which part of the screen each player gets.

use bevy::math::{Rect, Vec2};

/// Of the ways to divide a screen, the one whose worst view is nearest to this shape is taken.
const BEST_ASPECT: f32 = 1.5;

/// Left, top, right and bottom, in twelfths of the screen.
type Cell = [u8; 4];

const LAYOUTS: [&[Cell]; 8] = [
    &[[0, 0, 12, 12]],
    &[[0, 0, 6, 12], [6, 0, 12, 12]],
    &[[0, 0, 12, 6], [0, 6, 12, 12]],
    &[[0, 0, 6, 12], [6, 0, 12, 6], [6, 6, 12, 12]],
    &[[0, 0, 12, 6], [0, 6, 6, 12], [6, 6, 12, 12]],
    &[[0, 0, 4, 12], [4, 0, 8, 12], [8, 0, 12, 12]],
    &[[0, 0, 6, 6], [6, 0, 12, 6], [0, 6, 6, 12], [6, 6, 12, 12]],
    &[[0, 0, 3, 12], [3, 0, 6, 12], [6, 0, 9, 12], [9, 0, 12, 12]],
];

/// Where one view is, in pixels of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub screen: Rect,
    /// The part that shows this view.
    pub cell: Rect,
    /// What its camera composes for. As the views merge it grows from the cell to the screen, so that they meet with no seam.
    pub picture: Rect,
}

impl Placement {
    /// One for each view, of up to four. `split` is 0 when they share one picture, and 1 when each has its own.
    pub fn all(views: usize, size: Vec2, split: f32) -> Vec<Self> {
        let screen = Rect::from_corners(Vec2::ZERO, size);
        let corner = |x: u8, y: u8| (Vec2::new(x.into(), y.into()) * size / 12.0).round();
        let rect = |&[left, top, right, bottom]: &Cell| Rect::from_corners(corner(left, top), corner(right, bottom));
        let awkwardness = |cells: &[Cell]| {
            cells.iter().map(rect).map(|it| (it.width() / it.height() / BEST_ASPECT).ln().abs()).fold(0.0, f32::max)
        };
        let fitting = LAYOUTS.into_iter().filter(|cells| cells.len() == views);
        let cells = fitting.min_by(|a, b| awkwardness(a).total_cmp(&awkwardness(b))).unwrap_or_default();
        let eased = split * split * (3.0 - 2.0 * split);
        let place = |cell: Rect| {
            let picture = Rect { min: screen.min.lerp(cell.min, eased), max: screen.max.lerp(cell.max, eased) };
            // Rounding must leave no gap.
            Self { screen, cell, picture: picture.union(cell) }
        };
        cells.iter().map(rect).map(place).collect()
    }

    /// Whether it has a part of the screen wholly to itself, beside others.
    pub fn is_apart(&self) -> bool {
        self.picture == self.cell && self.cell != self.screen
    }

    /// What its camera draws on, and its display.
    pub fn surface(&self) -> Rect {
        if self.is_apart() { self.cell } else { self.screen }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_views_fill_any_screen_and_none_is_a_slit() {
        for size in [[1920.0, 1080.0], [1024.0, 768.0], [5120.0, 1440.0], [1081.0, 1919.0]].map(Vec2::from) {
            for views in 1..=4 {
                let cells: Vec<Rect> = Placement::all(views, size, 1.0).iter().map(|it| it.cell).collect();
                assert_eq!(cells.iter().map(|it| it.size().element_product()).sum::<f32>(), size.element_product());
                assert!(views == 1 || cells.iter().all(|it| (0.5..2.7).contains(&(it.width() / it.height()))));
            }
        }
    }

    #[test]
    fn a_picture_holds_its_cell_all_the_way_to_the_whole_screen() {
        for split in [0.0, 0.01, 0.5, 1.0] {
            for it in Placement::all(3, Vec2::new(1280.0, 720.0), split) {
                assert_eq!(it.picture.union(it.cell), it.picture);
                assert_eq!((it.picture == it.screen, it.is_apart()), (split == 0.0, split == 1.0));
            }
        }
    }
}
