//! Numbers and bools as people type them. Reading never rounds or wraps.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrong {
    NotANumber,
    Fraction,
    DoesNotFit,
}

pub fn bool(text: &str) -> Option<bool> {
    let is_one_of = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
    is_one_of(["true", "yes", "on"]).then_some(true).or(is_one_of(["false", "no", "off"]).then_some(false))
}

/// Takes `016` as sixteen, `0x10`, `0o20`, and `5.0` or `1e3` where they are whole.
pub fn whole(text: &str) -> Result<i128, Wrong> {
    if let Ok(whole) = text.parse() {
        return Ok(whole);
    }
    let (sign, digits) = signed(text.trim());
    let magnitude = prefixed(digits).unwrap_or_else(|| whole_decimal(digits))?;
    Ok(if sign < 0.0 { -magnitude } else { magnitude })
}

/// `single` asks for the nearest `f32`.
pub fn real(text: &str, single: bool) -> Result<f64, Wrong> {
    let (sign, digits) = signed(text.trim());
    match digits {
        ".inf" | ".Inf" | ".INF" | "Infinity" | "inf" => return Ok(sign * f64::INFINITY),
        ".nan" | ".NaN" | ".NAN" | "NaN" | "nan" => return Ok(f64::NAN),
        _ => {}
    }
    if let Some(whole) = prefixed(digits) {
        return whole.map(|whole| sign * if single { f64::from(whole as f32) } else { whole as f64 });
    }
    let (before, after, _) = decimal(digits).ok_or(Wrong::NotANumber)?;
    let real =
        if single { digits.parse::<f32>().map(f64::from) } else { digits.parse() }.map_err(|_| Wrong::NotANumber)?;
    let vanished = real == 0.0 && before.bytes().chain(after.bytes()).any(|digit| digit != b'0');
    if real.is_infinite() || vanished { Err(Wrong::DoesNotFit) } else { Ok(sign * real) }
}

/// `base × factor + addend`, worked out exactly and then rounded half away from zero.
/// None if an operand is no number, or if the digits do not fit.
pub fn scaled(base: i128, factor: &str, addend: &str) -> Option<i128> {
    let (factor, factor_unit) = fraction(factor)?;
    let (addend, addend_unit) = fraction(addend)?;
    let unit = factor_unit.max(addend_unit);
    let product = base.checked_mul(factor)?.checked_mul(unit / factor_unit)?;
    let sum = product.checked_add(addend.checked_mul(unit / addend_unit)?)?;
    Some(sum.checked_add(sum.signum() * (unit / 2))? / unit)
}

/// A number as its digits, and the power of ten that they are divided by.
fn fraction(text: &str) -> Option<(i128, i128)> {
    if let Ok(whole) = whole(text) {
        return Some((whole, 1));
    }
    let (sign, digits) = signed(text.trim());
    let (before, after, exponent) = decimal(digits)?;
    let after = after.trim_end_matches('0');
    let digits: i128 = [before, after].concat().parse().ok()?;
    let unit = 10i128.checked_pow(u32::try_from(after.len() as i64 - exponent).ok()?)?;
    Some((sign as i128 * digits, unit))
}

fn signed(text: &str) -> (f64, &str) {
    text.strip_prefix('-').map_or((1.0, text.strip_prefix('+').unwrap_or(text)), |digits| (-1.0, digits))
}

fn prefixed(text: &str) -> Option<Result<i128, Wrong>> {
    let (radix, digits) = match text.split_at_checked(2)? {
        ("0x" | "0X", digits) => (16, digits),
        ("0o", digits) => (8, digits),
        _ => return None,
    };
    let is_valid = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    is_valid.then(|| i128::from_str_radix(digits, radix).map_err(|_| Wrong::DoesNotFit))
}

/// The digits before and after the point, and the exponent.
fn decimal(text: &str) -> Option<(&str, &str, i64)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (before, after) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (sign, exponent) = signed(exponent);
    let all_digits = [before, after, exponent].iter().all(|part| part.bytes().all(|digit| digit.is_ascii_digit()));
    let has_digits = !(before.is_empty() && after.is_empty() || exponent.is_empty());
    (all_digits && has_digits).then(|| (before, after, sign as i64 * i64::from(exponent.parse().unwrap_or(i32::MAX))))
}

/// Works on the digits, since a float would lose those of a large number.
fn whole_decimal(text: &str) -> Result<i128, Wrong> {
    let (before, after, exponent) = decimal(text).ok_or(Wrong::NotANumber)?;
    let digits = [before, after].concat();
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let zeros = exponent + before.len() as i64 - significant.len() as i64;
    if zeros < 0 {
        return Err(Wrong::Fraction);
    }
    let scale = u32::try_from(zeros).ok().and_then(|zeros| 10i128.checked_pow(zeros));
    scale.zip(significant.parse().ok()).and_then(|(scale, digits)| scale.checked_mul(digits)).ok_or(Wrong::DoesNotFit)
}

#[cfg(test)]
mod tests {
    use super::{Wrong::*, *};

    #[test]
    fn whole_numbers_are_exact() {
        let cases = [
            ("016", Ok(16)),
            ("+7", Ok(7)),
            ("-0x10", Ok(-16)),
            ("0o17", Ok(15)),
            ("5.0", Ok(5)),
            ("5.", Ok(5)),
            ("1.5e1", Ok(15)),
            ("1200e-2", Ok(12)),
            ("0.0e999999999999", Ok(0)),
            (" 12 ", Ok(12)),
            ("9007199254740993.0", Ok(9_007_199_254_740_993)),
            ("0.2", Err(Fraction)),
            ("1.00000000000000000001", Err(Fraction)),
            ("1e-1", Err(Fraction)),
            ("1e99", Err(DoesNotFit)),
            ("1,5", Err(NotANumber)),
            ("1_000", Err(NotANumber)),
            ("", Err(NotANumber)),
            (".", Err(NotANumber)),
            ("--1", Err(NotANumber)),
            ("0x", Err(NotANumber)),
            ("0x-1", Err(NotANumber)),
            ("1e", Err(NotANumber)),
            (".inf", Err(NotANumber)),
            ("12:30", Err(NotANumber)),
        ];
        for (text, expected) in cases {
            assert_eq!(whole(text), expected, "{text}");
        }
    }

    #[test]
    fn a_scaled_number_is_rounded_once_and_exactly() {
        // As floats, 5 × 0.7 and 1.005 × 1000 lie just below the half or the whole.
        let cases = [(5, "0.7", "0", 4), (-3, ".5", "0", -2), (-3, "0.5", "10", 9), (1000, "1.005", "-0.5", 1005)];
        for (base, factor, addend, expected) in cases {
            assert_eq!(scaled(base, factor, addend), Some(expected), "{base} × {factor} + {addend}");
        }
        assert_eq!(scaled(9_007_199_254_740_993, "15e-1", "0x1"), Some(13_510_798_882_111_491));
        assert_eq!([scaled(i128::MAX, "2", "0"), scaled(1, "1e-60", "0")], [None; 2]);
    }

    #[test]
    fn reals_must_fit() {
        assert_eq!(real("0.1", true), Ok(f64::from(0.1f32)));
        assert_eq!(real("-.5", false), Ok(-0.5));
        assert_eq!(real("0x10", true), Ok(16.0));
        assert_eq!(real("-.inf", true), Ok(f64::NEG_INFINITY));
        assert_eq!([real("1e39", true), real("1e-60", true), real("1e999", false)], [Err(DoesNotFit); 3]);
        assert_eq!([real("infinite", true), real("1f", true), real("50%", true)], [Err(NotANumber); 3]);
    }
}
