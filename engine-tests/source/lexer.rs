//! Splits Rust source into tokens.

/// The words, `::` and single punctuation marks of `text`, without its comments and literals.
pub fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some(rest) = after_comment(text).or_else(|| after_literal(text)) {
            text = rest;
            continue;
        }
        let length = match text.find(|c| !is_word_char(c)).unwrap_or(text.len()) {
            0 if text.starts_with("::") => 2,
            0 => first.len_utf8(),
            word => word,
        };
        let (token, rest) = text.split_at(length);
        tokens.extend((!first.is_whitespace()).then_some(token));
        text = rest;
    }
    tokens
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(is_word_char)
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn after_comment(text: &str) -> Option<&str> {
    [("//", "\n"), ("/*", "*/")].into_iter().find_map(|(open, close)| {
        Some(text.strip_prefix(open)?.split_once(close).map_or("", |(_, rest)| rest))
    })
}

fn after_literal(text: &str) -> Option<&str> {
    let text = text.strip_prefix('b').unwrap_or(text);
    if let Some(raw) = text.strip_prefix('r') {
        let (hashes, body) = raw.split_at(raw.find(|c| c != '#')?);
        return Some(body.strip_prefix('"')?.split_once(&format!("\"{hashes}"))?.1);
    }
    let mut chars = text.chars();
    let quote = chars.next().filter(|first| ['"', '\''].contains(first))?;
    let is_lifetime = quote == '\'' && !text.starts_with("'\\") && text.chars().nth(2)? != '\'';
    if is_lifetime {
        return None;
    }
    loop {
        match chars.next()? {
            '\\' => _ = chars.next(),
            c if c == quote => return Some(chars.as_str()),
            _ => {}
        }
    }
}

#[test]
fn comments_and_literals_are_left_out() {
    let text = r##"a::b /* c */ "d\"e" r#"f"g"# '"' b'\'' <'h> rank // i"##;
    assert_eq!(tokens(text), ["a", "::", "b", "<", "'", "h", ">", "rank"]);
}
