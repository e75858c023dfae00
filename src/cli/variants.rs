//! `menagerie variants`

use std::io::Write;

use anyhow::Result;

use crate::variant::Library;

pub fn run(library: &Library, out: &mut impl Write) -> Result<()> {
    let width = library.variants().map(|variant| variant.name.len()).max().unwrap_or_default();
    for variant in library.variants() {
        let size = format!("{}x{}", variant.geometry.files(), variant.geometry.ranks());
        writeln!(
            out,
            "{}",
            format!("{:width$}  {size:5}  {}", variant.name, variant.description).trim_end()
        )?;
    }
    Ok(())
}
