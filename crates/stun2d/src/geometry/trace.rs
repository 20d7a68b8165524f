//! Outlines from the alpha channel of an image.

use super::fill::Grid;
use super::{Outline, Point};
use crate::error::{Error, Result, check};
use crate::math::Vec2;

/// The greatest width or height, in pixels. Corners a pixel apart stay well apart in single precision.
const MAX_SIDE: usize = 1 << 16;

impl Outline {
    /// Follows the edges of the pixels whose alpha is at least `threshold`, and gives one outline, with its holes, for
    /// each island. Pixels that share only a corner are not joined.
    ///
    /// `alpha` has one byte a pixel, in rows of `width`. The corner of column `x` and row `y` is put at
    /// `[x * pixel_size.x, y * pixel_size.y]`, so a negative height turns an image upright in a world with y up.
    /// The edges are staircases: make them [`simplified`](Self::simplified) by a pixel or so.
    ///
    /// ```
    /// use stun2d::Outline;
    /// let alpha = [
    ///     255,   0,   0,
    ///     255, 255,   0,
    ///     255, 255, 255,
    /// ];
    /// let islands = Outline::trace(&alpha, 3, 128, [0.5, -0.5])?;
    /// assert_eq!(islands[0].area(), 1.5);
    /// assert!(islands[0].simplified(0.5)?.points().len() < 6);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `alpha` is not whole rows, a side is over 65,536 pixels, or a pixel has no size.
    #[doc(alias = "marching_squares", alias = "from_image")]
    pub fn trace(alpha: &[u8], width: usize, threshold: u8, pixel_size: impl Into<Vec2>) -> Result<Vec<Self>> {
        let size = pixel_size.into();
        check::count("width", width, 1, MAX_SIDE)?;
        check::positive("pixel_size.x", size.x.abs())?;
        check::positive("pixel_size.y", size.y.abs())?;
        if !alpha.len().is_multiple_of(width) || alpha.len() / width > MAX_SIDE {
            let problem = format!("has {} bytes; give up to {MAX_SIDE} whole rows of {width}", alpha.len());
            return Err(Error::invalid("alpha", problem));
        }
        // Mirroring comes first, so that the rings come out with the right winding.
        let flip = Point::new(size.x.signum().into(), size.y.signum().into());
        let strips = alpha.chunks(width).enumerate().flat_map(|(y, row)| {
            solid_runs(row, threshold).map(move |(start, end)| {
                let mut strip = [(start, y), (end, y), (end, y + 1), (start, y + 1)];
                if flip.x != flip.y {
                    strip.reverse();
                }
                strip.map(|(x, y)| Point::new(x as f64 * flip.x, y as f64 * flip.y)).to_vec()
            })
        });
        let scale = |point: &Vec2| Vec2::new(point.x * size.x.abs(), point.y * size.y.abs());
        let scaled = |island: &Self| Self::unchecked(island.rings().map(|ring| ring.iter().map(scale).collect()));
        Ok(Grid { spacing: 1.0 }.fill(strips).iter().filter_map(|island| scaled(island).tidied(0.0)).collect())
    }
}

/// The first column of each run of solid pixels, and the column after its last.
fn solid_runs(row: &[u8], threshold: u8) -> impl Iterator<Item = (usize, usize)> {
    let mut end = 0;
    row.chunk_by(move |&a, &b| (a >= threshold) == (b >= threshold)).filter_map(move |run| {
        end += run.len();
        (run[0] >= threshold).then_some((end - run.len(), end))
    })
}
