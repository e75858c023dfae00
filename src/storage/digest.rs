//! The hashes of rules that files hold. They must never change.

use xxhash_rust::xxh64::xxh64;

/// The numbers to hash, in a byte order that is the same on every machine.
#[derive(Default)]
pub struct Digest(Vec<u8>);

impl Digest {
    pub fn add(&mut self, number: impl Into<u128>) -> &mut Digest {
        self.0.extend(number.into().to_le_bytes());
        self
    }

    /// Adds a list and then its length, so that one list cannot run into the next.
    pub fn add_all(&mut self, numbers: impl IntoIterator<Item: Into<u128>>) -> &mut Digest {
        let mut count = 0_u32;
        for number in numbers {
            self.add(number);
            count += 1;
        }
        self.add(count)
    }

    /// Adds a list whose order does not matter.
    pub fn add_set(&mut self, numbers: impl IntoIterator<Item = u64>) -> &mut Digest {
        let mut numbers = Vec::from_iter(numbers);
        numbers.sort_unstable();
        self.add_all(numbers)
    }

    pub fn finish(&self) -> u64 {
        xxh64(&self.0, 0)
    }
}
