#include "tool/server/Server.h"
#include "checks/core/Limits.h"
#include "tool/report/Characters.h"
#include "tool/server/Features.h"
#include "llvm/Support/FileSystem.h"

namespace cudamigrate::server {

namespace {
/// The protocol's error codes.
enum Refusal : std::int16_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParameters = -32602,
  NotInitialized = -32002,
};
} // namespace

static std::string pathIn(const Json &Parameters) {
  return pathOfUri(Parameters.at("textDocument").at("uri").get<std::string>());
}

void Server::send(Json Message) {
  Message["jsonrpc"] = "2.0";
  Send(Message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void Server::refuse(const Json &Id, int Code, const Twine &Reason) {
  send({{"id", Id}, {"error", {{"code", Code}, {"message", Reason.str()}}}});
}

void Server::complain(const Twine &Problem) {
  constexpr int AsError = 1;
  send({{"method", "window/showMessage"},
        {"params",
         {{"type", AsError},
          {"message", "cuda-migrate: " + report::printable(Problem.str())}}}});
}

void Server::publish(const Document &File, Json Diagnostics) {
  send({{"method", "textDocument/publishDiagnostics"},
        {"params",
         {{"uri", File.Uri},
          {"version", File.Version},
          {"diagnostics", std::move(Diagnostics)}}}});
}

void Server::receive(StringRef Message) {
  // Copying a value recurses, so what is nested too deep is not kept.
  auto IsShallow = [](int Depth, Json::parse_event_t, Json &) {
    return Depth < static_cast<int>(limits::MessageDepth);
  };
  Json Parsed = Json::parse(report::validUtf8(Message), IsShallow,
                            /*allow_exceptions=*/false);
  if (!Parsed.is_object())
    return refuse({}, Parsed.is_discarded() ? ParseError : InvalidRequest,
                  "the message is no JSON object");
  // An answer to one of our requests needs nothing further.
  if (!Parsed.contains("method"))
    return;
  Json Id = Parsed.value("id", Json());
  try {
    auto Method = Parsed["method"].get<std::string>();
    if (Id.is_null())
      notice(Method, Parsed["params"]);
    else
      answer(Id, Method, Parsed["params"]);
  } catch (const Json::exception &Failure) {
    if (Id.is_null())
      complain(Twine("a notification is malformed: ") + Failure.what());
    else
      refuse(Id, InvalidParameters, Failure.what());
  }
}

void Server::answer(const Json &Id, StringRef Method, const Json &Parameters) {
  bool IsFirst = Method == "initialize";
  if (Reached == Stage::Starting && !IsFirst)
    return refuse(Id, NotInitialized, "send 'initialize' first");
  if (Reached == Stage::ShutDown || (Reached == Stage::Serving && IsFirst))
    return refuse(Id, InvalidRequest, "'" + Method + "' comes too late");

  Json Result;
  if (IsFirst)
    Result = initialize(Parameters);
  else if (Method == "shutdown")
    Reached = Stage::ShutDown;
  else if (Method == "textDocument/codeAction")
    Result = codeActions(Parameters);
  else if (Method == "textDocument/hover")
    Result = hover(Parameters);
  else if (Method == "workspace/executeCommand" &&
           Parameters.at("command").get<std::string>() == FixAllCommand)
    Result = executeCommand(Parameters);
  else
    return refuse(Id, MethodNotFound, "'" + Method + "' is not offered");
  send({{"id", Id}, {"result", std::move(Result)}});
}

void Server::notice(StringRef Method, const Json &Parameters) {
  if (Method == "exit")
    ExitStatus = Reached == Stage::ShutDown ? 0 : 1;
  if (Reached != Stage::Serving)
    return;
  // The configuration, the baseline or a header may have changed on disk.
  IsBehind |= Method == "workspace/didChangeWatchedFiles" ||
              Method == "textDocument/didSave";
  if (Method == "initialized" && CanWatchFiles)
    watchSettings();
  if (!Method.consume_front("textDocument/did"))
    return;

  const Json &Named = Parameters.at("textDocument");
  std::string Path = pathIn(Parameters);
  auto Held = Open.find(Path);
  if (Method == "Open" && !Path.empty() && !llvm::sys::fs::is_directory(Path)) {
    Open.insert_or_assign(
        Path, Document{Named.at("uri"), Named.at("version"), Named.at("text")});
  } else if (Held == Open.end() ||
             Held->second.Uri != Named.at("uri").get<std::string>()) {
    return;
  } else if (Method == "Change") {
    Held->second.Version = Named.at("version");
    for (const Json &Change : Parameters.at("contentChanges"))
      Held->second.Text = Change.at("text");
  } else if (Method == "Close") {
    publish(Held->second, Json::array());
    Open.erase(Held);
  }
  IsBehind = true;
}

/// Editors name it in one of three ways. Empty if there is none.
static std::string workspaceIn(const Json &Parameters) {
  for (const char *Place : {"/rootUri", "/workspaceFolders/0/uri"})
    if (Json::json_pointer At(Place);
        Parameters.contains(At) && Parameters.at(At).is_string())
      return pathOfUri(Parameters.at(At).get<std::string>());
  Json Path = Parameters.value("rootPath", Json());
  return Path.is_string() ? Path.get<std::string>() : "";
}

void Server::watchSettings() {
  Json Watchers = Json::array({{{"globPattern", "**/.cuda-migrate.yaml"}},
                               {{"globPattern", "**/*.json"}}});
  Json Registration = {{"id", "settings"},
                       {"method", "workspace/didChangeWatchedFiles"},
                       {"registerOptions", {{"watchers", Watchers}}}};
  send({{"id", ++RequestsSent},
        {"method", "client/registerCapability"},
        {"params", {{"registrations", Json::array({Registration})}}}});
}

Json Server::initialize(const Json &Parameters) {
  // As on the command line, it is the project if no .git shows another.
  if (std::string Root = workspaceIn(Parameters); !Root.empty())
    if (std::error_code Failure = llvm::sys::fs::set_current_path(Root))
      complain("cannot enter the workspace: " + Failure.message());
  CanWatchFiles = Parameters.value(
      Json::json_pointer(
          "/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration"),
      false);
  CanCreateFiles =
      llvm::count(
          Parameters.value(
              Json::json_pointer(
                  "/capabilities/workspace/workspaceEdit/resourceOperations"),
              Json::array()),
          "create") != 0;
  Reached = Stage::Serving;

  constexpr int WholeText = 1;
  return {{"serverInfo", {{"name", "cuda-migrate"}}},
          {"capabilities",
           {{"textDocumentSync",
             {{"openClose", true}, {"change", WholeText}, {"save", true}}},
            {"codeActionProvider",
             {{"codeActionKinds", Json::array({"quickfix", "source.fixAll"})}}},
            {"executeCommandProvider",
             {{"commands", Json::array({FixAllCommand})}}},
            {"hoverProvider", true}}}};
}

OpenTexts Server::texts() const {
  OpenTexts Texts;
  for (const auto &[Path, File] : Open)
    Texts[Path] = File.Text;
  return Texts;
}

void Server::catchUp() {
  if (!std::exchange(IsBehind, false))
    return;
  Latest.reset();
  if (Open.empty() || Reached != Stage::Serving)
    return;
  std::string Failure;
  if (Error Cause = Tool.scan(texts()).moveInto(Latest))
    Failure = llvm::toString(std::move(Cause));
  else
    Failure = Latest->Problem;
  if (std::exchange(LastFailure, Failure) != Failure && !Failure.empty())
    complain(Failure);
  for (const auto &[Path, File] : Open)
    publish(File, Latest ? diagnosticsOf(*Latest, Path) : Json::array());
}

const SourceFile *Server::analysedFile(const Json &Parameters) {
  std::string Path = pathIn(Parameters);
  catchUp();
  return Latest && Open.contains(Path) ? Latest->Files->tryOpen(Path) : nullptr;
}

Json Server::codeActions(const Json &Parameters) {
  const SourceFile *File = analysedFile(Parameters);
  return File ? actionsFor(*Latest, *File, Parameters,
                           EditWriter(Open, CanCreateFiles))
              : Json::array();
}

Json Server::hover(const Json &Parameters) {
  const SourceFile *File = analysedFile(Parameters);
  return File ? hoverAt(*Latest, *File,
                        offsetOf(File->text(), Parameters.at("position")))
              : Json();
}

Json Server::executeCommand(const Json &Parameters) {
  const Json &Arguments = Parameters.at("arguments");
  std::string Path = pathOfUri(Arguments.at(0).get<std::string>());
  Safety Allowed = Arguments.at(1).get<bool>() ? Safety::Unsafe : Safety::Safe;
  auto Plan = [&]() -> Expected<Json> {
    if (!Open.contains(Path))
      return llvm::createStringError("the file is not open");
    Expected<fix::Changes> Planned = Tool.fixAll(texts(), Path, Allowed);
    if (!Planned)
      return Planned.takeError();
    EditWriter Edits(Open, CanCreateFiles);
    Edits.add(*Planned);
    return Edits.finish();
  };
  if (Expected<Json> Edit = Plan())
    send({{"id", ++RequestsSent},
          {"method", "workspace/applyEdit"},
          {"params", {{"label", "cuda-migrate"}, {"edit", std::move(*Edit)}}}});
  else
    complain("no fix was applied: " + llvm::toString(Edit.takeError()));
  return {};
}

} // namespace cudamigrate::server
