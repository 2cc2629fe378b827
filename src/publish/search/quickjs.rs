//! Runs the built-in search scripts in QuickJS, never a theme's. They can reach only the index.

use rquickjs::{CatchResultExt, Context, Function, Object, Runtime};
use serde_json::Value;

use super::engine;
use crate::base::{Code, Diagnostic};
use crate::publish::route::SitePath;
use crate::publish::site::OpenSite;
use crate::source::ThemeFiles;

const HOST: &str = include_str!("host.js");

pub fn run(site: &OpenSite, text: &str, options: &Value) -> Result<Value, Diagnostic> {
    let failed = |error: &dyn ToString| {
        let message = format!("the search failed: {}", error.to_string());
        Diagnostic::new(
            Code::Search,
            message,
            "try a shorter query; if that fails too, please report it",
        )
    };
    let runtime = Runtime::new().map_err(|error| failed(&error))?;
    let context = Context::full(&runtime).map_err(|error| failed(&error))?;
    let json = context.with(|js| {
        let answer = || -> rquickjs::Result<String> {
            let folding = ThemeFiles::built_in("assets/search-text.js").unwrap_or_default();
            for script in [HOST.as_bytes(), folding, &engine(&ThemeFiles::default())] {
                js.eval::<(), _>(script)?;
            }
            let host: Object = js.globals().get("lwHost")?;
            let method = |name| host.get::<_, Function>(name);
            method("start")?.call::<_, ()>((text, options.to_string()))?;
            loop {
                // A job that fails rejects the answer, which `result` then reports.
                while js.drain_jobs().is_err() {}
                let wanted: Vec<String> = method("wanted")?.call(())?;
                if wanted.is_empty() {
                    return method("result")?.call(());
                }
                for path in wanted {
                    let script =
                        site.search_script(&SitePath::requested(&path), None).unwrap_or_default();
                    method("give")?.call::<_, ()>((path, &*String::from_utf8_lossy(&script)))?;
                }
            }
        };
        answer().catch(&js).map_err(|error| failed(&error))
    })?;
    serde_json::from_str(&json).map_err(|error| failed(&error))
}
