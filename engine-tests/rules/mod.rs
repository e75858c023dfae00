//! Variants files, move generation, notation and the ways in which a game ends.

mod custom_rules;
mod endings;
mod fen;
mod hands;
mod move_notation;
mod movegen;
mod perft;
mod perft_methods;
mod pgn;
mod properties;
mod reference;
mod special_rules;
mod variants_files;
mod xbetza;
mod xiangqi_notation;
