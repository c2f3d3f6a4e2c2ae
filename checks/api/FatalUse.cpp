#include "checks/api/FatalUse.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/DiagnosticPragmas.h"
#include "checks/cxx/sema/ExecutionSpace.h"
#include "checks/cxx/sema/MacroUses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::api {

using build::CodeSide;
using build::Rejection;

static bool isInsideTemplate(const cxx::TokenStream &Tokens,
                             cxx::TokenIndex At) {
  for (; At != cxx::NoToken; At = Tokens.parent(At))
    if (Tokens.hasWord({cxx::statementBegin(Tokens, At), At}, "template"))
      return true;
  return false;
}

/// Why the compiler may not warn at \p At, although the name is deprecated.
static StringRef doubtFromForm(const cxx::TokenStream &Tokens,
                               cxx::TokenIndex At,
                               const catalog::Symbol &Symbol, CodeSide Side) {
  if ((Side == CodeSide::Device || Symbol.isQualified()) &&
      isInsideTemplate(Tokens, At))
    return "the compiler may be silent in a template";
  if (!Symbol.isQualified() || Symbol.Kind != catalog::SymbolKind::Type)
    return {};
  // GCC 12 warns of `thrust::plus<int> op;` but not of `thrust::plus<int>()`.
  auto Arguments = cxx::templateArgumentsOf(Tokens, At);
  cxx::TokenIndex After = Tokens.next(Arguments ? Arguments->Close : At);
  bool Declares =
      Tokens.isWord(After) ||
      Tokens.is(After, cxx::tok::coloncolon, cxx::tok::star, cxx::tok::amp);
  return Declares && Side == CodeSide::Host
             ? ""
             : "compilers do not warn of each use of an alias template";
}

/// The macro that takes the attribute off \p Symbol in \p Context, if any may.
static StringRef undeprecatingMacro(const cxx::TranslationUnit &Context,
                                    const catalog::Symbol &Symbol) {
  bool IsType = Symbol.Kind == catalog::SymbolKind::Type;
  for (StringRef Rule :
       {"undeprecates", IsType ? "undeprecates-type" : "undeprecates-function"})
    for (StringRef Macro : catalog::ruleNames(Rule))
      if (llvm::is_contained(llvm::split(catalog::ruleValue(Rule, Macro), ' '),
                             Symbol.Library) &&
          (Context.buildDefines(Macro) ||
           !Context.macros()
                .meanings(Macro, Context.macros().atEnd(), cxx::HostPass)
                .Events.empty()))
        return Macro;
  return {};
}

static std::string doubtFromSource(const cxx::TranslationUnit &Context,
                                   const cxx::TokenStream &Tokens,
                                   cxx::TokenIndex At,
                                   const catalog::Symbol &Symbol, CodeSide Side,
                                   const Rejection &OfBuild) {
  using llvm::sys::path::parent_path;
  if (StringRef Macro = undeprecatingMacro(Context, Symbol); !Macro.empty())
    return ("'" + Macro + "' may switch the deprecation off").str();
  if (cxx::maySilenceDeprecation(Context, Tokens, At, Side == CodeSide::Device))
    return "a pragma may switch the warning off here";
  if (OfBuild.HasSystemHeaders && parent_path(Tokens.file().path()) !=
                                      parent_path(Context.mainFile().path()))
    return "the build may take this for a system header";
  return doubtFromForm(Tokens, At, Symbol, Side).str();
}

/// Returns whether \p Worst is then certain.
static bool keepWorse(Rejection &Worst, Rejection New) {
  if (!Worst.Option || (New.isCertain() && !Worst.isCertain()))
    Worst = std::move(New);
  return Worst.isCertain();
}

const Rejection &FatalUses::ofSource(StringRef Main, CodeSide Side) const {
  return Model.memo().get<Rejection>(
      (Side == CodeSide::Host ? "host deprecations in "
                              : "device deprecations in ") +
          Main,
      [&] { return build::rejectionOfDeprecations(Main, Side, Model); });
}

Rejection FatalUses::judgeAt(const cxx::SourceUnit &Unit, cxx::TokenIndex At,
                             const catalog::Symbol &Symbol) {
  auto MayReject = [&](StringRef Main) {
    return ofSource(Main, CodeSide::Host).Option ||
           ofSource(Main, CodeSide::Device).Option;
  };
  // Asked once for each file, and without reading its units.
  StringRef Path = Unit.file().path();
  if (!Unit.index().remember("deprecations may fail " + Path, [&] {
        return MayReject(Path) ||
               llvm::any_of(Unit.contexts().mainFiles(), MayReject);
      }))
    return {};
  cxx::ExecutionSpace Space = cxx::executionSpace(Unit, At);
  bool MayBeOnDevice = Space == cxx::ExecutionSpace::Device ||
                       Space == cxx::ExecutionSpace::Both;
  Rejection Worst;
  auto Rejects = [&](const cxx::TranslationUnit &Context,
                     const cxx::Reach &Where) {
    for (CodeSide Side : {CodeSide::Host, CodeSide::Device}) {
      bool IsSeen = Side == CodeSide::Host
                        ? Space != cxx::ExecutionSpace::Device &&
                              (Where.Passes & cxx::HostPass)
                        : MayBeOnDevice && Where.Passes != cxx::HostPass;
      if (!IsSeen)
        continue;
      Rejection Here = ofSource(Context.mainFile().path(), Side);
      if (!Here.Option)
        continue;
      if (Here.isCertain())
        Here.Doubt =
            doubtFromSource(Context, Unit.tokens(), At, Symbol, Side, Here);
      keepWorse(Worst, std::move(Here));
    }
    return Worst.isCertain();
  };
  Unit.contexts().find(Unit.tokens()[At].Range.Begin, Rejects);
  return Worst;
}

Rejection FatalUses::judge(const cxx::SourceUnit &Unit, const cxx::Use &Used) {
  if (!Unit.index().remember("deprecations may be errors",
                             [&] { return mayRejectDeprecations(Model); }))
    return {};
  const cxx::Directive *Line = Unit.tokens().directiveAround(Used.Name);
  if (!Line)
    return judgeAt(Unit, Used.Name, Used.Symbol);
  // The compiler warns where a macro is expanded, under the options there.
  Rejection Worst;
  cxx::anyUseOfMacro(
      Unit, Unit.tokens().text(Line->operands().Begin),
      [](const cxx::SourceUnit &User, cxx::TokenIndex At) {
        return User.isLive(At);
      },
      [&](const cxx::SourceUnit &User, cxx::TokenIndex At) {
        return keepWorse(Worst, judgeAt(User, At, Used.Symbol));
      });
  if (Worst.isCertain() && Used.Symbol.isQualified())
    Worst.Doubt =
        doubtFromForm(Unit.tokens(), Used.Name, Used.Symbol, CodeSide::Host);
  return Worst;
}

} // namespace cudamigrate::api
