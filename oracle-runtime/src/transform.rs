//! Where an object is.

/// A position, rotation and scale, as plain arrays that any engine's types convert from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// `[x, y, z]`.
    pub position: [f32; 3],
    /// A unit quaternion, `[x, y, z, w]`.
    pub rotation: [f32; 4],
    /// `[x, y, z]`.
    pub scale: [f32; 3],
}

impl Transform {
    /// At the origin, unturned and unscaled.
    pub const IDENTITY: Self = Self::at([0.0; 3]);

    /// At `position`, unturned and unscaled.
    #[inline]
    pub const fn at(position: [f32; 3]) -> Self {
        Self { position, rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3] }
    }

    /// With the rotation set from Euler angles in degrees, applied about z, then x, then y as in
    /// Unity. The result is the same bits on every platform.
    #[must_use]
    pub fn with_degrees(self, degrees: [f32; 3]) -> Self {
        let [(sx, cx), (sy, cy), (sz, cz)] = degrees.map(|angle| libm::sincosf(angle.to_radians() / 2.0));
        let rotation = [
            cy * sx * cz + sy * cx * sz,
            sy * cx * cz - cy * sx * sz,
            cy * cx * sz - sy * sx * cz,
            cy * cx * cz + sy * sx * sz,
        ];
        Self { rotation, ..self }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

#[cfg(test)]
mod tests {
    use super::Transform;

    #[test]
    fn angles_apply_about_z_then_x_then_y() {
        let cases = [([90.0, 90.0, 0.0], [0.5, 0.5, -0.5, 0.5]), ([90.0, 0.0, 90.0], [0.5, -0.5, 0.5, 0.5])];
        for (degrees, expected) in cases {
            let rotation = Transform::IDENTITY.with_degrees(degrees).rotation;
            assert!(rotation.iter().zip(expected).all(|(got, want)| (got - want).abs() < 1e-6), "{rotation:?}");
        }
    }
}
