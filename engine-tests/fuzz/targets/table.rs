//! Table files. The bytes are also tried with valid checksums, which a fuzzer would never guess.

#![no_main]

use std::sync::{Arc, LazyLock};

use menagerie::internals::{Colour, CompiledVariant, TbFolder, TbRules, frame};
use menagerie_fuzz::LIBRARY;

static RULES: LazyLock<Arc<TbRules>> =
    LazyLock::new(|| CompiledVariant::named(&LIBRARY, "chess").unwrap().tb_rules().unwrap());
/// The header of the table that is tried: its hash, its size and `KvK chess`.
const HEADER_BYTES: usize = 25;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let endgame = RULES.read("KvK").unwrap();
    let folder = std::env::temp_dir().join(format!("menagerie-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let (header, block) = bytes.split_at(bytes.len().min(HEADER_BYTES));
    let framed = [&b"MNGR-TBL\x01\0\0\0"[..], &frame(header), &frame(block)].concat();
    for contents in [bytes, &framed] {
        std::fs::write(TbFolder::path_of(&folder, &RULES, endgame), contents).unwrap();
        if let Ok(tables) = TbFolder::open_for(&folder, &RULES, Some(endgame)) {
            let _ = tables.statistics(endgame, Colour::White);
        }
    }
});
