#include "checks/api/clash/Meeting.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/LibraryCopies.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::api {

using namespace cxx;

/// A switch around the project's side may well ask whether the toolkit has the
/// name, so only one that the toolkit's side needs too leaves no doubt.
static std::string doubtAboutSwitches(const Reach &Own, const Reach &Toolkits) {
  for (const Assumption *Each = Own.Assumed; Each; Each = Each->Outer)
    if (assumedTruth(Toolkits.Assumed, Each->Subject,
                     Each->IsAboutDefinition) == Truth::Unknown)
      return ("it depends on '" + Each->Subject + "'").str();
  return {};
}

static Release firstMet(const Meeting &Met, Release To, ArrivalUnder Arrives) {
  Release Since = To;
  for (Release Earlier : llvm::reverse(catalog::releases())) {
    if (Earlier > To)
      continue;
    if (!Arrives(*Met.Context, Met.Own, Earlier))
      break;
    Since = Earlier;
  }
  return Since;
}

std::optional<Meeting> findMeeting(const SourceUnit &Unit, TokenIndex At,
                                   ArrivalUnder Arrives) {
  const Options &Opts = Unit.options();
  if (!libraryCopiedBy(Unit.index(), Unit.file()).empty())
    return std::nullopt;
  std::optional<Meeting> Best;
  auto Settles = [&](const TranslationUnit &In, const Reach &Own) {
    std::optional<Arrival> Toolkits = Arrives(In, Own, Opts.To);
    if (!Toolkits || !(Toolkits->Where.Passes & Own.Passes) ||
        implies(Toolkits->Where.Assumed, Own.Assumed) == Truth::False ||
        Arrives(In, Own, Opts.From))
      return false;
    std::string Doubt = doubtAboutSwitches(Own, Toolkits->Where);
    if (!Best || Doubt.empty())
      Best = {&In, Own, *Toolkits, Opts.To, Doubt};
    return Doubt.empty();
  };
  Unit.contexts().find(Unit.tokens()[At].Range.Begin, Settles);
  if (Best)
    Best->Since = firstMet(*Best, Opts.To, Arrives);
  return Best;
}

std::optional<Meeting> findMeeting(const SourceUnit &Unit, TokenIndex At,
                                   HeadersUnder Headers) {
  if (Headers(Unit.options().To).empty())
    return std::nullopt;
  auto Arrives = [&](const TranslationUnit &In, const Reach &, Release Under) {
    return arrivalOfAny(In, Headers(Under), Under);
  };
  return findMeeting(Unit, At, ArrivalUnder(Arrives));
}

std::string describeArrival(const Meeting &Met) {
  return ("<" + Met.Toolkits.Through + "> brings in since CUDA " +
          Met.Since.str())
      .str();
}

Finding clashAt(const SourceUnit &Unit, ByteRange Range, StringRef Symbol,
                const Meeting &Met, Severity Level, const Twine &Message) {
  Finding Found;
  Found.Level = Level;
  Found.File = &Unit.file();
  Found.Range = Range;
  Found.Symbol = Symbol;
  std::optional<catalog::Header> Known =
      catalog::findHeader(Met.Toolkits.Through);
  Found.Library = Known ? Known->Library : "toolchain";
  Found.Message = Message.str();
  if (!Met.Doubt.empty())
    lowerByDoubt(Found, Met.Doubt);
  return Found;
}

} // namespace cudamigrate::api
