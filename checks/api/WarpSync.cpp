#include "checks/api/ApiFinding.h"
#include "checks/catalog/Rules.h"
#include "checks/core/WholeNames.h"
#include "checks/cxx/sema/Callers.h"
#include "checks/cxx/sema/UseFinder.h"
#include "checks/rewrite/Rewrite.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate {

/// The architecture from which \p Name needs its sync form, or 0.
static unsigned needsSyncFrom(StringRef Name) {
  unsigned Architecture = 0;
  llvm::to_integer(catalog::ruleValue("needs-sync-from", Name), Architecture);
  return Architecture;
}

/// The front end rejects a name that is no longer declared, except in a
/// template that is not instantiated. ptxas rejects the others, where code is
/// generated.
static bool failsOnlyIfCalled(const cxx::SourceUnit &Unit,
                              const cxx::Use &Used) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  bool IsInTemplate = false;
  for (cxx::TokenIndex Open = Tokens.parent(Used.Name); Open != cxx::NoToken;
       Open = Tokens.parent(Open))
    IsInTemplate |=
        Tokens.text(cxx::statementBegin(Tokens, Open)) == "template";
  return !catalog::ruleLists("undeclared-without-sync", Used.Symbol.Name) ||
         IsInTemplate;
}

/// An error if every target that reaches \p Used rejects it, a warning if some.
static std::optional<Finding> unsynchronized(const cxx::SourceUnit &Unit,
                                             cxx::Use Used,
                                             const Twine &Advice) {
  unsigned From = needsSyncFrom(Used.Symbol.Name);
  std::vector<unsigned> Targets = Unit.liveArchitectures(Used.Name);
  if (Targets.empty() || Targets.back() < From)
    return std::nullopt;
  if (StringRef Function = cxx::uncalledFunctionAround(Unit, Used.Name);
      Used.Doubt.empty() && !Function.empty() && failsOnlyIfCalled(Unit, Used))
    Used.Doubt = ("nothing in the project calls '" + Function + "'").str();
  bool FailsOnAll = Targets.front() >= From;
  return api::findingAt(
      Unit, Used, FailsOnAll ? Severity::Error : Severity::Warning,
      "'" + Used.Symbol.Name + "' does not compile for sm_" + Twine(From) +
          " or later" +
          (FailsOnAll ? ", and no older target of CUDA " +
                            Unit.options().To.str() + " reaches this line"
                      : "") +
          Advice);
}

static bool isInAssembly(const cxx::TokenStream &Tokens, cxx::TokenIndex At) {
  cxx::TokenIndex Keyword = Tokens.previous(Tokens.parent(At));
  if (llvm::is_contained({"volatile", "__volatile", "__volatile__"},
                         Tokens.text(Keyword)))
    Keyword = Tokens.previous(Keyword);
  return llvm::is_contained({"asm", "__asm", "__asm__"}, Tokens.text(Keyword));
}

/// Whether what follows \p Before, in a string of PTX, is neither the rest of a
/// name nor a comment.
static bool startsInstruction(StringRef Before) {
  StringRef Comment = Before.substr(Before.rfind("//"));
  return endsBeforeName(Before) &&
         (Comment.empty() || Comment.contains("\\n") || Comment.contains('\n'));
}

static void checkAssembly(const cxx::SourceUnit &Unit, cxx::TokenIndex At,
                          Findings &Found) {
  ByteRange Bytes = Unit.tokens()[At].Range;
  StringRef Text = Unit.file().text(Bytes);
  for (StringRef Name : catalog::ruleNames("needs-sync-from")) {
    auto [Opcode, Mode] = Name.split('.');
    for (size_t Begin = Text.find(Name);
         !Mode.empty() && Begin != StringRef::npos;
         Begin = Text.find(Name, Begin + 1)) {
      if (!startsInstruction(Text.take_front(Begin)))
        continue;
      // ptxas takes the modifiers in any order.
      if (Text.substr(Begin).split(' ').first.contains(".sync"))
        continue;
      cxx::Use Used;
      Used.Symbol.Name = Name;
      Used.Symbol.Library = "device";
      Used.Name = At;
      Used.Spelling = {At, At + 1};
      Used.Doubt = Unit.doubtAbout(At);
      std::optional<Finding> Fault = unsynchronized(
          Unit, Used, "; use '" + Opcode + ".sync." + Mode + "' instead");
      if (!Fault)
        continue;
      Fault->Range.Begin = Bytes.Begin + Begin;
      Fault->Range.End = Fault->Range.Begin + Name.size();
      rewrite::repairWarpInstruction(Unit, At, *Fault);
      Found.push_back(std::move(*Fault));
    }
  }
}

Findings checkWarpSync(const cxx::SourceUnit &Unit) {
  Findings Found;
  const cxx::TokenStream &Tokens = Unit.tokens();
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (Tokens.isString(At) && isInAssembly(Tokens, At))
      checkAssembly(Unit, At, Found);
    if (!Tokens.isWord(At) ||
        !catalog::ruleLists("needs-sync-from", Tokens.text(At)))
      continue;
    std::optional<cxx::Use> Used = cxx::findUseOfStableName(Unit, At);
    if (!Used || !(Used->Call || Tokens[At].InDirective))
      continue;
    if (std::optional<Finding> Fault = unsynchronized(Unit, *Used, "")) {
      rewrite::repairWarpIntrinsic(Unit, At, *Fault);
      Found.push_back(std::move(*Fault));
    }
  }
  return Found;
}

} // namespace cudamigrate
