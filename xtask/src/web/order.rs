//! Sorts the functions of a module by name, and then drops the names.
//!
//! Gzip looks back only 32 KB. In this order the copies of a generic function are neighbours, and the
//! module is a tenth smaller once it is compressed.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

pub(crate) fn by_name(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imported, mut sizes, mut names) = (0, Vec::new(), HashMap::new());
    for payload in Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
            Payload::CustomSection(section) => read_names(&section, &mut names)?,
            _ => {}
        }
    }

    let mut order = Vec::from_iter(0..sizes.len());
    order.sort_by_key(|&old| (names.get(&(imported + old)), sizes[old]));
    let mut indices = Vec::from_iter(0..(imported + order.len()) as u32);
    for (new, &old) in order.iter().enumerate() {
        indices[imported + old] = (imported + new) as u32;
    }
    let mut module = Module::new();
    Sorted { order, indices }.parse_core_module(&mut module, Parser::new(0), bytes)?;
    Ok(module.finish())
}

/// Notes the path of each function, without the hash that tells its copies apart.
fn read_names<'a>(
    section: &CustomSectionReader<'a>,
    names: &mut HashMap<usize, &'a str>,
) -> Result<(), Error> {
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(()) };
    for part in parts {
        let Name::Function(functions) = part? else { continue };
        for function in functions {
            let function = function?;
            let path = function.name.rsplit_once("::h").map_or(function.name, |(path, _)| path);
            names.insert(function.index as usize, path.trim_start_matches('<'));
        }
    }
    Ok(())
}

struct Sorted {
    /// The old place of each function that the module defines.
    order: Vec<usize>,
    /// The new index of each function. Those that it imports come first, and stay.
    indices: Vec<u32>,
}

impl Reencode for Sorted {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        self.order.iter().for_each(|&old| _ = functions.function(types[old]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        let mut order = self.order.clone().into_iter();
        order.try_for_each(|old| self.parse_function_body(code, bodies[old].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}
