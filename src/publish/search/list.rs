//! Lists of rising numbers: as they grow in memory, and as they are packed for the browser.

/// Rising numbers, kept as varint steps.
#[derive(Clone, Default)]
pub struct List {
    steps: Vec<u8>,
    last: u32,
    count: u32,
}

impl List {
    pub fn push(&mut self, number: u32) {
        push_varint(&mut self.steps, number - self.last);
        self.last = number;
        self.count += 1;
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// About how many bytes it takes when packed.
    pub fn size(&self) -> usize {
        self.steps.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        let (mut bytes, mut number) = (self.steps.iter(), 0);
        std::iter::from_fn(move || {
            for shift in (0..).step_by(7) {
                let byte = *bytes.next()?;
                number += u32::from(byte & 0x7f) << shift;
                if byte < 0x80 {
                    break;
                }
            }
            Some(number)
        })
    }

    /// Appends the Rice code of the gaps, which comes within a few percent of their entropy.
    ///
    /// The first byte is a width, chosen by the mean gap. Each gap is then its high part as that
    /// many zeros and a one, and its low part in that width. `[5, 6, 20]` skips 5, 0 and 13
    /// numbers, which at a width of 2 are `01 01`, `1 00` and `0001 01`.
    pub fn pack(&self, out: &mut Vec<u8>) {
        let mean_gap = (self.last + 1).saturating_sub(self.count) / self.count.max(1);
        let width = mean_gap.max(1).ilog2().min(WIDEST);
        out.push(width as u8);
        // Up to 31 bits wait in the low end of `bits`, to be written four bytes at a time.
        let (mut bits, mut waiting) = (0_u64, 0);
        let mut write = |value: u32, length: u32| {
            bits = bits << length | u64::from(value);
            waiting += length;
            if waiting >= 32 {
                waiting -= 32;
                out.extend(((bits >> waiting) as u32).to_be_bytes());
            }
        };
        let mut next = 0;
        for number in self.iter() {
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
        out.extend(&rest[..waiting.div_ceil(8) as usize]);
    }
}

/// The browser reads 32 bits from any byte, of which up to seven are spent already.
const WIDEST: u32 = 24;

impl FromIterator<u32> for List {
    fn from_iter<I: IntoIterator<Item = u32>>(numbers: I) -> Self {
        let mut list = Self::default();
        numbers.into_iter().for_each(|number| list.push(number));
        list
    }
}

pub fn push_varint(out: &mut Vec<u8>, mut value: u32) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(numbers: impl IntoIterator<Item = u32>) -> Vec<u8> {
        let mut out = Vec::new();
        List::from_iter(numbers).pack(&mut out);
        out
    }

    #[test]
    fn gives_back_what_was_pushed() {
        let numbers = [0, 1, 200, 70_000, 3_000_000_000];
        assert_eq!(List::from_iter(numbers).iter().collect::<Vec<_>>(), numbers);
    }

    #[test]
    fn packs_the_worked_example() {
        assert_eq!(packed([5, 6, 20]), [2, 0b0101_1000, 0b0010_1000]);
    }

    #[test]
    fn a_dense_list_is_a_bitmap_even_across_a_long_gap() {
        let mut bitmap = vec![0];
        bitmap.extend([0xff; 10].into_iter().chain([0; 9]).chain([0x80]));
        assert_eq!(packed((0..80).chain([152])), bitmap);
    }
}
