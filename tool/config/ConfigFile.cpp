#include "tool/config/ConfigFile.h"
#include "checks/core/FileSystem.h"
#include "tool/config/Suggestion.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace cudamigrate::config {

namespace yaml = llvm::yaml;

namespace {

/// Stops at the first error, so it never descends into what is nested deeper
/// than a list of strings.
class ConfigReader {
public:
  ConfigReader(StringRef Text, Settings &Result, const Vocabulary &Known)
      : Text(Text), Result(Result), Known(Known) {}

  Error read() {
    Sources.setDiagHandler(
        [](const llvm::SMDiagnostic &Diagnostic, void *Self) {
          static_cast<ConfigReader *>(Self)->fail(Diagnostic.getLoc(),
                                                  "not valid YAML: " +
                                                      Diagnostic.getMessage());
        },
        this);
    yaml::Stream Stream(Text, Sources, /*ShowColors=*/false);
    for (yaml::Document &Document : Stream)
      if (!readRoot(Document.getRoot()))
        break;
    if (Failure.empty())
      return Error::success();
    return llvm::createStringError(Twine(Failure));
  }

private:
  bool fail(llvm::SMLoc Where, const Twine &Message) {
    if (Failure.empty()) {
      auto [Line, Column] = Sources.FindBufferContainingLoc(Where)
                                ? Sources.getLineAndColumn(Where)
                                : std::pair(1U, 1U);
      Failure = (Twine(Line) + ":" + Twine(Column) + ": " + Message).str();
    }
    return false;
  }

  bool fail(const yaml::Node *At, const Twine &Message) {
    return fail(At ? At->getSourceRange().Start : llvm::SMLoc(), Message);
  }

  /// For a key that takes one value.
  static std::string exampleFor(StringRef Key) {
    if (Key == "baseline")
      return "path, such as cuda-migrate.baseline.json";
    if (Key == "driver")
      return "version, such as 580";
    return Key == "compat-header" ? "path, such as include/compat.h"
                                  : "release, such as 13.0";
  }

  static std::optional<std::string> scalar(const yaml::Node *Node) {
    llvm::SmallString<64> Storage;
    if (const auto *Plain = llvm::dyn_cast_if_present<yaml::ScalarNode>(Node))
      return Plain->getValue(Storage).str();
    if (const auto *Block =
            llvm::dyn_cast_if_present<yaml::BlockScalarNode>(Node))
      return Block->getValue().trim().str();
    return std::nullopt;
  }

  bool readRoot(yaml::Node *Root) {
    if (llvm::isa_and_present<yaml::NullNode>(Root))
      return Failure.empty();
    auto *Mapping = llvm::dyn_cast_if_present<yaml::MappingNode>(Root);
    if (!Mapping)
      return fail(Root, "expected lines of the form 'key: value'");
    for (yaml::KeyValueNode &Entry : *Mapping)
      if (!readEntry(Entry))
        return false;
    return Failure.empty();
  }

  bool readEntry(yaml::KeyValueNode &Entry) {
    yaml::Node *KeyNode = Entry.getKey();
    std::optional<std::string> Spelled = scalar(KeyNode);
    if (!Spelled)
      return fail(KeyNode, "expected a key");
    std::string Key =
        *Spelled == "include-directories" ? "include-dirs" : *Spelled;
    if (!llvm::is_contained(Settings::keys(), Key)) {
      std::string Hint = suggestion(Key, Settings::keys());
      if (StringRef(Key).contains("\xC2\xA0"))
        Hint = "; replace its no-break space with a plain one";
      else if (Hint.empty())
        Hint = "; the keys are " + llvm::join(Settings::keys(), ", ");
      return fail(KeyNode, "unknown key '" + Key + "'" + Hint);
    }
    if (!Seen.insert(Key).second)
      return fail(KeyNode, "'" + Key + "' is set twice");

    yaml::Node *Value = Entry.getValue();
    if (llvm::isa_and_present<yaml::NullNode>(Value))
      return Settings::isList(Key) ||
             fail(KeyNode, "'" + Key + "' needs a " + exampleFor(Key));
    if (Key == "libraries")
      return readLibraries(KeyNode, Value);
    auto *List = llvm::dyn_cast_if_present<yaml::SequenceNode>(Value);
    if (!List || !Settings::isList(Key))
      return readItem(Key, KeyNode, Value);
    for (yaml::Node &Item : *List)
      if (!readItem(Key, KeyNode, &Item))
        return false;
    return true;
  }

  bool readLibraries(const yaml::Node *KeyNode, yaml::Node *Value) {
    constexpr StringLiteral Form =
        "'libraries' takes names and versions, such as {tensorrt: \"11.1\"}";
    auto *Mapping = llvm::dyn_cast_if_present<yaml::MappingNode>(Value);
    if (!Mapping)
      return fail(KeyNode, Form);
    for (yaml::KeyValueNode &Entry : *Mapping) {
      std::optional<std::string> Name = scalar(Entry.getKey());
      std::optional<std::string> Version =
          Name ? scalar(Entry.getValue()) : std::nullopt;
      if (!Name || !Version)
        return fail(KeyNode, Form);
      if (Error Refused = Result.setLibrary(*Name, *Version))
        return fail(Entry.getKey(), llvm::toString(std::move(Refused)));
    }
    return true;
  }

  bool readItem(StringRef Key, const yaml::Node *KeyNode,
                const yaml::Node *Item) {
    if (llvm::isa_and_present<yaml::AliasNode>(Item))
      return fail(KeyNode, "in '" + Key +
                               "', put quotes around a value that starts "
                               "with '*'");
    std::optional<std::string> Value = scalar(Item);
    if (!Value)
      return fail(KeyNode,
                  "'" + Key + "' takes " +
                      (Settings::isList(Key) ? "a string or a list of strings"
                                             : "one " + exampleFor(Key)));
    if (Error Refused =
            Key == "gpus" || Key == "driver"
                ? Result.Fleet.set(
                      Key, *Value,
                      Sources.FindLineNumber(Item->getSourceRange().Start))
                : Result.set(Key, *Value, Known))
      return fail(Item, llvm::toString(std::move(Refused)));
    return true;
  }

  StringRef Text;
  Settings &Result;
  const Vocabulary &Known;
  llvm::SourceMgr Sources;
  llvm::StringSet<> Seen;
  std::string Failure;
};

} // namespace

Expected<Settings> parseConfigFile(StringRef Text, StringRef Directory,
                                   const Vocabulary &Known) {
  // LLVM's scanner stumbles over comments that are not UTF-8, and miscounts the
  // indentation after a byte order mark.
  Text.consume_front("\xEF\xBB\xBF");
  std::string Clean =
      llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
  Settings Result;
  Result.Directory = Directory.str();
  if (Error Failure = ConfigReader(Clean, Result, Known).read())
    return Failure;
  return Result;
}

} // namespace cudamigrate::config
