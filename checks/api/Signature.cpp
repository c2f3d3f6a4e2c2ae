#include "checks/api/ApiFinding.h"
#include "checks/api/BranchedCalls.h"
#include "checks/api/CallFit.h"
#include "checks/api/PackedCalls.h"
#include "checks/rewrite/Rewrite.h"

namespace cudamigrate {

using cxx::Truth;

/// A call that compiles on both sides of a change, but not to the same effect.
static std::optional<Finding> changedMeaning(const cxx::SourceUnit &Unit,
                                             const cxx::Use &Used) {
  const Options &Opts = Unit.options();
  std::optional<Release> Change =
      catalog::signatureChange(Used.Symbol.Name, Opts.To);
  if (!Change || !Used.Call)
    return std::nullopt;
  Release Old = catalog::releaseBefore(*Change);
  std::optional<unsigned> Zero = api::shiftedArgument(Unit, Used, Old, Opts.To);
  if (!Zero || *Zero + 1 >= Used.Call->Arguments.size() ||
      !Unit.isLiveUnder(Old, Used.Name))
    return std::nullopt;

  // One of the toolkit's enumerators is a flag for certain, and never a count.
  StringRef Next = Unit.tokens().text(Used.Call->Arguments[*Zero + 1]);
  if (Next == "0")
    return std::nullopt;
  Finding Found = api::findingAt(
      Unit, Used,
      api::isToolkitConstant(Next) ? Severity::Error : Severity::Warning,
      "this call of '" + Used.Symbol.Name +
          "' still compiles, but since CUDA " + Change->str() +
          " its argument " + Twine(*Zero + 2) + " is taken as the count");
  rewrite::repairCall(Unit, Used, Found);
  return Found;
}

static std::string doubtAboutArguments(const cxx::SourceUnit &Unit,
                                       const cxx::Use &Used) {
  std::string Doubt = "the type of an argument could not be established";
  for (cxx::TokenRange Argument : Used.Call->Arguments)
    if (std::string Guess = api::guessAboutArgument(Unit, Used, Argument);
        !Guess.empty())
      return Doubt + "; " + Guess;
  return Doubt;
}

static std::optional<Finding> rejectedCall(const cxx::SourceUnit &Unit,
                                           cxx::Use Used, Truth Fits) {
  Release To = Unit.options().To;
  auto Accepts = [&](Release Each) {
    return Used.Symbol.Life.usableIn(Each) &&
           api::callFits(Unit, Used, Each) == Truth::True;
  };
  if (Fits == Truth::Unknown && Used.Doubt.empty())
    Used.Doubt = doubtAboutArguments(Unit, Used);

  ArrayRef<Release> All = catalog::releases();
  for (const Release *Each = llvm::lower_bound(All, To); Each != All.begin();) {
    if (!Accepts(*--Each))
      continue;
    Finding Found = api::findingAt(
        Unit, Used, Severity::Error,
        "the parameters of '" + Used.Symbol.Name + "' changed in CUDA " +
            (Each + 1 == All.end() ? To : Each[1]).str());
    rewrite::repairCall(Unit, Used, Found);
    return Found;
  }

  const Release *Later =
      std::find_if(llvm::upper_bound(All, To), All.end(), Accepts);
  // Arguments that no release takes belong to a function that we cannot see.
  if (Later == All.end() || Fits == Truth::Unknown)
    return std::nullopt;
  Finding Found = api::findingAt(Unit, Used, Severity::Error,
                                 "'" + Used.Symbol.Name +
                                     "' takes these arguments only from CUDA " +
                                     Later->str(),
                                 api::WithAdvice::No);
  Found.ByHand = "fixes only port forwards; add the older call under a "
                 "version guard";
  return Found;
}

/// A call with an #if among its arguments, if no arm suits --to.
static std::optional<Finding> rejectedInEveryArm(const cxx::SourceUnit &Unit,
                                                 const cxx::Use &Used) {
  std::vector<cxx::Use> Calls = api::callsByArm(Unit, Used);
  if (Calls.empty() || llvm::any_of(Calls, [&](const cxx::Use &Each) {
        return api::callFits(Unit, Each, Unit.options().To) != Truth::False;
      }))
    return std::nullopt;
  std::optional<Finding> Found = rejectedCall(Unit, Calls[0], Truth::False);
  if (Found) {
    Found->Repair.reset();
    Found->ByHand = "an #if stands among the arguments; move it out of the "
                    "call, and fix again";
  }
  return Found;
}

/// A call that does not suit --to with what a pack or a macro supplies.
static std::optional<Finding> rejectedAsSupplied(const cxx::SourceUnit &Unit,
                                                 const cxx::Use &Used) {
  std::vector<cxx::Use> Calls = api::callsByCaller(Unit, Used);
  if (auto Counted = api::callWithMacrosCounted(Unit, Used))
    Calls.push_back(std::move(*Counted));
  for (const cxx::Use &Each : Calls) {
    if (api::callFits(Unit, Each, Unit.options().To) != Truth::False)
      continue;
    if (std::optional<Finding> Found = rejectedCall(Unit, Each, Truth::False)) {
      Found->Repair.reset();
      Found->ByHand = "a pack or a macro supplies arguments; spell them out, "
                      "and fix again";
      return Found;
    }
  }
  return std::nullopt;
}

Findings checkSignature(const cxx::SourceUnit &Unit) {
  Findings Found;
  Release To = Unit.options().To;
  for (const cxx::Use &Used : Unit.uses()) {
    if (!Used.Call || !Used.Symbol.Life.usableIn(To))
      continue;
    if (std::optional<Finding> Fault = rejectedInEveryArm(Unit, Used)) {
      Found.push_back(std::move(*Fault));
      continue;
    }
    if (std::optional<Finding> Fault = rejectedAsSupplied(Unit, Used)) {
      Found.push_back(std::move(*Fault));
      continue;
    }
    Truth Fits = api::callFits(Unit, Used, To);
    if (std::optional<Finding> Fault = Fits == Truth::True
                                           ? changedMeaning(Unit, Used)
                                           : rejectedCall(Unit, Used, Fits))
      Found.push_back(std::move(*Fault));
    else if (Trace *Reasons = Unit.traceOf(Used.Name))
      Reasons->note(
          Trace::Topic::Decision,
          "the arguments of '" + Used.Symbol.Name + "' " +
              (Fits == Truth::True
                   ? "suit CUDA " + To.str() +
                         ", as far as they can be counted and typed"
                   : "suit no release, so another function is meant"));
  }
  return Found;
}

} // namespace cudamigrate
