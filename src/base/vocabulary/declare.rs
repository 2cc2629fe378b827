//! Makes the struct of the vocabulary, its defaults and its reader from one list of keys.

/// Each entry is `key: Type = "default"`. The reader starts from the defaults and replaces the keys
/// that are given. Serde's own would hold a hundred options at once, which is slow to compile.
macro_rules! vocabulary {
    ($($(#[$doc:meta])* $key:ident: $kind:ty = $default:literal,)*) => {
        /// The team's words, by what they mark. `docs/configuration.md` has an example of each.
        #[derive(Clone, Debug, Hash, PartialEq)]
        pub struct Vocabulary {
            $($(#[$doc])* pub $key: $kind,)*
        }

        impl Default for Vocabulary {
            fn default() -> Self {
                Self { $($key: $default.into(),)* }
            }
        }

        const _: () = {
            use serde::de::{Deserializer, MapAccess, Visitor};

            #[derive(serde::Deserialize)]
            #[serde(field_identifier)]
            #[allow(non_camel_case_types)]
            enum Key {
                $($key,)*
            }

            struct Reader;

            impl<'de> Visitor<'de> for Reader {
                type Value = Vocabulary;

                fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                    f.write_str("struct Vocabulary")
                }

                fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vocabulary, A::Error> {
                    let mut words = Vocabulary::default();
                    while let Some(key) = map.next_key()? {
                        match key {
                            $(Key::$key => words.$key = map.next_value()?,)*
                        }
                    }
                    Ok(words)
                }
            }

            impl<'de> serde::Deserialize<'de> for Vocabulary {
                fn deserialize<D: Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
                    table.deserialize_map(Reader)
                }
            }
        };
    };
}

pub(super) use vocabulary;
