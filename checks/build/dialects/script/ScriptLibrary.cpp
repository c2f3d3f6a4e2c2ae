#include "checks/build/dialects/script/ScriptLibrary.h"
#include "checks/build/dialects/script/Receiver.h"
#include "checks/build/dialects/script/ScriptVariables.h"
#include "checks/build/dialects/script/ValueMethods.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

bool isKeyword(const Node &Argument) {
  return Argument.Does == Op::Item && Argument.Args.size() > 1;
}

Node argument(const Node &Call, size_t I, Node Otherwise) {
  if (I >= Call.Args.size() || isKeyword(Call.Args[I]))
    return Otherwise;
  return Call.Args[I].Does == Op::Item ? Call.Args[I].Args[0] : Call.Args[I];
}

Node argumentList(const Node &Call) { return makeNode(Op::Concat, Call.Args); }

StringRef lastName(const Node &Call) {
  return StringRef(Call.Name).substr(Call.Name.rfind('.') + 1);
}

Node unlessDefined(Node Call, Fallback Does) {
  Call.IfUndefined = Does;
  return Call;
}

static Node versionPart(Node Version, int Position) {
  return compute(ops::toNumber,
                 compute(ops::index, marked(std::move(Version), Presumed),
                         number(Position)));
}

bool isLibraryAttribute(StringRef Name) {
  return isOneOf(Name, {"major", "minor", "stdout", "release", "base_version"});
}

/// A parsed version and the output of nvcc are kept as their text. Any other
/// known value is of a type whose attributes are not.
static Value asLibraryObject(ArrayRef<Value> Args) {
  return !Args[0].isKnown() || (Args[0].allMarks() & (FromToolkit | Presumed))
             ? Args[0]
             : ops::undecided(Args);
}

Node ScriptLibrary::attribute(Node Object, StringRef Name) const {
  if (isLibraryAttribute(Name) && Object.Does != Op::Capture)
    Object = compute(asLibraryObject, std::move(Object));
  if (isOneOf(Name, {"major", "minor"}))
    return versionPart(std::move(Object), Name == "minor");
  if (isLibraryAttribute(Name))
    return Object;
  std::string Dotted = dottedName(Object);
  return Dotted.empty() ? compute(ops::undecided, std::move(Object))
                        : variable(Dotted + "." + Name);
}

/// As in logger.info(), assert_same() and BuildError().
static bool seemsToTakeProse(StringRef Function) {
  SmallVector<StringRef, 8> Words = wordsOf(Function);
  return !Words.empty() &&
         (isWholly(Function, Convention::TakesProse) ||
          isWholly(Words.front(), Convention::AssertionPrefix) ||
          (llvm::isUpper(Words.back()[0]) &&
           isWholly(Words.back(), Convention::ExceptionSuffix)));
}

Node foreignFunction(Node Call) {
  if (seemsToTakeProse(lastName(Call)))
    return unlessDefined(std::move(Call), Fallback::Doubt);
  return Call;
}

Node loweredByName(Node Lowered, const Node &Call, const Twine &Function) {
  bool IsRecorded = false;
  walk(Lowered, [&](const Node &Each) {
    bool Records = Each.Does == Op::Call
                       ? Each.IfUndefined == Fallback::Record ||
                             Each.IfUndefined == Fallback::Doubt
                       : Each.Does == Op::Run || Each.Does == Op::ShellText;
    IsRecorded |= Records && Each.Where == Call.Where;
  });
  if (IsRecorded || Call.Args.empty())
    return Lowered;
  Node Doubted = makeNode(Op::Call, Call.Args).named(Function).at(Call.Where);
  return node(Op::Block, unlessDefined(std::move(Doubted), Fallback::Doubt),
              std::move(Lowered));
}

Node calledOn(Node Object, Node Called) {
  return withTemporary(
      " object", std::move(Object),
      compute(ops::undecided, std::move(Called), variable(" object")));
}

Node ScriptLibrary::function(Node Call) const {
  if (std::optional<Node> Own = ownFunction(Call))
    return std::move(*Own);
  if (keepsText(Call.Name))
    return unlessDefined(std::move(Call), Fallback::FirstArgument);
  bool TakesProse =
      catalog::ruleValue("takes-prose", Call.Name).contains(language()) ||
      catalog::ruleValue("takes-prose", lastName(Call)).starts_with("method");
  if (isOfReceiver(Call.Name))
    Call.Name = lastName(Call).str();
  if (TakesProse)
    return unlessDefined(std::move(Call), Fallback::Skip);
  return foreignFunction(std::move(Call));
}

Node ScriptLibrary::method(Node Object, Node Call, bool MayBeModule) const {
  std::string Owner = dottedName(Object);
  std::string Dotted = (Owner.empty() ? "" : Owner + ".") + Call.Name;
  if (Owner == Self)
    return function(std::move(Call).named(Dotted));
  if (std::optional<Node> Own = ownMethod(Object, Call, MayBeModule))
    return std::move(*Own);
  if (std::optional<Node> Common = lowerValueMethod(Call.Name, Object, Call))
    return std::move(*Common);
  return calledOn(std::move(Object), function(std::move(Call).named(Dotted)));
}

const ScriptLibrary &libraryOf(ScriptSyntax Lang) {
  switch (Lang) {
  case ScriptSyntax::Python:
    return pythonLibrary();
  case ScriptSyntax::Meson:
    return mesonLibrary();
  case ScriptSyntax::Rust:
    return rustLibrary();
  case ScriptSyntax::Toml:
    return workflowLibrary();
  }
  llvm_unreachable("a syntax without a library");
}

} // namespace cudamigrate::build
