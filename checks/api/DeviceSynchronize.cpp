#include "checks/api/ApiFinding.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/ExecutionSpace.h"
#include "checks/cxx/sema/LibraryCopies.h"
#include "checks/cxx/sema/MacroUses.h"
#include "checks/cxx/sema/UseFinder.h"

namespace cudamigrate {

using cxx::ExecutionSpace;

/// The macro such as NV_IF_TARGET that has \p At among its arguments; or empty.
static StringRef dispatchAround(const cxx::TokenStream &Tokens,
                                cxx::TokenIndex At) {
  for (; At != cxx::NoToken; At = Tokens.parent(At))
    if (StringRef Macro = Tokens.text(Tokens.previous(At));
        catalog::ruleLists("target-dispatch", Macro))
      return Macro;
  return {};
}

/// Whether libcu++'s macro, and not one of the project's, picks the side on
/// which \p At runs.
static bool isDispatched(const cxx::SourceUnit &Unit, cxx::TokenIndex At) {
  StringRef Macro = dispatchAround(Unit.tokens(), At);
  const cxx::TranslationUnit *Context =
      Macro.empty() ? nullptr
                    : Unit.contexts().find(Unit.tokens()[At].Range.Begin);
  return Context &&
         (!Context->likelyDefinition(Macro, Context->macros().atEnd()) ||
          llvm::any_of(Context->files(), [&](const SourceFile *File) {
            return cxx::libraryCopiedBy(Unit.index(), *File) == "libcu++";
          }));
}

static bool reachesDevicePass(const cxx::SourceUnit &Unit, cxx::TokenIndex At) {
  return !isDispatched(Unit, At) && !Unit.liveArchitectures(At).empty();
}

/// Where the call at \p At runs, if some device pass compiles it.
static ExecutionSpace spaceOfCall(const cxx::SourceUnit &Unit,
                                  cxx::TokenIndex At) {
  ExecutionSpace Space = cxx::executionSpace(Unit, At);
  bool OnDevice =
      (Space == ExecutionSpace::Device || Space == ExecutionSpace::Both) &&
      reachesDevicePass(Unit, At);
  return OnDevice ? Space : ExecutionSpace::Unknown;
}

/// Whether the unit that compiles \p Use has the macros of \p Home.
static bool sees(const cxx::SourceUnit &User, cxx::TokenIndex Use,
                 const SourceFile &Home) {
  return User.contexts().find(
      User.tokens()[Use].Range.Begin,
      [&](const cxx::TranslationUnit &Context, const cxx::Reach &) {
        return llvm::is_contained(Context.files(), &Home);
      });
}

/// The same for a call in the body of \p Define, by the uses of that macro.
static ExecutionSpace spaceOfMacro(const cxx::SourceUnit &Unit,
                                   const cxx::Directive &Define) {
  ExecutionSpace Worst = ExecutionSpace::Unknown;
  cxx::anyUseOfMacro(
      Unit, Unit.tokens().text(Define.operands().Begin), reachesDevicePass,
      [&](const cxx::SourceUnit &User, cxx::TokenIndex Use) {
        ExecutionSpace Space = spaceOfCall(User, Use);
        if (Space != ExecutionSpace::Unknown && sees(User, Use, Unit.file()))
          Worst = Space;
        return Worst == ExecutionSpace::Device;
      });
  return Worst;
}

static bool keepsLegacyRuntime(const cxx::SourceUnit &Unit,
                               const cxx::Use &Used, StringRef Switch) {
  cxx::Reach Where =
      Used.Context->reach(Unit.file(), Unit.tokens()[Used.Name].Range.Begin);
  return Used.Context->likelyDefinition(Switch, Where) ||
         Used.Context->buildDefines(Switch);
}

Findings checkDeviceSynchronize(const cxx::SourceUnit &Unit) {
  Findings Found;
  const cxx::TokenStream &Tokens = Unit.tokens();
  std::vector<StringRef> HostOnly = catalog::ruleNames("host-only-since");
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
    StringRef Function = Tokens.text(At);
    if (!llvm::is_contained(HostOnly, Function))
      continue;
    std::optional<Release> Since =
        Release::parse(catalog::ruleValue("host-only-since", Function));
    if (!Since || Unit.options().To < *Since)
      continue;
    ExecutionSpace Space = spaceOfCall(Unit, At);
    if (const cxx::Directive *Line = Tokens.directiveAround(At);
        Space == ExecutionSpace::Unknown && Line &&
        Line->Kind == cxx::DirectiveKind::Define && reachesDevicePass(Unit, At))
      Space = spaceOfMacro(Unit, *Line);
    if (Space == ExecutionSpace::Unknown) {
      if (Trace *Reasons = Unit.traceOf(At))
        Reasons->note(
            Trace::Topic::Decision,
            "'" + Function +
                "' is allowed on the host, and no device pass compiles this "
                "call into a __device__ or __global__ function");
      continue;
    }
    std::optional<cxx::Use> Used = cxx::findUseOfStableName(Unit, At);
    if (!Used)
      continue;
    StringRef Switch = catalog::ruleValue("legacy-switch", Function);
    if (!Switch.empty() && keepsLegacyRuntime(Unit, *Used, Switch))
      Used->Doubt = (Switch + " keeps it for targets before sm_" +
                     catalog::ruleValue("legacy-before", Function))
                        .str();
    else if (StringRef Macro = dispatchAround(Tokens, At); !Macro.empty())
      Used->Doubt =
          ("the project's '" + Macro + "' may keep it on the host").str();
    else if (Space == ExecutionSpace::Both)
      Used->Doubt = "the function may be called on the host alone";
    Found.push_back(api::findingAt(
        Unit, *Used, Severity::Error,
        "'" + Function + "' cannot be called from device code since CUDA " +
            Since->str()));
    Found.back().ByHand = "nothing waits for a child kernel any more; split "
                          "this kernel at the call";
  }
  return Found;
}

} // namespace cudamigrate
