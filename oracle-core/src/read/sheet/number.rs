//! Numbers as spreadsheets write them.

use std::borrow::Cow;

/// The text of a number, with `.` as its point and no marks between thousands. `takes_comma` says whether `1,5` is a number
/// even if `decimal` does not say so. None if the text could mean two numbers. Text that is no number stays as it is.
pub fn plain_number(text: &str, decimal: Option<char>, takes_comma: bool, is_whole: bool) -> Option<Cow<'_, str>> {
    if !text.contains([',', '.']) {
        return Some(text.into());
    }
    let digits = text.trim_start_matches(['+', '-']);
    Some(match decimal {
        Some(point) => {
            let mark = if point == ',' { '.' } else { ',' };
            let is_grouped = is_grouped(digits.split(point).next().unwrap_or_default(), mark);
            if is_grouped { text.replace(mark, "").replace(point, ".") } else { text.replace(point, ".") }.into()
        }
        None if (is_whole || takes_comma)
            && digits.len() <= 7
            && (is_grouped(digits, ',') || is_grouped(digits, '.')) =>
        {
            return None;
        }
        None if takes_comma && text.matches([',', '.']).count() == 1 => text.replace(',', ".").into(),
        None => text.into(),
    })
}

/// Whether `mark` parts `digits` into thousands.
fn is_grouped(digits: &str, mark: char) -> bool {
    let is_number = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    digits.split_once(mark).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && is_number(first)
            && rest.split(mark).all(|group| group.len() == 3 && is_number(group))
    })
}

#[cfg(test)]
mod tests {
    use super::plain_number;

    #[test]
    fn a_mark_is_read_only_where_it_has_one_meaning() {
        for (text, decimal, takes_comma, is_whole, expected) in [
            ("1,5", None, true, false, Some("1.5")),
            ("-0,125", None, true, false, Some("-0.125")),
            ("1234,567", None, true, false, Some("1234.567")),
            ("1.125", None, false, false, Some("1.125")),
            ("1,5", None, false, false, Some("1,5")),
            ("1.125", None, true, false, None),
            ("-1,000", None, false, true, None),
            ("1.000", Some(','), true, true, Some("1000")),
            ("1.234.567,5", Some(','), false, false, Some("1234567.5")),
            ("1,125", Some(','), true, false, Some("1.125")),
            ("1,000.5", Some('.'), true, false, Some("1000.5")),
            ("1,5", Some('.'), true, false, Some("1,5")),
        ] {
            assert_eq!(plain_number(text, decimal, takes_comma, is_whole).as_deref(), expected, "{text}");
        }
    }
}
