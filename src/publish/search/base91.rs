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
    // Thirteen bytes are eight times 13 bits, and so sixteen digits.
    let mut text = Vec::with_capacity(bytes.len() * 16 / 13 + 16);
    for group in bytes.chunks(13) {
        let mut padded = [0; 16];
        padded[..group.len()].copy_from_slice(group);
        let bits = u128::from_be_bytes(padded);
        let digits: [[u8; 2]; 8] = std::array::from_fn(|pair| {
            let number = (bits >> (115 - 13 * pair)) as usize & 0x1fff;
            [number % 91, number / 91].map(|digit| DIGITS.as_bytes()[digit])
        });
        text.extend_from_slice(digits.as_flattened());
    }
    text.truncate((bytes.len() * 8).div_ceil(13) * 2);
    String::from_utf8(text).expect("the digits are ASCII")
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
