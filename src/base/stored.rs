//! How the cache writes and reads the two kinds of field that borsh cannot: days and fixed names.

use std::io::{self, Read, Write};
use std::sync::{LazyLock, Mutex, PoisonError};

use borsh::{BorshDeserialize, BorshSerialize};
use chrono::Datelike;
use rustc_hash::FxHashSet;

use super::Date;

pub fn write_date(date: &Option<Date>, out: &mut impl Write) -> io::Result<()> {
    date.map(|date| date.num_days_from_ce()).serialize(out)
}

pub fn read_date(input: &mut impl Read) -> io::Result<Option<Date>> {
    Ok(Option::deserialize_reader(input)?.and_then(Date::from_num_days_from_ce_opt))
}

pub fn read_names<T: HoldsNames>(input: &mut impl Read) -> io::Result<T> {
    T::Owned::deserialize_reader(input).map(T::from_owned)
}

/// A value with names that the program itself spells, such as `strong` or `href`.
pub trait HoldsNames {
    /// The same value with a `String` for each name.
    type Owned: BorshDeserialize;

    fn from_owned(owned: Self::Owned) -> Self;
}

impl HoldsNames for &'static str {
    type Owned = String;

    /// Each distinct name is leaked once. There are a few dozen.
    fn from_owned(name: String) -> Self {
        static KNOWN: LazyLock<Mutex<FxHashSet<&str>>> = LazyLock::new(Mutex::default);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.get(name.as_str()).copied().unwrap_or_else(|| {
            let name = &*name.leak();
            known.insert(name);
            name
        })
    }
}

impl HoldsNames for Box<[Option<&'static str>]> {
    type Owned = Vec<Option<String>>;

    fn from_owned(names: Self::Owned) -> Self {
        names.into_iter().map(|name| name.map(HoldsNames::from_owned)).collect()
    }
}

impl HoldsNames for Vec<(&'static str, String)> {
    type Owned = Vec<(String, String)>;

    fn from_owned(pairs: Self::Owned) -> Self {
        pairs.into_iter().map(|(name, value)| (HoldsNames::from_owned(name), value)).collect()
    }
}
