//! A network's output layer, in SIMD intrinsics. From plain arithmetic the compiler makes vectors
//! of half the width, since the sums have twice the bits of the terms.

/// As many values as the widest vector holds.
type Chunk = [i16; 32];

/// The weighted sum of two lists of neurons after SCReLU: each neuron is clipped to between 0 and
/// `max`, and squared.
///
/// A neuron is weighted before it is squared, which keeps both factors in 16 bits. A CPU multiplies
/// and adds those in one instruction. A sum of 256 terms fits 32 bits. No lane holds more, but the
/// total may, so it has 64.
#[inline(always)]
pub fn screlu_dot(neurons: [&[Chunk]; 2], weights: [&[Chunk]; 2], max: i16) -> i64 {
    #[cfg(target_arch = "x86_64")]
    {
        use super::dispatch::x86::{LEVEL, Level};
        match *LEVEL {
            // SAFETY: the level says that the CPU has AVX-512BW.
            Level::Avx512 => return unsafe { x86::avx512(neurons, weights, max) },
            // SAFETY: the level says that the CPU has AVX2.
            Level::Avx2 => return unsafe { x86::avx2(neurons, weights, max) },
            Level::Baseline => {}
        }
    }
    portable(neurons, weights, max)
}

#[inline(never)]
fn portable(neurons: [&[Chunk]; 2], weights: [&[Chunk]; 2], max: i16) -> i64 {
    let mut total = 0;
    for list in 0..2 {
        for (neurons, weights) in neurons[list].chunks(8).zip(weights[list].chunks(8)) {
            let pairs = neurons.as_flattened().iter().zip(weights.as_flattened());
            total += i64::from(pairs.fold(0, |sum: i32, (neuron, &weight)| {
                let clipped = *neuron.clamp(&0, &max);
                sum.wrapping_add(i32::from(clipped) * i32::from(clipped.wrapping_mul(weight)))
            }));
        }
    }
    total
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use zerocopy::transmute;

    use super::Chunk;

    #[target_feature(enable = "avx512bw")]
    pub fn avx512(neurons: [&[Chunk]; 2], weights: [&[Chunk]; 2], max: i16) -> i64 {
        let (zero, max) = (_mm512_setzero_si512(), _mm512_set1_epi16(max));
        let mut sums = zero;
        for list in 0..2 {
            for (&neurons, &weights) in neurons[list].iter().zip(weights[list]) {
                let clipped = _mm512_min_epi16(_mm512_max_epi16(transmute!(neurons), zero), max);
                let weighted = _mm512_mullo_epi16(clipped, transmute!(weights));
                sums = _mm512_add_epi32(sums, _mm512_madd_epi16(clipped, weighted));
            }
        }
        let [low, high]: [__m256i; 2] = transmute!(sums);
        _mm512_reduce_add_epi64(_mm512_cvtepi32_epi64(_mm256_add_epi32(low, high)))
    }

    #[target_feature(enable = "avx2")]
    pub fn avx2(neurons: [&[Chunk]; 2], weights: [&[Chunk]; 2], max: i16) -> i64 {
        let (zero, max) = (_mm256_setzero_si256(), _mm256_set1_epi16(max));
        let mut sums = zero;
        for list in 0..2 {
            for (&neurons, &weights) in neurons[list].iter().zip(weights[list]) {
                let halves: [[__m256i; 2]; 2] = transmute!([neurons, weights]);
                for (neurons, weights) in halves[0].into_iter().zip(halves[1]) {
                    let clipped = _mm256_min_epi16(_mm256_max_epi16(neurons, zero), max);
                    let weighted = _mm256_mullo_epi16(clipped, weights);
                    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(clipped, weighted));
                }
            }
        }
        let [low, high]: [__m128i; 2] = transmute!(sums);
        let sums: [i64; 4] = transmute!(_mm256_cvtepi32_epi64(_mm_add_epi32(low, high)));
        sums.into_iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_every_cpu_gets(expected: i64, neurons: [&[Chunk]; 2], weights: [&[Chunk]; 2]) {
        assert_eq!(portable(neurons, weights, 255), expected);
        assert_eq!(screlu_dot(neurons, weights, 255), expected);
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the CPU has AVX2.
            assert_eq!(unsafe { x86::avx2(neurons, weights, 255) }, expected);
        }
    }

    #[test]
    fn every_cpu_gets_the_same_sum() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 1..=16 {
            let mut lists = |max: i16| -> [Vec<Chunk>; 2] {
                let mut lanes = || std::array::from_fn(|_| random.i16(-max..=max));
                [(); 2].map(|()| (0..length).map(|_| lanes()).collect())
            };
            let (neurons, weights) = (lists(400), lists(127));
            let [neurons, weights] = [&neurons, &weights].map(|[ours, theirs]| [&ours[..], theirs]);
            assert_every_cpu_gets(portable(neurons, weights, 255), neurons, weights);
        }
    }

    #[test]
    fn the_widest_networks_greatest_sum_does_not_overflow() {
        for weight in [127, -127] {
            let (neurons, weights) = ([[255; 32]; 16], [[weight; 32]; 16]);
            let expected = 2 * 512 * 255 * 255 * i64::from(weight);
            assert_every_cpu_gets(expected, [&neurons; 2], [&weights; 2]);
        }
    }
}
