#include "checks/build/dialects/script/Assertions.h"
#include "checks/build/dialects/script/ScriptLibrary.h"
#include "checks/build/dialects/script/ScriptVariables.h"
#include "checks/build/dialects/script/ValueMethods.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudamigrate::build {

namespace {
class RustLibrary final : public ScriptLibrary {
  StringRef language() const override { return "rust"; }

  std::optional<Node> ownFunction(const Node &Call) const override {
    StringRef Name = Call.Name;
    Node First = argument(Call, 0, concat({}));
    // What a build script prints to Cargo is an instruction.
    if (std::string Line = First.spelling();
        StringRef(Line).starts_with("cargo:") &&
        StringRef(Line).contains("rustc-link-lib"))
      return Call;
    if (Name == "print")
      return Node();
    if (isOneOf(Name, {"panic", "unimplemented", "unreachable", "bail", "exit",
                       "process.exit", "std.process.exit"}))
      return lowerExit(Call);
    if (Name == "assert")
      return lowerAssertion(std::move(First), Call.Where);
    if (Name == "assert_eq")
      return lowerAssertion(
          compute(ops::equal, std::move(First), argument(Call, 1)), Call.Where);
    if (Name == "vec")
      return argumentList(Call);
    if (lastName(Call) == "parse")
      return marked(unlessDefined(Call, Fallback::FirstArgument), Presumed);
    if (isOneOf(lastName(Call), {"Some", "Ok", "from"}))
      return unlessDefined(Call, Fallback::FirstArgument);
    if (lastName(Call) == "glob")
      return node(Op::Concat, node(Op::Item, std::move(First)));
    if (isOneOf(Name, {"env.var", "std.env.var"}))
      return environment(std::move(First));
    return std::nullopt;
  }

  std::optional<Node> ownMethod(const Node &Object, const Node &Call,
                                bool /*MayBeModule*/) const override {
    StringRef Name = Call.Name;
    if (isOneOf(Name,
                {"iter", "into_iter", "unwrap", "expect", "clone", "collect",
                 "into", "as_str", "to_owned", "to_vec", "ok"}))
      return Object;
    if (Name == "parse")
      return compute(ops::toNumber, Object);
    if (Name == "unwrap_or" || Name == "unwrap_or_else")
      return node(Op::Or, Object, argument(Call, 0));
    StringRef InPython = llvm::StringSwitch<StringRef>(Name)
                             .Case("push", "append")
                             .Case("retain", "pop")
                             .Case("split_whitespace", "split")
                             .Case("lines", "splitlines")
                             .Case("trim", "strip")
                             .Case("starts_with", "startswith")
                             .Case("ends_with", "endswith")
                             .Default("");
    return lowerValueMethod(InPython, Object, Call);
  }
};
} // namespace

const ScriptLibrary &rustLibrary() {
  static const RustLibrary Library;
  return Library;
}

} // namespace cudamigrate::build
