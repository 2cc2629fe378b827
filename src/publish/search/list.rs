//! Packs lists of rising numbers for the browser.

/// The browser reads 32 bits from any byte, of which up to seven are spent already.
const WIDEST: u32 = 24;

/// Appends the Rice code of the gaps between `numbers`, which comes close to their entropy.
///
/// The first five bits are a width, chosen by the mean gap. Each gap is then its high part as that
/// many zeros and a one, and its low part in that width. `[5, 6, 20]` skips 5, 0 and 13 numbers,
/// which at a width of 2 are `01 01`, `1 00` and `0001 01`.
pub fn pack(numbers: &[u32], out: &mut Vec<u8>) {
    let Some(last) = numbers.last() else { return };
    let count = numbers.len() as u32;
    let width = ((last + 1 - count) / count).max(1).ilog2().min(WIDEST);
    // Up to 31 bits wait in the low end of `bits`, to be written four bytes at a time.
    let (mut bits, mut waiting) = (u64::from(width), 5);
    let mut write = |value: u32, length: u32| {
        bits = bits << length | u64::from(value);
        waiting += length;
        if waiting >= 32 {
            waiting -= 32;
            out.extend_from_slice(&((bits >> waiting) as u32).to_be_bytes());
        }
    };
    let mut next = 0;
    for number in numbers {
        let gap = number - next;
        next = number + 1;
        let mut zeros = gap >> width;
        while zeros + width >= 32 {
            let some = zeros.min(32);
            write(0, some);
            zeros -= some;
        }
        write(1 << width | gap & ((1 << width) - 1), zeros + 1 + width);
    }
    let rest = ((bits << (32 - waiting)) as u32).to_be_bytes();
    out.extend_from_slice(&rest[..waiting.div_ceil(8) as usize]);
}

/// Seven bits to a byte, the lowest first. The high bit says that more follow.
pub fn push_varint(out: &mut Vec<u8>, mut value: u32) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

/// Takes one number of [`push_varint`] from the front of `bytes`.
pub fn take_varint(bytes: &mut std::slice::Iter<u8>) -> Option<u32> {
    let (mut value, mut shift) = (0, 0);
    loop {
        let byte = *bytes.next()?;
        value |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
        shift += 7;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bits_of(numbers: impl IntoIterator<Item = u32>) -> String {
        let mut out = Vec::new();
        pack(&Vec::from_iter(numbers), &mut out);
        out.iter().map(|byte| format!("{byte:08b}")).collect()
    }

    #[test]
    fn varints_come_back_as_they_went() {
        let (numbers, mut bytes) = ([0, 1, 200, 70_000, 3_000_000_000], Vec::new());
        numbers.iter().for_each(|&number| push_varint(&mut bytes, number));
        let mut bytes = bytes.iter();
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| take_varint(&mut bytes))), numbers);
    }

    #[test]
    fn packs_the_worked_example() {
        assert_eq!(bits_of([5, 6, 20]), "00010 0101 100 000101 000000".replace(' ', ""));
    }

    #[test]
    fn a_dense_list_is_a_bitmap_even_across_a_long_gap() {
        let bitmap = format!("00000{}{}1", "1".repeat(80), "0".repeat(74));
        assert_eq!(bits_of((0..80).chain([154])), bitmap);
    }
}
