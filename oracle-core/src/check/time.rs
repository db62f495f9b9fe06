//! Dates, times and durations as people type them.

use crate::value::Value;

/// Years 1 to 9999, and 10,000 years: what protobuf's JSON form can hold.
const TIMESTAMP_SECONDS: std::ops::RangeInclusive<i64> = -62_135_596_800..=253_402_300_799;
const DURATION_SECONDS: std::ops::RangeInclusive<i64> = -315_576_000_000..=315_576_000_000;

const SECOND: i128 = 1_000_000_000;

/// Each unit of a duration in nanoseconds.
const UNITS: [(&str, i128); 9] = [
    ("ns", 1),
    ("us", 1_000),
    ("µs", 1_000),
    ("ms", 1_000_000),
    ("s", SECOND),
    ("m", 60 * SECOND),
    ("min", 60 * SECOND),
    ("h", 3_600 * SECOND),
    ("d", 86_400 * SECOND),
];

pub(super) fn timestamp(text: &str) -> Option<Value> {
    let text = text.trim();
    let time: prost_types::Timestamp = padded_time(text).as_deref().unwrap_or(text).parse().ok()?;
    TIMESTAMP_SECONDS.contains(&time.seconds).then_some(Value::Time(time.seconds, time.nanos))
}

/// Adds the seconds, and the leading zeros of the hour and the offset, which people leave out.
/// None if there is no time of day.
fn padded_time(text: &str) -> Option<String> {
    let (date, rest) = text.split_once(['T', 't', ' '])?;
    let rest = rest.trim_start();
    let is_clock = |letter: char| letter.is_ascii_digit() || matches!(letter, ':' | '.');
    let (clock, zone) = rest.split_at(rest.find(|letter| !is_clock(letter)).unwrap_or(rest.len()));
    let (hour, minutes) = clock.split_once(':').filter(|(hour, _)| !hour.is_empty())?;
    let seconds = if minutes.contains(':') { "" } else { ":00" };

    let mut zone = zone.trim_start().to_owned();
    if zone.starts_with(['+', '-']) && zone.find(':').unwrap_or(zone.len()) == 2 {
        zone.insert(1, '0');
    }
    Some(format!("{date}T{hour:0>2}:{minutes}{seconds}{zone}"))
}

/// Reads `500ms`, `1.5s` or `1h 30m`. Digits below a nanosecond are dropped, as in protobuf.
pub(super) fn duration(text: &str) -> Option<Value> {
    let text = text.trim();
    let (sign, mut rest) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (mut nanos, mut last_unit) = (0i128, i128::MAX);
    loop {
        let (number, after) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit() && letter != '.')?);
        let after = after.trim_start();
        let (name, after) = after.split_at(after.find(|letter: char| !letter.is_alphabetic()).unwrap_or(after.len()));
        // Units must fall, so that `1m 5m` is not taken for six minutes.
        let &(_, unit) = UNITS.iter().find(|(known, unit)| *known == name && *unit < last_unit)?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let fraction = &fraction[..fraction.len().min(15)];
        let digits: i128 = [whole, fraction].concat().parse().ok()?;
        nanos = nanos.checked_add(digits.checked_mul(unit)? / 10i128.pow(fraction.len() as u32))?;
        (rest, last_unit) = (after.trim_start(), unit);
        if rest.is_empty() {
            break;
        }
    }
    let seconds = i64::try_from(sign * nanos / SECOND).ok().filter(|seconds| DURATION_SECONDS.contains(seconds))?;
    Some(Value::Time(seconds, (sign * nanos % SECOND) as i32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_exact_in_every_unit() {
        let cases = [
            ("500ms", 0, 500_000_000),
            ("1.5s", 1, 500_000_000),
            ("-1.5 s", -1, -500_000_000),
            ("2m", 120, 0),
            ("0.1h", 360, 0),
            ("1h 30min", 5400, 0),
            ("1d1ns", 86_400, 1),
            ("0.1234567891s", 0, 123_456_789),
        ];
        for (text, seconds, nanos) in cases {
            assert_eq!(duration(text), Some(Value::Time(seconds, nanos)), "{text}");
        }
        for text in ["", "5", "s", "1M", "1m5", "1m 5m", "1.2.3s", "1,5s", "--1s", "99999999999999999h"] {
            assert_eq!(duration(text), None, "{text}");
        }
    }
}
