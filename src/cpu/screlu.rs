//! A network's output layer, in SIMD intrinsics. From plain arithmetic the compiler makes vectors
//! of half the width, since the sums have twice the bits of the terms.

/// As many values as the widest vector holds.
type Chunk = [i16; 32];

/// For each of two lists of neurons, the weighted sum after SCReLU: each neuron is clipped to between
/// 0 and `max`, and squared.
///
/// A neuron is weighted before it is squared, which keeps both factors in 16 bits. A CPU multiplies
/// and adds those in one instruction.
#[inline(always)]
pub fn screlu_dot(neurons: [&[Chunk]; 2], weights: [&[Chunk]; 2], max: i16) -> [i32; 2] {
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
fn portable(neurons: [&[Chunk]; 2], weights: [&[Chunk]; 2], max: i16) -> [i32; 2] {
    [0, 1].map(|list| {
        let pairs = neurons[list].as_flattened().iter().zip(weights[list].as_flattened());
        pairs.fold(0, |sum: i32, (neuron, &weight)| {
            let clipped = *neuron.clamp(&0, &max);
            sum.wrapping_add(i32::from(clipped) * i32::from(clipped.wrapping_mul(weight)))
        })
    })
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use zerocopy::transmute;

    use super::Chunk;

    #[target_feature(enable = "avx512bw")]
    pub fn avx512(neurons: [&[Chunk]; 2], weights: [&[Chunk]; 2], max: i16) -> [i32; 2] {
        let (zero, max, mut totals) = (_mm512_setzero_si512(), _mm512_set1_epi16(max), [0; 2]);
        for list in 0..2 {
            let mut sums = zero;
            for (&neurons, &weights) in neurons[list].iter().zip(weights[list]) {
                let clipped = _mm512_min_epi16(_mm512_max_epi16(transmute!(neurons), zero), max);
                let weighted = _mm512_mullo_epi16(clipped, transmute!(weights));
                sums = _mm512_add_epi32(sums, _mm512_madd_epi16(clipped, weighted));
            }
            totals[list] = _mm512_reduce_add_epi32(sums);
        }
        totals
    }

    #[target_feature(enable = "avx2")]
    pub fn avx2(neurons: [&[Chunk]; 2], weights: [&[Chunk]; 2], max: i16) -> [i32; 2] {
        let (zero, max, mut totals) = (_mm256_setzero_si256(), _mm256_set1_epi16(max), [0; 2]);
        for list in 0..2 {
            let mut sums = zero;
            for (&neurons, &weights) in neurons[list].iter().zip(weights[list]) {
                let halves: [[__m256i; 2]; 2] = transmute!([neurons, weights]);
                for (neurons, weights) in halves[0].into_iter().zip(halves[1]) {
                    let clipped = _mm256_min_epi16(_mm256_max_epi16(neurons, zero), max);
                    let weighted = _mm256_mullo_epi16(clipped, weights);
                    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(clipped, weighted));
                }
            }
            let sums: [i32; 8] = transmute!(sums);
            totals[list] = sums.into_iter().fold(0, i32::wrapping_add);
        }
        totals
    }
}

#[test]
fn every_cpu_gets_the_same_sums() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 1..=8 {
        let mut lists = |max: i16| -> [Vec<Chunk>; 2] {
            let mut lanes = || std::array::from_fn(|_| random.i16(-max..=max));
            [(); 2].map(|()| (0..length).map(|_| lanes()).collect())
        };
        let (neurons, weights) = (lists(400), lists(127));
        let [neurons, weights] = [&neurons, &weights].map(|[ours, theirs]| [&ours[..], theirs]);
        let expected = portable(neurons, weights, 255);
        assert_eq!(screlu_dot(neurons, weights, 255), expected);
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the CPU has AVX2.
            assert_eq!(unsafe { x86::avx2(neurons, weights, 255) }, expected);
        }
    }
}
