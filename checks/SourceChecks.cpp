#include "checks/SourceChecks.h"
#include "checks/Registry.h"
#include "checks/conventions/Conventions.h"
#include "checks/cxx/LineTrace.h"
#include "checks/cxx/OtherVendors.h"
#include "checks/cxx/pp/Contexts.h"

namespace cudamigrate {

/// The checks that the specifiers behind the macros of \p Path trigger.
static cxx::CheckSet triggeredThroughMacros(cxx::SourceIndex &Index,
                                            StringRef Path) {
  cxx::CheckSet Checks = 0;
  for (cxx::Entity Kind : cxx::Entities)
    if (Index.indirections(Path).specifierMacros(Kind).Users.contains(Path))
      for (auto [Number, Check] : llvm::enumerate(listedChecks()))
        if (Check.TriggerWords.contains(cxx::specifiersOf(Kind).front()))
          Checks |= cxx::CheckSet(1) << Number;
  return Checks;
}

cxx::CheckSet checksWorthRunning(cxx::SourceIndex &Index, StringRef Path) {
  // Also without the prefilter: this is where all files are read in parallel.
  bool MayUse = Index.indirections(Path).mayUseChangedNames(Path);
  if (!Index.options().Prefilters)
    return cxx::EveryCheck;
  return Index.summary(Path).TriggeredChecks |
         triggeredThroughMacros(Index, Path) |
         (MayUse ? untriggeredChecks() : 0);
}

static Findings runChecks(const cxx::SourceUnit &Unit,
                          const build::BuildModel &Build,
                          cxx::CheckSet Checks) {
  Findings All;
  for (auto [Number, Check] : llvm::enumerate(listedChecks())) {
    if (!(Checks >> Number & 1) || Check.OnBuild ||
        !Unit.options().EnabledChecks.contains(Check.Name))
      continue;
    for (Finding &Each :
         Check.OnSource ? Check.OnSource(Unit) : Check.OnBoth(Unit, Build)) {
      Each.Check = Check.Name;
      All.push_back(std::move(Each));
    }
  }
  return All;
}

/// The findings that \p Guessing, which has \p Known, misses only by a switch's
/// name, which makes code dead or a definition certain. Evidence then tells
/// what becomes of them.
static Findings behindVendorSwitches(const cxx::SourceUnit &Guessing,
                                     const Findings &Known,
                                     const build::BuildModel &Build,
                                     cxx::CheckSet Checks) {
  std::vector<StringRef> Off = Guessing.contexts().switchesGuessedOff();
  if (Off.empty())
    return {};
  std::vector<unsigned> OwnNames = Guessing.contexts().namesOwnByGuess();
  bool MetDeadCode = Guessing.contexts().metDeadCode();
  cxx::OtherVendors Vendors(Guessing.index());
  auto Unshown = llvm::find_if(Off, [&](StringRef Switch) {
    return !Vendors.areChosenBy(Switch, true, Guessing.includedFiles());
  });
  if (OwnNames.empty() && !MetDeadCode && Unshown == Off.end())
    return {};
  const SourceFile &File = Guessing.file();
  cxx::SourceUnit Open(Guessing.index(), File, cxx::VendorSwitches::Unknown);
  Findings Found;
  for (Finding &Each : runChecks(Open, Build, Checks)) {
    bool IsWeighed = Each.File == &File && Each.Level != Severity::Note;
    if (IsWeighed && !Open.contexts().find(Each.Range.Begin))
      continue;
    bool SeemedOwn = llvm::any_of(
        OwnNames, [&](unsigned At) { return Each.Range.contains(At); });
    if (!IsWeighed ||
        (!SeemedOwn && Guessing.contexts().find(Each.Range.Begin))) {
      // Evidence cannot tell the guess: it does not see the finding, or the
      // line is compiled either way and the switch decides what it means.
      if (Unshown == Off.end() || llvm::any_of(Known, [&](const Finding &Old) {
            return Old.File == Each.File && Old.Range.Begin == Each.Range.Begin;
          }))
        continue;
      std::string Guess =
          describeGuess(*Unshown, Convention::OtherVendorSwitch);
      restOnGuess(Each, Guess);
      lowerByDoubt(Each, Guess);
    }
    Found.push_back(std::move(Each));
  }
  // They were planned for a unit that may not exist.
  for (Finding &Each : Found) {
    Each.Repair.reset();
    Each.ByHand = "if no CUDA build compiles this line, leave it as it is";
  }
  return Found;
}

Findings checkSource(cxx::SourceIndex &Index, const build::BuildModel &Build,
                     const SourceFile &File, cxx::CheckSet Checks) {
  cxx::SourceUnit Unit(Index, File);
  if (Trace *Reasons = Index.options().traceOf(File.path())) {
    if (Checks == 0)
      Reasons->note(Trace::Topic::Reading,
                    "no check reads the file, as the prefilter found no word "
                    "in it that can lead to a finding");
    cxx::traceLine(Unit, *Reasons);
  }
  Findings Found = runChecks(Unit, Build, Checks);
  llvm::append_range(Found, behindVendorSwitches(Unit, Found, Build, Checks));
  return Found;
}

} // namespace cudamigrate
