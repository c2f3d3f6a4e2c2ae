#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/data/Document.h"
#include "checks/build/dialects/data/YamlMatrix.h"
#include "checks/build/dialects/data/YamlSchemas.h"
#include "checks/build/ir/ArchitectureNames.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/BuildNames.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudamigrate::build {

static bool holdsScript(StringRef Key) {
  return isOneOf(Key, {"run", "script", "before_script", "after_script",
                       "command", "commands", "cmd", "bash", "pwsh",
                       "powershell", "ps", "install"});
}

/// Whether the user chooses the keys of a mapping.
static bool holdsVariables(StringRef Key) {
  return isOneOf(Key, {"env", "variables", "environment", "args", "script_env",
                       "build-args"});
}

/// Whether the entries of a mapping belong to the job around it.
static bool isTransparent(StringRef Key) {
  return holdsVariables(Key) ||
         isOneOf(Key, {"with", "<<", "container", "build", "steps"});
}

/// Whether conda or Cog takes the sequence \p Key of \p Parent for packages.
static bool listsPackages(StringRef Parent, StringRef Key) {
  return Parent == "requirements" ||
         isOneOf(Key, {"pip", "dependencies", "python_packages"});
}

namespace {
/// What the entries of one document share.
struct Reading {
  bool HasKnownSchema, IsForConda;
  std::string &Problem;
  /// The key of the mapping around the one in hand.
  StringRef OuterKey;
  const Document &Top;
  /// The entry of Top in which the one in hand lies.
  StringRef TopKey;
};
} // namespace

static Node lowerMapping(StringRef Key, const Document &Map, Reading &In);

static Node lowerScalar(StringRef Key, const Value &Text) {
  if (holdsScript(Key))
    return readStep(Text);
  // Lists of NAME=value, in which the value is not quoted.
  if (isTransparent(Key) && StringRef(Text.text()).contains('=')) {
    Node Body;
    for (const Value &Line : Text.elements("\n"))
      if (size_t Equals = Line.text().find('='); Equals != std::string::npos)
        Body.add(assign(Line.slice(0, Equals).trimmed().text(),
                        readShellString(Line.slice(Equals + 1))));
    return Body;
  }
  return assign(Key, readShellString(Text));
}

static Node onlyIf(const Value &Condition, Node Body) {
  if (Condition.isEmpty())
    return Body;
  return node(Op::If, readExpression(Condition.trimmed("${} \n")),
              std::move(Body));
}

/// \p Body under conda's selector of \p Entry, which is a comment to any other
/// tool.
static Node selected(const Document &Entry, Node Body, const Reading &In) {
  if (In.HasKnownSchema && !In.IsForConda)
    return Body;
  return onlyIf(Entry.Selector, std::move(Body));
}

static Node lowerEntry(StringRef Key, const Document &Entry, Reading &In) {
  if (Entry.Is == Document::Scalar)
    return selected(Entry, lowerScalar(Key, Entry.Text), In);
  if (Entry.Is == Document::Mapping)
    return isTransparent(Key)
               ? lowerMapping(Key, Entry, In)
               : node(Op::Scope, lowerMapping(Key, Entry, In)).named(Entry.Key);
  Node Body;
  for (const Document &Each : Entry.Children) {
    // Kubernetes and Azure list variables so.
    if (holdsVariables(Key) && Each.Children.size() == 2 &&
        !Each["name"].Text.isEmpty() && !Each["value"].Text.isEmpty())
      Body.add(assign(Each["name"].Text.text(),
                      readShellString(Each["value"].Text)));
    else if (Each.Is != Document::Scalar || holdsScript(Key) ||
             isTransparent(Key))
      Body.add(lowerEntry(Key, Each, In));
    else
      Body.add(
          selected(Each, node(Op::Setting, text(Key), literal(Each.Text)), In));
  }
  return Body;
}

static Node lowerPackages(const Document &List, Reading &In) {
  Node Body;
  for (const Document &Each : List.Children) {
    if (Each.Is == Document::Scalar)
      Body.add(selected(Each, node(Op::Requirement, literal(Each.Text)), In));
    else
      Body.add(lowerEntry("", Each, In));
  }
  return Body;
}

/// \p Body, which takes \p Key as its owner does. In a document that is not the
/// owner's, that is a guess.
static Node borrowingKey(StringRef Key, Node Body, bool IsOwners) {
  if (IsOwners)
    return Body;
  return byGuess(describeGuess(Key, Convention::BorrowedKey), std::move(Body));
}

/// \p Body under the `if` of \p Map. In data of no known schema, that key only
/// seems to be a condition, so it cannot rule \p Body out.
static Node underKeyIf(const Document &Map, Node Body, const Reading &In) {
  const Value &Condition = Map["if"].Text;
  if (In.HasKnownSchema || Condition.isEmpty())
    return onlyIf(Condition, std::move(Body));
  return node(Op::If,
              node(Op::Or, readExpression(Condition.trimmed("${} \n")),
                   marked(number(0), Guessed)
                       .named(describeGuess("if", Convention::BorrowedKey))),
              std::move(Body));
}

/// Whether \p Entry gives a value to a variable that pins the toolkit.
static bool setsRelease(const Document &Entry) {
  return catalog::contentOf(Entry.Key) == catalog::Content::Version ||
         catalog::contentOf(StringRef(Entry.Text.text()).split('=').first) ==
             catalog::Content::Version ||
         llvm::any_of(Entry.Children, setsRelease);
}

/// The package that \p Step installs, if it uses an action for toolkits.
static std::optional<Node> installedToolkit(const Document &Step) {
  std::string Action =
      StringRef(Step["uses"].Text.text()).split('@').first.lower();
  StringRef Input = catalog::ruleValue("toolkit-action", Action);
  if (Input.empty())
    return std::nullopt;
  return node(Op::Requirement, node(Op::Concat, text("cuda-toolkit-"),
                                    readShellString(Step["with"][Input].Text)));
}

static Node lowerMapping(StringRef Key, const Document &Map, Reading &In) {
  StringRef OuterKey = In.OuterKey;
  // Among variables and inputs, `if` is a name, unless a recipe has its `then`.
  bool MayHaveCondition = (!holdsVariables(Key) && Key != "with") ||
                          OuterKey == "jobs" || !Map["then"].Key.empty();
  llvm::SaveAndRestore Inside(In.OuterKey, Key);
  std::vector<Node> Rows = matrixRows(Map, In.Problem);
  // Variables come first, wherever they are written.
  Node Variables, Rest;
  std::vector<std::string> InRows;
  if (std::optional<Node> Package = installedToolkit(Map))
    Rest.add(std::move(*Package));
  for (const Document &Keys : Map["zip_keys"].Children)
    Rest.add(lowerZipped(Map, Keys, InRows));
  for (const Document &Each : Map.Children) {
    if (&Map == &In.Top)
      In.TopKey = Each.Key;
    bool IsScalar = Each.Is == Document::Scalar;
    if (IsScalar && holdsVariables(Key)) {
      Variables.add(
          selected(Each, assign(Each.Key, readShellString(Each.Text)), In));
      // The mapping may also be a job that is called `env`.
      if (!holdsScript(Each.Key))
        continue;
    }
    if (llvm::is_contained(InRows, Each.Key))
      continue;
    if (!Rows.empty() && isOneOf(Each.Key, {"strategy", "parallel"}) &&
        !IsScalar) {
      Document BesideMatrix = Each;
      llvm::erase_if(BesideMatrix.Children, [](const Document &Entry) {
        return Entry.Key == "matrix";
      });
      Rest.add(lowerEntry(Each.Key, BesideMatrix, In));
      continue;
    }
    if (IsScalar && Each.Key == "if" && MayHaveCondition) {
      if (!In.HasKnownSchema)
        Variables.add(despiteGuess(
            describeGuess(Each.Key, Convention::BorrowedKey),
            node(Op::Setting, text(Each.Key), literal(Each.Text))));
      continue;
    }
    if (IsScalar && isWholly(Each.Key, Convention::Label)) {
      if (!In.HasKnownSchema ||
          !isLabelOfSchema(Each.Key, Key, OuterKey, In.Top, In.TopKey))
        Rest.add(despiteGuess(
            describeGuess(Each.Key, Convention::Label),
            node(Op::Setting, text(Each.Key), literal(Each.Text))));
      continue;
    }
    if (Each.Is == Document::Sequence && listsPackages(Key, Each.Key)) {
      Rest.add(borrowingKey(Each.Key, lowerPackages(Each, In), In.IsForConda));
      continue;
    }
    bool RunsLater = holdsScript(Each.Key) || Each.Key == "steps" ||
                     (!IsScalar && !isTransparent(Each.Key));
    Node Entry = lowerEntry(Each.Key, Each, In);
    if (holdsScript(Each.Key) || isOneOf(Each.Key, {"image", "container"}) ||
        (isTransparent(Each.Key) && Each.Key != "<<" && setsRelease(Each)))
      Entry = borrowingKey(Each.Key, std::move(Entry), In.HasKnownSchema);
    (RunsLater ? Rest : Variables).add(std::move(Entry));
  }
  Node Body = node(Op::Block, std::move(Variables), std::move(Rest));
  if (MayHaveCondition)
    Body = underKeyIf(Map, std::move(Body), In);
  if (Rows.empty())
    return Body;
  // The job is a function, which each row calls in a scope of its own.
  Node Job = node(Op::Function, std::move(Body)).named(" job");
  Job.Locals.emplace();
  Node All = node(Op::Block, std::move(Job));
  for (Node &Row : Rows)
    All.add(node(Op::Scope, node(Op::Block, std::move(Row),
                                 node(Op::Call).named(" job"))));
  return All;
}

/// The defaults of a workflow's inputs. That of CUDA_VERSION is left
/// out, since it pins nothing for the callers that give another.
static Node lowerInputs(const Document &Workflow) {
  Node Body;
  for (const Document &Event : Workflow["on"].Children)
    for (const Document &Input : Event["inputs"].Children)
      if (const Value &Usual = Input["default"].Text;
          namesRetiredArchitecture(Usual.text()) &&
          catalog::contentOf(Input.Key) != catalog::Content::Version)
        for (StringRef Owner : {"inputs.", "github.event.inputs."}) {
          Body.add(node(Op::Default, text(Owner + Input.Key), literal(Usual)));
          // A spelling that the workflow does not use is no setting.
          Body.add(variable(Owner + Input.Key));
        }
  return Body;
}

Program readYaml(const Value &Source) {
  Program Read;
  for (const Document &Each : parseDocuments(Source, Read).Children) {
    if (isForm(Each))
      continue;
    Read.Body.add(lowerInputs(Each));
    Reading In{
        hasKnownSchema(Each), isForConda(Each), Read.Problem, "", Each, ""};
    Read.Body.add(lowerEntry("", Each, In));
  }
  return Read;
}

} // namespace cudamigrate::build
