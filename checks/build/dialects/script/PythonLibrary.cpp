#include "checks/build/dialects/script/Assertions.h"
#include "checks/build/dialects/script/Receiver.h"
#include "checks/build/dialects/script/ScriptLibrary.h"
#include "checks/build/dialects/script/ScriptVariables.h"
#include "checks/build/dialects/script/ValueMethods.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudamigrate::build {

/// A command line given as a list, or as one string for the shell.
static Node runProcess(const Node &Call) {
  Node Line = argument(Call, 0);
  bool IsScript = Call.Name == "os.system" || Call.Name == "os.popen" ||
                  StringRef(Call.Name).ends_with("getoutput");
  for (const Node &Each : Call.Args)
    IsScript |= isKeyword(Each) && Each.Args[1].spelling() == "shell";
  return node(
      Op::Capture,
      node(IsScript ? Op::ShellText : Op::Run, std::move(Line)).at(Call.Where));
}

/// What a call of print() writes to the standard output.
static Node printed(const Node &Call) {
  Node Values = node(Op::Concat), Between = text(" ");
  for (const Node &Each : Call.Args) {
    std::string Keyword = isKeyword(Each) ? Each.Args[1].spelling() : "";
    if (Keyword == "file")
      return Node();
    if (Keyword == "sep")
      Between = Each.Args[0];
    else if (Keyword.empty())
      Values.add(Each);
  }
  return node(Op::Print,
              compute(ops::joinList, std::move(Values), std::move(Between)));
}

static Node mapped(Node List, Node Change) {
  return forEach({" item"}, std::move(List), node(Op::Item, std::move(Change)));
}

static std::optional<Node> lowerRegex(StringRef Name, Node Pattern,
                                      const Node &Second, const Node &Third) {
  if (Name == "compile")
    return Pattern;
  // In Python, '.' stops at a line feed.
  bool IsAnchored = Name == "match" || Name == "fullmatch";
  Pattern = node(Op::Concat, text(IsAnchored ? "(?-s)^(?:" : "(?-s)(?:"),
                 std::move(Pattern), text(Name == "fullmatch" ? ")$" : ")"));
  if (Name == "search" || IsAnchored)
    return compute(ops::search, Second, Pattern);
  if (Name == "findall")
    return compute(ops::searchAll, Second, Pattern, number(1));
  if (Name == "sub")
    return compute(ops::replaceRegex, Third, Pattern, Second);
  return std::nullopt;
}

static bool parsesVersion(StringRef Function) {
  return isOneOf(Function, {"Version", "parse", "LooseVersion", "StrictVersion",
                            "parse_version", "float"});
}

static bool keepsValue(StringRef Function) {
  return isOneOf(Function, {"frozenset", "Path", "deepcopy", "abspath",
                            "realpath", "bool", "depset"});
}

namespace {
class PythonLibrary final : public ScriptLibrary {
  StringRef language() const override { return "python"; }

  std::optional<Node> ownFunction(const Node &Call) const override {
    StringRef Name = Call.Name;
    Node First = argument(Call, 0, concat({}));
    StringRef Last = lastName(Call);
    // A method of the project's own class is none of these.
    if (isOfReceiver(Name))
      return std::nullopt;
    // These are Python's, even if some class has a method of the same name.
    // What print() is given counts only where another build takes the output,
    // but a fix must see its look-ups.
    if (Name == "print")
      return node(Op::Block, node(Op::If, number(0), argumentList(Call)),
                  printed(Call));
    if (isOneOf(Name, {"list", "tuple", "set"}))
      return First;
    if (isOneOf(Name, {"fail", "exit", "sys.exit"}))
      return lowerExit(Call);
    // A library's import may bring these under any module's name, or none.
    if (parsesVersion(Last))
      return marked(unlessDefined(Call, Fallback::FirstArgument), Presumed);
    if (keepsValue(Last))
      return unlessDefined(Call, Fallback::FirstArgument);
    if (Last == "glob")
      return node(Op::Concat, node(Op::Item, std::move(First)));
    if (Name == "select")
      return forEach({" item"}, compute(ops::values, std::move(First)),
                     node(Op::If, unknown(), variable(" item")));
    if (Operation *Unary = llvm::StringSwitch<Operation *>(Name)
                               .Case("int", ops::toNumber)
                               .Case("str", ops::toText)
                               .Case("len", ops::length)
                               .Case("sorted", ops::sort)
                               .Case("reversed", ops::reverse)
                               .Default(nullptr))
      return compute(Unary, std::move(First));
    if (Name == "min" || Name == "max")
      return compute(
          ops::index,
          compute(ops::sort, Call.Args.size() > 1 ? argumentList(Call) : First),
          number(Name == "min" ? 0 : -1));
    if (Name == "dict")
      return argumentList(Call);
    if (Name == "map" && isOneOf(dottedName(First), {"int", "str"}))
      return mapped(
          argument(Call, 1),
          compute(dottedName(First) == "int" ? ops::toNumber : ops::toText,
                  variable(" item")));
    // What a build names as a directory is taken to be there.
    if (Name == "filter" && dottedName(First) == "os.path.isdir")
      return argument(Call, 1);
    if (Name == "os.getenv" || Name == "getenv")
      return Call.Args.size() > 1 ? node(Op::Or, environment(std::move(First)),
                                         argument(Call, 1))
                                  : environment(std::move(First));
    if (Name == "os.path.join")
      return compute(ops::joinList, argumentList(Call), text("/"));
    if (Name == "shlex.split")
      return compute(ops::words, std::move(First), text(Blanks));
    if (Name.starts_with("subprocess.") ||
        isOneOf(Name, {"os.system", "os.popen", "check_output", "check_call"}))
      return runProcess(Call);
    if (Name.starts_with("re."))
      if (auto Lowered =
              lowerRegex(Last, First, argument(Call, 1), argument(Call, 2)))
        return Lowered;
    if (Name == "load" && StringRef(First.spelling()).ends_with(".bzl")) {
      std::string Label = First.spelling();
      std::replace(Label.begin(), Label.end(), ':', '/');
      return node(Op::Include, node(Op::Concat, unknown(), text(Label)));
    }
    return std::nullopt;
  }

  std::optional<Node> ownMethod(const Node &Object, const Node &Call,
                                bool MayBeModule) const override {
    StringRef Name = Call.Name;
    std::string Owner = dottedName(Object);
    if (MayBeModule &&
        isOneOf(StringRef(Owner).split('.').first,
                {"re", "subprocess", "shlex", "version", "packaging", "glob",
                 "sys"}) &&
        !isOneOf(Name, {"split", "startswith", "strip", "replace"}))
      return function(Node(Call).named(Owner + "." + Call.Name));
    if (MayBeModule && isOneOf(Owner, {"os", "os.path", "shlex", "re"}))
      return function(Node(Call).named(Owner + "." + Call.Name));
    // An object's method is not the library's function of that name.
    if (!MayBeModule &&
        (parsesVersion(Name) || keepsValue(Name) || keepsText(Name)))
      return calledOn(Object, Node(Call).named(Owner + "." + Name));
    // A template keeps its placeholders; what fills them may reach a compiler.
    if (isOneOf(Name, {"render", "substitute", "safe_substitute"}))
      return node(Op::Block, Node(Call).named(Owner + "." + Name),
                  compute(ops::toText, Object));
    if (!Owner.empty() && (parsesVersion(Name) || keepsValue(Name)))
      return function(Node(Call).named(Owner + "." + Name));
    if (isEnvironment(Object) && Name == "get") {
      Node Entry = lowerSubscript(Object, argument(Call, 0));
      return Call.Args.size() > 1
                 ? node(Op::Or, std::move(Entry), argument(Call, 1))
                 : Entry;
    }
    if (isEnvironment(Object) && Name == "setdefault") {
      Node Set = node(Op::Default, environment(argument(Call, 0)).Args[0],
                      argument(Call, 1));
      return Owner == "os.environ"
                 ? Set
                 : byGuess(describeGuess(Owner, Convention::Environment), Set);
    }
    if (isOneOf(Name, {"decode", "read", "resolve"}))
      return Object;
    if (Name == "group")
      return lowerValueMethod("get", Object, Call);
    if (Name == "groups")
      return compute(ops::slice, Object, number(1), text(""));
    if (isOneOf(Name, {"search", "match", "findall"}))
      return lowerRegex(Name, Object, argument(Call, 0), unknown());
    return std::nullopt;
  }
};
} // namespace

const ScriptLibrary &pythonLibrary() {
  static const PythonLibrary Library;
  return Library;
}

} // namespace cudamigrate::build
