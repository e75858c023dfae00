//! The search and the evaluation.

mod evaluation;
mod nnue;
mod results;
mod rules_hash;
mod see;
mod skill_level;
mod special_rules;
mod won_endgames;
