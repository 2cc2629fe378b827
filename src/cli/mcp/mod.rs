//! `livingwiki mcp`: the commands as tools of the Model Context Protocol, on standard input and output.

mod current;
mod tools;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use self::current::CurrentSite;
use self::tools::Offer;
use crate::base::{Code, Diagnostic};

const INSTRUCTIONS: &str = "A team's living doc, its daily briefings and its notes. Use `show` for an arXiv id, a section, \
    a dispute or a name, and `search` for anything else. Pass a draft briefing to `check` before you commit it.";

struct Server {
    site: Mutex<CurrentSite>,
    offers: Vec<Offer>,
}

/// Serves until standard input ends.
pub fn run(root: &Path, may_write: bool) -> Result<(), Diagnostic> {
    let failed = |error: &dyn ToString| {
        Diagnostic::new(Code::Mcp, error.to_string(), "start this command from an MCP client")
    };
    let server =
        Server { site: Mutex::new(CurrentSite::new(root)?), offers: tools::all(may_write) };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .map_err(|error| failed(&error))?;
    runtime.block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(|error| failed(&error)),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(failed(&error)),
        }
    })
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("livingwiki", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(
            self.offers.iter().map(|offer| offer.tool.clone()).collect(),
        ))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(offer) = self.offers.iter().find(|offer| offer.tool.name == call.name) else {
            let names: Vec<_> = self.offers.iter().map(|offer| &*offer.tool.name).collect();
            let message =
                format!("there is no tool `{}`; the tools are {}", call.name, names.join(", "));
            return Err(ErrorData::invalid_params(message, None));
        };
        let mut site = self.site.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(CallToolResponse::Complete(
            match offer.call(&mut site, call.arguments.unwrap_or_default()) {
                Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
                Err(text) => CallToolResult::error(vec![ContentBlock::text(text)]),
            },
        ))
    }
}
