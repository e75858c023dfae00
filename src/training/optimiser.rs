//! AdamW: gradient descent that scales each weight's step by the size of its recent gradients.

use rayon::prelude::*;

use crate::cpu::dispatch;

/// How much of the running means of the gradient, and of its square, each step keeps.
const MEMORY: [f32; 2] = [0.9, 0.999];
/// The weights that one task steps.
const SHARE: usize = 1 << 14;

pub struct Optimiser {
    means: Vec<f32>,
    squares: Vec<f32>,
    /// How hard each weight is pulled towards zero.
    decay: Vec<f32>,
    steps: i32,
}

impl Optimiser {
    pub fn new(decay: Vec<f32>) -> Optimiser {
        Optimiser {
            means: vec![0.0; decay.len()],
            squares: vec![0.0; decay.len()],
            decay,
            steps: 0,
        }
    }

    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        self.steps = self.steps.saturating_add(1);
        // The means start at zero, and so are too small at first.
        let [mean_boost, square_boost] = MEMORY.map(|memory| 1.0 / (1.0 - memory.powi(self.steps)));
        let shares = (
            weights.par_chunks_mut(SHARE),
            self.means.par_chunks_mut(SHARE),
            self.squares.par_chunks_mut(SHARE),
            gradient.par_chunks(SHARE),
            self.decay.par_chunks(SHARE),
        );
        shares.into_par_iter().for_each(|(weights, means, squares, gradient, decay)| {
            dispatch!({
                let moments = means.iter_mut().zip(squares);
                for ((weight, (mean, square)), (slope, decay)) in
                    weights.iter_mut().zip(moments).zip(gradient.iter().zip(decay))
                {
                    // The offset keeps an unused input's means from becoming subnormal, and slow.
                    let slope = slope + 1e-15;
                    *mean += (1.0 - MEMORY[0]) * (slope - *mean);
                    *square += (1.0 - MEMORY[1]) * (slope * slope - *square);
                    let stride = *mean * mean_boost / ((*square * square_boost).sqrt() + 1e-5);
                    *weight -= rate * (stride + decay * *weight);
                }
            });
        });
    }
}
