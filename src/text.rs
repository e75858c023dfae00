//! Text files, in whichever encoding an editor saved them.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// The contents of a text file, with `\n` ending its lines. An error names the file.
pub fn read_file(path: &Path) -> io::Result<String> {
    Ok(decode(&fs::read(path).map_err(|error| read_error(path, &error))?))
}

/// Like [`read_file`], but fails if the file is larger than `max_bytes`.
pub fn read_short_file(path: &Path, max_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes));
    if read.map_err(|error| read_error(path, &error))? as u64 > max_bytes {
        let error = io::Error::other(format!("it is larger than {} MB", max_bytes >> 20));
        return Err(read_error(path, &error));
    }
    Ok(decode(&bytes))
}

/// The lines of a text file that may be too large for memory. An error names the file.
pub fn read_lines(path: &Path) -> io::Result<Box<dyn Iterator<Item = io::Result<String>>>> {
    let mut file = BufReader::new(File::open(path).map_err(|error| read_error(path, &error))?);
    let start = file.fill_buf().map_err(|error| read_error(path, &error))?;
    let owned_lines =
        |text: String| text.split('\n').map(|line| Ok(line.to_owned())).collect::<Vec<_>>();
    // UTF-16 cannot be split at a newline byte, so such a file is read whole.
    if start.iter().take(4).any(|byte| [0, 0xff].contains(byte)) {
        return Ok(Box::new(owned_lines(read_file(path)?).into_iter()));
    }
    let path = path.to_owned();
    Ok(Box::new(file.split(b'\n').flat_map(move |line| match line {
        Ok(line) => owned_lines(decode(line.strip_suffix(b"\r").unwrap_or(&line))),
        Err(error) => vec![Err(read_error(&path, &error))],
    })))
}

/// The context for an error in writing the file at `path`.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn read_error(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
}

/// Decodes UTF-16 or UTF-8, with or without a byte-order mark, or failing those Latin-1.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => {
            let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
            str::from_utf8(bytes)
                .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned)
        }
    };
    // Concatenated files have a byte-order mark in the middle, and DOS files end with ^Z.
    text.replace(['\u{feff}', '\u{1a}'], "").replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let units = || "\u{feff}é a\r\nb".encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        for bytes in
            [&little, &little[2..], &big, &big[2..], "\u{feff}é a\nb".as_bytes(), b"\xe9 a\rb"]
        {
            assert_eq!(decode(bytes), "é a\nb");
        }
    }
}
