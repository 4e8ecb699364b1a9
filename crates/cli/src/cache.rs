//! `keel cache`

use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command};
use indicatif::HumanBytes;
use keel_build::cache::{self, Usage};
use serde_json::json;

use crate::{Outcome, terminal};

pub const NO_CACHE_FOLDER: &str =
    "there is no cache, since neither XDG_CACHE_HOME nor HOME is an absolute path";

pub fn command() -> Command {
    Command::new("cache")
        .about("Shows or clears the cache of built kernels")
        .args([
            Arg::new("ACTION").value_parser(["show", "clear"]).default_value("show"),
            terminal::json_flag(),
        ])
        .after_help(terminal::examples(&[
            ("keel cache", "Says where it is, and how full"),
            ("keel cache clear", "Empties it, which running programs do not mind"),
        ]))
}

pub fn execute(arguments: &ArgMatches) -> Outcome {
    let folder = cache::folder().ok_or(NO_CACHE_FOLDER)?;
    let settings = keel_base::settings::get();
    let io_error = |verb, cause| format!("cannot {verb} the cache {}: {cause}", folder.display());
    if arguments.get_one::<String>("ACTION").is_some_and(|it| it == "clear") {
        cache::clear(&folder).map_err(|cause| io_error("clear", cause))?;
    }
    let Usage { entries, bytes } = cache::usage(&folder).map_err(|cause| io_error("read", cause))?;
    let folder = folder.to_string_lossy();
    let limit = u64::from(settings.cache_mib) << 20;
    if arguments.get_flag("json") {
        terminal::say(
            json!({"folder": folder, "entries": entries, "bytes": bytes, "limit": limit, "on": settings.cache}),
        );
    } else {
        let state = if settings.cache { "" } else { ". KEEL_CACHE has turned it off." };
        terminal::say(format_args!(
            "{folder}: {entries} entries, {} of {}{state}",
            HumanBytes(bytes),
            HumanBytes(limit)
        ));
    }
    Ok(ExitCode::SUCCESS)
}
