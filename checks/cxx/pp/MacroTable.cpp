#include "checks/cxx/pp/MacroTable.h"

namespace cudamigrate::cxx {

Truth assumedTruth(const Assumption *Assumed, StringRef Subject,
                   bool IsAboutDefinition) {
  for (; Assumed; Assumed = Assumed->Outer)
    if (Assumed->IsAboutDefinition == IsAboutDefinition &&
        Assumed->Subject == Subject)
      return truthOf(Assumed->Holds);
  return Truth::Unknown;
}

Truth implies(const Assumption *Assumed, const Assumption *Claims) {
  Truth Result = Truth::True;
  for (; Claims && Claims != Assumed; Claims = Claims->Outer) {
    Truth Known =
        assumedTruth(Assumed, Claims->Subject, Claims->IsAboutDefinition);
    if (Known == Truth::Unknown)
      Result = Truth::Unknown;
    else if (Known != truthOf(Claims->Holds))
      return Truth::False;
  }
  return Result;
}

void MacroTable::record(StringRef Name, const Event &Change,
                        llvm::BumpPtrAllocator &Arena) {
  const Record *&Last = Latest[llvm::CachedHashStringRef(Name)];
  auto *New = new (Arena) Record{Change, Last};
  New->Change.Where.Time = Time++;
  Last = New;
}

MacroTable::Meanings MacroTable::meanings(StringRef Name, const Reach &Where,
                                          PassSet Pass) const {
  Meanings Result;
  for (const Record *Each = Latest.lookup(llvm::CachedHashStringRef(Name));
       Each; Each = Each->Earlier) {
    const Event &Change = Each->Change;
    if (Change.Where.Time >= Where.Time)
      continue;
    Truth Applies = implies(Where.Assumed, Change.Where.Assumed);
    if (Applies == Truth::False)
      continue;
    Result.Alike &=
        Change.Where.Passes & Pass ? Change.Where.Passes : ~Change.Where.Passes;
    // A feature macro that follows the toolkit is the project's alone: it is
    // not also a switch, whatever switch leads to its header.
    Result.FollowsToolkit |= Change.Where.DecidedByToolkit;
    if (!(Change.Where.Passes & Pass))
      continue;
    Result.Events.push_back(&Change);
    if (Applies == Truth::True) {
      Result.MayBeExternal = false;
      return Result;
    }
  }
  Result.MayBeExternal = !Result.FollowsToolkit;
  return Result;
}

} // namespace cudamigrate::cxx
