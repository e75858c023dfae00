//! Rules as data: from the text of a variants file to a validated [`Variant`].

mod apply;
mod assemble;
pub mod betza;
mod betza_warnings;
mod built_section;
mod castling_rules;
pub mod castling_terms;
mod catalogue;
mod ending_rules;
mod error;
pub mod fen_board;
mod hand_rules;
pub mod holdings_layout;
mod ini;
mod keys;
mod library;
mod lints;
mod loader;
mod peer_differences;
pub mod pictures;
mod piece_letters;
mod pieces;
mod raw;
mod rules;
mod special_rules;
mod template;
mod unsupported;
mod values;
pub mod xboard_indices;
mod xboard_names;

pub use betza::Mode;
pub use castling_rules::{Castling, SideCastling, Wing};
pub use catalogue::{
    PAWN, SINGLE_STEP_PAWN, TRIPLE_STEP, UNPROMOTED_SOLDIER, in_words, named_pieces,
};
pub use ending_rules::{Baring, Endings, Extinction, Goal, MaterialCounting, Wdl};
pub use error::quoted;
pub use hand_rules::{Declaration, Drops, HandRules, PiecePromotion, StandingPromotion};
pub use ini::{MAX_NAME_CHARS, name_error};
pub use keys::names as key_names;
pub use library::{DEFAULT_VARIANT, Library, NoVariant, UCCI_VARIANT, USI_VARIANT};
pub use loader::{Effect, Notice};
pub use pieces::dead_ends;
pub use rules::{ChaseRank, MoveRule, PieceRules, Promotion, Variant};
pub use special_rules::{
    Counting, Explosions, KingLeap, Passing, PiecesHonour, PseudoRoyals, ShakMate, SpecialRules,
};
pub use template::Template;
pub use xboard_names::{
    CAPTURING_GAME, DROPPING_GAME, EXPLODING_GAME, GAMES_WITH_UNKNOWN_PAWNS, GATING_GAME,
    usual_holdings_size, xboard_mistakes,
};
