#include "checks/build/dialects/script/ScriptCalls.h"
#include "checks/build/dialects/script/Receiver.h"
#include "checks/build/dialects/script/ScriptLibrary.h"
#include "checks/build/dialects/script/ScriptVariables.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

const ScriptToken &ScriptCalls::token(size_t At) const {
  return Tokens[std::min(At, Tokens.size() - 1)];
}

/// The text of a name or sign; empty for other tokens.
StringRef ScriptCalls::word(size_t At) const {
  const ScriptToken &Token = token(At);
  return Token.Is == ScriptToken::Name || Token.Is == ScriptToken::Sign
             ? Text.slice(Token.Begin, Token.Finish)
             : "";
}

/// Whether a definition that follows \p Before has no margin.
static bool isAtTopLevel(StringRef Before) {
  Before.consume_back("pub ");
  return Before.empty() || Before.back() == '\n';
}

ScriptCalls::ScriptCalls(StringRef Text, ArrayRef<ScriptToken> Tokens,
                         ScriptSyntax Lang)
    : Text(Text), Tokens(Tokens), Lang(Lang) {
  for (auto [First, Second] : llvm::zip(Tokens, llvm::drop_begin(Tokens)))
    if (Text.slice(First.Begin, First.Finish) ==
            (Lang == ScriptSyntax::Rust ? "fn" : "def") &&
        isAtTopLevel(Text.take_front(First.Begin)))
      OwnFunctions.insert(Text.slice(Second.Begin, Second.Finish));
  if (Lang == ScriptSyntax::Python) {
    Imported = ImportedNames(Text, Tokens);
    Methods = OwnMethods(Text, Tokens);
  }
  llvm::StringSet<> Classes;
  for (size_t I = 0; I < Tokens.size(); ++I) {
    StringRef After = word(I + 1);
    if (token(I).Is == ScriptToken::Name &&
        !isOneOf(After, {".", "::", "import"}))
      UsedAlone.insert(word(I));
    if (word(I) == "def")
      Rebound.insert(After);
    else if (isOneOf(After, {"=", ",", ")", ":"}) && word(I - 1) != ".")
      Rebound.insert(word(I));
    if (word(I) == "class")
      Classes.insert(After);
    if (After == "=")
      noteAssignment(I, Classes);
    if (Lang == ScriptSyntax::Rust)
      noteRustItem(I);
  }
  // A method's object is a parameter, however it is spelled.
  if (Lang == ScriptSyntax::Python && !UsedAlone.insert(Self).second)
    UsedAlone.insert(OtherSelf);
}

/// Notes what is given to the variable at \p At.
void ScriptCalls::noteAssignment(size_t At, const llvm::StringSet<> &Classes) {
  if (Lang == ScriptSyntax::Python &&
      isAtTopLevel(Text.take_front(token(At).Begin)) &&
      !Imported.OfLibraries.contains(word(At)) &&
      !Imported.OfLibraries.contains(word(At + 2)))
    OwnVariables.insert(word(At));
  if (token(At + 2).Is == ScriptToken::String ||
      isOneOf(word(At + 2), {"[", "{", "vec"}))
    PlainValues.insert(word(At));
  size_t Last = At + 2;
  while (isOneOf(word(Last + 1), {".", "::"}))
    Last += 2;
  if (token(At + 2).Is != ScriptToken::Name || word(Last + 1) != "(")
    return;
  StringRef Callee = Text.slice(token(At + 2).Begin, token(Last).Finish);
  std::string From = Imported.originOf(Callee);
  if (StringRef(From).starts_with("subprocess."))
    Processes.insert(word(At));
  if (Imported.OfLibraries.contains(word(At + 2)) ||
      LibraryObjects.contains(word(At + 2)))
    LibraryObjects.insert(word(At));
  if (From == "logging.getLogger")
    Loggers.insert(((word(At - 1) == "." ? "." : "") + word(At)).str());
  else if (Classes.contains(Callee) || Callee.ends_with("::new") ||
           Imported.Foreign.contains(word(At + 2)))
    Objects.insert(word(At));
}

/// Notes the `use` or the `macro_rules!` at \p At, if there is one.
void ScriptCalls::noteRustItem(size_t At) {
  if (word(At) == "use" && isOneOf(word(At + 1), {"std", "glob"}))
    for (size_t I = At; I < Tokens.size() && word(I) != ";"; ++I)
      UsedFromLibraries.insert(word(I));
  if (word(At) != "macro_rules")
    return;
  int Open = 0;
  for (size_t I = At + 3; I < Tokens.size(); ++I) {
    if (isOneOf(word(I), {"panic", "exit", "return"}))
      return;
    Open += (word(I) == "{") - (word(I) == "}");
    if (Open == 0)
      break;
  }
  OwnMacros.insert(word(At + 2));
}

/// Whether no library that the reader knows can have given \p Function.
bool ScriptCalls::isOfProject(StringRef Function) const {
  if (Lang != ScriptSyntax::Rust)
    return Imported.Foreign.contains(Function) ||
           OwnVariables.contains(Function);
  return !Function.contains('.') && !isOneOf(Function, {"Some", "Ok"}) &&
         !UsedFromLibraries.contains(Function) &&
         !UsedFromLibraries.contains("*");
}

/// Whether the language itself has \p Function, with no import.
static bool isBuiltIn(StringRef Function, ScriptSyntax Lang) {
  if (Lang == ScriptSyntax::Rust)
    return !Function.contains('.') ||
           isOneOf(Function.split('.').first, {"std", "String", "Vec"});
  return catalog::ruleValue("takes-prose", Function) == "python" ||
         isOneOf(Function,
                 {"bool", "bytes", "dict", "exit", "filter", "float",
                  "frozenset", "int", "len", "list", "map", "max", "min",
                  "print", "reversed", "set", "sorted", "str", "tuple"});
}

Node ScriptCalls::callOf(Node Call) const {
  if (OwnFunctions.contains(Call.Name))
    return Call;
  if (std::string Origin = Imported.originOf(Call.Name);
      StringRef(Origin).contains('.') &&
      catalog::ruleLists("names-program", Origin))
    return std::move(Call).named(Origin);
  if (isOfProject(Call.Name))
    return foreignFunction(std::move(Call));
  bool MayBeOwn =
      Lang == ScriptSyntax::Rust ||
      (Lang == ScriptSyntax::Python &&
       (Imported.Foreign.contains("*") || Rebound.contains(Call.Name)) &&
       !Imported.OfLibraries.contains(Call.Name));
  if (MayBeOwn && !isBuiltIn(Call.Name, Lang))
    return loweredByName(libraryOf(Lang).function(Call), Call,
                         Imported.originOf(Call.Name));
  return libraryOf(Lang).function(std::move(Call));
}

/// The variable that \p Object is, or is an entry of.
static std::string holderOf(const Node &Object) {
  return Object.Does == Op::Apply && Object.Function == ops::index
             ? holderOf(Object.Args[0])
             : dottedName(Object);
}

/// As a parameter, `self` and the result of an unknown function or method are.
bool ScriptCalls::mayBeOfAnyType(const Node &Object) const {
  if (Lang != ScriptSyntax::Python && Lang != ScriptSyntax::Rust)
    return false;
  if (Object.Does == Op::Block && !Object.Args.empty())
    return Object.Args.back().Function == ops::undecided;
  std::string Dotted = Object.Does == Op::Call ? Object.Name : holderOf(Object);
  StringRef Owner = StringRef(Dotted).split('.').first;
  StringRef Last = StringRef(Dotted).substr(Dotted.rfind('.') + 1);
  return UsedAlone.contains(Owner) && !Imported.OfLibraries.contains(Owner) &&
         !LibraryObjects.contains(Last) && !PlainValues.contains(Last);
}

/// Whether \p Method is of a test case or a mock, in a file that imports the
/// module with those.
bool ScriptCalls::isAssertionOfLibrary(StringRef Object,
                                       StringRef Method) const {
  StringRef Module = catalog::ruleValue("takes-prose", Method);
  if (!Module.consume_front("method of ") ||
      (Module == "unittest" && Object != Self))
    return false;
  return Imported.anyOrigin([&](StringRef Origin) {
    return llvm::is_contained(llvm::split(Origin, '.'), Module);
  });
}

Node ScriptCalls::callOn(Node Object, Node Call) const {
  if (std::optional<Node> Own = Methods.callOn(Object, Call))
    return std::move(*Own);
  std::string Dotted = dottedName(Object);
  if (Imported.ForeignModules.contains(Dotted))
    return foreignFunction(Node(Call).named(Dotted + "." + Call.Name));
  StringRef Owner = StringRef(Dotted).split('.').first;
  StringRef Last = StringRef(Dotted).substr(Dotted.rfind('.') + 1);
  bool MayBeModule =
      Imported.OfLibraries.contains(Owner) || !UsedAlone.contains(Owner);
  const ScriptLibrary &Library = libraryOf(Lang);
  // An attribute of another object is not the file's variable of that name.
  if ((Loggers.contains(Last) && (Dotted == Last || Owner == Self)) ||
      (Dotted != Last && Loggers.contains(("." + Last).str())))
    Object = variable("logging");
  else if ((Objects.contains(Last) || mayBeOfAnyType(Object)) &&
           !isAssertionOfLibrary(Dotted, Call.Name))
    return loweredByName(Library.method(Object, Call, MayBeModule), Call,
                         holderOf(Object) + "." + Call.Name);
  return Library.method(std::move(Object), std::move(Call), MayBeModule);
}

} // namespace cudamigrate::build
