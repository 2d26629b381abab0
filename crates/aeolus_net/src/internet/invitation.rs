//! The line of text that lets a friend in.

use crate::channel::encode;
use crate::link::Key;
use aeolus_level::OutputKind;
use data_encoding::BASE32_NOPAD;
use iroh::EndpointAddr;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// Who and where the host is, and the secret that it asks for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Invitation {
    pub(super) host: EndpointAddr,
    pub(super) key: Key,
}

impl fmt::Display for Invitation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut bytes = encode(self);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write!(out, "{}{}", OutputKind::INVITATION_MARK, BASE32_NOPAD.encode(&bytes).to_lowercase())
    }
}

impl fmt::Debug for Invitation {
    /// Without the secret.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Invitation").field("host", &self.host).finish_non_exhaustive()
    }
}

/// As it comes out of a chat: after other words, in quotes, or broken over lines.
impl FromStr for Invitation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text: String = text.to_lowercase().split_whitespace().collect();
        let (_, code) = text.split_once(OutputKind::INVITATION_MARK).ok_or_else(|| {
            format!(
                "this is no invitation; ask the host for the line that starts with `{}`",
                OutputKind::INVITATION_MARK
            )
        })?;
        let code = code.split(|letter: char| !letter.is_ascii_alphanumeric()).next().unwrap_or_default();
        let bytes = BASE32_NOPAD.decode(code.to_uppercase().as_bytes()).unwrap_or_default();
        let whole = bytes.split_last_chunk().filter(|(body, sum)| crc32fast::hash(body) == u32::from_le_bytes(**sum));
        let invitation = whole.and_then(|(body, _)| postcard::from_bytes(body).ok());
        invitation.ok_or_else(|| {
            "the invitation is damaged or cut off; copy all of it again, and nothing after it".to_owned()
        })
    }
}
