//! Writes bytes as a string that a script can hold, in a twelfth less room than base64.

/// Printable ASCII without `"`, `\` and `<`, which would each need an escape.
pub const DIGITS: &str = "!#$%&'()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`\
                          abcdefghijklmnopqrstuvwxyz{|}~";

/// Appends the lowest `count` digits of a number, the lowest first.
pub fn push_digits(out: &mut String, mut number: u32, count: usize) {
    for _ in 0..count {
        out.push(char::from(DIGITS.as_bytes()[number as usize % 91] & 0x7f));
        number /= 91;
    }
}

/// Two digits for each 13 bits. Zeros pad the last, so decoding may give one zero byte too many.
pub fn to_base91(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len() * 16 / 13 + 4);
    let (mut bits, mut waiting) = (0_u32, 0);
    for &byte in bytes {
        bits = bits << 8 | u32::from(byte);
        waiting += 8;
        if waiting >= 13 {
            waiting -= 13;
            push_digits(&mut text, bits >> waiting & 0x1fff, 2);
        }
    }
    if waiting > 0 {
        push_digits(&mut text, bits << (13 - waiting) & 0x1fff, 2);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirteen_bits_are_two_digits() {
        assert_eq!(DIGITS.len(), 91);
        // 0000000000001 and 000, padded; then 8191, which is 1 + 90 × 91, eight times.
        assert_eq!(to_base91(&[0, 8]), "#!!!");
        assert_eq!(to_base91(&[0xff; 13]), "#~".repeat(8));
    }
}
