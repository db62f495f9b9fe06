//! Converts between the screen and the pixel space in which a map stores its objects.

use super::error::Error;
use super::node::Node;

/// How a map's pixel space is drawn on the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Projection {
    /// The two are the same, as on orthogonal, staggered and hexagonal maps.
    Flat,
    /// The axes run along the sides of the diamond. A cell is `tileheight` long on both.
    Isometric,
    /// The axes are sheared by `skewx` and `skewy`.
    Oblique,
}

impl Projection {
    pub fn read(map: Node) -> Result<Self, Error> {
        let orientation = map.require("orientation")?;
        match orientation.as_text()?.trim() {
            "orthogonal" | "staggered" | "hexagonal" => Ok(Self::Flat),
            "isometric" => Ok(Self::Isometric),
            "oblique" => Ok(Self::Oblique),
            other => Err(orientation.invalid(format!("`{other}` is not an orientation"))),
        }
    }

    /// Returns the matrix that turns a distance on the screen into one in the map's pixel space.
    /// It is the linear part of `screenToPixelCoords` in Tiled's renderers.
    pub fn screen_to_map(self, map: Node) -> Result<Matrix, Error> {
        match self {
            Self::Flat => Ok(Matrix::IDENTITY),
            Self::Isometric => {
                let [width, height] = tile_size(map)?;
                Ok(Matrix([[height / width, 1.0], [-height / width, 1.0]]))
            }
            Self::Oblique => {
                let [width, height] = tile_size(map)?;
                let [skew_x, skew_y] = map.pair("skewx", "skewy")?;
                let [shear_x, shear_y] = [skew_x / height, skew_y / width];
                let determinant = 1.0 - shear_x * shear_y;
                if determinant == 0.0 {
                    // Tiled also leaves a point alone if the shear has no inverse.
                    return Ok(Matrix::IDENTITY);
                }
                let scale = 1.0 / determinant;
                Ok(Matrix([[scale, -shear_x * scale], [-shear_y * scale, scale]]))
            }
        }
    }
}

fn tile_size(map: Node) -> Result<[f64; 2], Error> {
    let [width, height] = map.pair("tilewidth", "tileheight")?;
    if width <= 0.0 || height <= 0.0 {
        return Err(map.invalid("a layer's offset needs the map's `tilewidth` and `tileheight`"));
    }
    Ok([width, height])
}

/// A linear transformation of the plane, row by row.
#[derive(Clone, Copy)]
pub(super) struct Matrix([[f64; 2]; 2]);

impl Matrix {
    const IDENTITY: Self = Self([[1.0, 0.0], [0.0, 1.0]]);

    /// Returns a clockwise rotation, where y points down. Quarter turns are exact.
    pub fn rotation(degrees: f64) -> Self {
        // The standard library's sine differs between platforms, and the output must not.
        let (mut sin, mut cos) = libm::sincos((degrees % 360.0).to_radians());
        if degrees % 90.0 == 0.0 {
            (sin, cos) = (sin.round(), cos.round());
        }
        Self([[cos, -sin], [sin, cos]])
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        self.0.map(|row| row[0] * x + row[1] * y)
    }
}
