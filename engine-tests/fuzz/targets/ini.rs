//! Variants files. A section named `x` that loads is also played, if its board is small: the
//! tables of a large one take as long as a hundred other inputs.

#![no_main]

use menagerie::internals::{CompiledVariant, decode};
use menagerie_fuzz::{LIBRARY, check_game};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut library = LIBRARY.clone();
    for notice in library.load(&decode(bytes), &|_| Ok(None)) {
        assert!(!notice.to_string().is_empty());
    }
    if let Ok(variant) = library.find("x")
        && variant.geometry.area() <= 36
        && let Ok(compiled) = CompiledVariant::compile(variant)
    {
        check_game(&compiled, &compiled.new_game());
    }
});
