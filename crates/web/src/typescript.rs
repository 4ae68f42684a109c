//! Writes the types of the requests and the replies in TypeScript, from their JSON Schemas. Only this
//! test has that code, so the page's module does not.

use std::path::Path;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value};

use crate::{Reply, search, stress, survey};

const HEAD: &str = "\
// What the page and `crates/web` say to each other. This file is generated from the Rust:
//   SNAPSHOTS=overwrite cargo test --package puzzle-web
";

pub(crate) struct Types {
    generator: SchemaGenerator,
    methods: Vec<String>,
}

impl Types {
    pub(crate) fn add_method<R: JsonSchema, T: JsonSchema>(
        &mut self,
        name: &str,
        _: fn(R) -> Reply<T>,
    ) {
        let (request, reply) = (self.add::<R>(), self.add::<T>());
        self.methods.push(format!("  {name}: {{ request: {request}; reply: {reply} }};\n"));
    }

    fn add<T: JsonSchema>(&mut self) -> String {
        written(self.generator.subschema_for::<T>().as_value(), "")
    }
}

fn comment(schema: &Value, margin: &str) -> String {
    let text = schema["description"].as_str().map(|text| text.replace('\n', " "));
    text.map_or(String::new(), |text| format!("{margin}/** {text} */\n"))
}

fn union(types: impl Iterator<Item = String>) -> String {
    Vec::from_iter(types).join(" | ")
}

/// A type whose lines, after the first, have this margin.
fn written(schema: &Value, margin: &str) -> String {
    if let Some(path) = schema["$ref"].as_str() {
        path.trim_start_matches("#/$defs/").to_owned()
    } else if let Some(value) = schema.get("const") {
        value.to_string()
    } else if let Some(values) = schema["enum"].as_array() {
        union(values.iter().map(Value::to_string))
    } else if let Some(branches) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        union(branches.iter().map(|branch| written(branch, margin)))
    } else if let Some(kinds) = schema["type"].as_array() {
        union(kinds.iter().map(|kind| of_kind(kind, schema, margin)))
    } else {
        of_kind(&schema["type"], schema, margin)
    }
}

fn of_kind(kind: &Value, schema: &Value, margin: &str) -> String {
    match (kind.as_str(), schema["properties"].as_object()) {
        (None, _) => "unknown".to_owned(),
        (Some("integer"), _) => "number".to_owned(),
        (Some("array"), _) => array(schema, margin),
        (Some("object"), Some(fields)) => object(fields, margin),
        (Some("object"), None) => {
            format!("Record<string, {}>", written(&schema["additionalProperties"], margin))
        }
        (Some(other), _) => other.to_owned(),
    }
}

fn array(schema: &Value, margin: &str) -> String {
    if let Some(items) = schema["prefixItems"].as_array() {
        return format!(
            "[{}]",
            Vec::from_iter(items.iter().map(|item| written(item, margin))).join(", ")
        );
    }
    let item = written(&schema["items"], margin);
    let list = if item.contains(" | ") { format!("({item})[]") } else { format!("{item}[]") };
    let least = vec![item; schema["minItems"].as_u64().unwrap_or(0) as usize].join(", ");
    match (least.is_empty(), schema["minItems"] == schema["maxItems"]) {
        (true, _) => list,
        (false, true) => format!("readonly [{least}]"),
        (false, false) => format!("[{least}, ...{list}]"),
    }
}

/// Every field is there, since an empty one is `null`.
fn object(fields: &Map<String, Value>, margin: &str) -> String {
    let inner = format!("{margin}  ");
    let field = |(name, schema): (&String, &Value)| {
        format!("{}{inner}{name}: {};\n", comment(schema, &inner), written(schema, &inner))
    };
    format!("{{\n{}{margin}}}", String::from_iter(fields.iter().map(field)))
}

#[test]
fn the_pages_types_are_those_of_the_rust() {
    let generator = SchemaSettings::draft2020_12().into_generator();
    let mut types = Types { generator, methods: Vec::new() };
    crate::describe(&mut types);
    types.add::<(search::Progress, stress::HuntProgress, stress::Outcome, survey::Surveyed)>();

    let mut text = format!("{HEAD}\nexport interface Methods {{\n{}}}\n", types.methods.concat());
    for (name, schema) in types.generator.definitions() {
        text +=
            &format!("\n{}export type {name} = {};\n", comment(schema, ""), written(schema, ""));
    }
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/src/engine/types.ts");
    snapbox::assert_data_eq!(text, snapbox::Data::read_from(&file, None).raw());
}
