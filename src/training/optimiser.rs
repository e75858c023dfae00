//! The AdamW optimiser.

use rayon::prelude::*;

use crate::cpu::dispatch_simd;

/// How much of the running means of the gradient, and of its square, each step keeps.
const BETAS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-5;
const WEIGHTS_PER_TASK: usize = 1 << 14;

pub struct AdamW {
    means: Vec<f32>,
    squares: Vec<f32>,
    weight_decay: Vec<f32>,
    steps: i32,
}

impl AdamW {
    /// `weight_decay` has an entry for each weight.
    pub fn new(weight_decay: Vec<f32>) -> AdamW {
        let zeros = vec![0.0; weight_decay.len()];
        AdamW { means: zeros.clone(), squares: zeros, weight_decay, steps: 0 }
    }

    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], learning_rate: f32) {
        self.steps = self.steps.saturating_add(1);
        // Bias correction: the means start at zero, and so are too small at first.
        let [mean_scale, square_scale] = BETAS.map(|beta| 1.0 / (1.0 - beta.powi(self.steps)));
        let tasks = (
            weights.par_chunks_mut(WEIGHTS_PER_TASK),
            self.means.par_chunks_mut(WEIGHTS_PER_TASK),
            self.squares.par_chunks_mut(WEIGHTS_PER_TASK),
            gradient.par_chunks(WEIGHTS_PER_TASK),
            self.weight_decay.par_chunks(WEIGHTS_PER_TASK),
        );
        tasks.into_par_iter().for_each(|(weights, means, squares, gradient, decay)| {
            dispatch_simd!({
                let state = weights.iter_mut().zip(means).zip(squares);
                for ((((weight, mean), square), slope), decay) in state.zip(gradient).zip(decay) {
                    // The offset keeps an unused feature's means from becoming subnormal, and slow.
                    let slope = slope + 1e-15;
                    *mean += (1.0 - BETAS[0]) * (slope - *mean);
                    *square += (1.0 - BETAS[1]) * (slope * slope - *square);
                    let update = *mean * mean_scale / ((*square * square_scale).sqrt() + EPSILON);
                    *weight -= learning_rate * (update + decay * *weight);
                }
            });
        });
    }
}
