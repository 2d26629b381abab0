//! What every layer speaks in: problems, text, values, names and limits.

mod decoded;
pub(crate) mod limits;
pub mod luau;
mod names;
mod problem;
mod properties;
mod text;
mod value;

pub(crate) use decoded::Decoded;
pub use names::{Fit, Kind};
pub(crate) use names::{Name, split_number};
pub use problem::{Problem, Severity, cannot_read, suggestion};
pub(crate) use problem::{Problems, suggest_fix, suggest_names};
pub(crate) use properties::Origin;
pub use properties::Properties;
pub use text::{decode_text, fold, one_line};
pub(crate) use text::{excerpt, names_in, with_line_feeds};
pub(crate) use value::{NumberError, color_to_hex, parse_number};
pub use value::{Value, display_color, linear_color};
