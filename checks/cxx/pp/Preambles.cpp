#include "checks/cxx/pp/Preambles.h"
#include "checks/cxx/pp/UnitCache.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudamigrate::cxx {

/// Fewer are read about as quickly as a unit is copied.
static constexpr size_t DirectivesWorthKeeping = 128;
/// Each variant may have to be tried by each unit.
static constexpr size_t MostVariants = 8;

Preambles::Variants Preambles::find(StringRef Key) {
  std::scoped_lock Guard(Lock);
  return ByKey.lookup(Key);
}

void Preambles::add(StringRef Key, std::shared_ptr<const Preamble> New) {
  std::scoped_lock Guard(Lock);
  // Those that many units share are soon back.
  if (KeptBytes > limits::KeptUnitMebibytes << 20) {
    ByKey.clear();
    KeptBytes = 0;
  }
  if (Variants &Known = ByKey[Key]; Known.size() < MostVariants) {
    KeptBytes += New->State.bytes();
    Known.push_back(std::move(New));
  }
}

LeadingIncludes::LeadingIncludes(TranslationUnit &Unit)
    : Unit(Unit), Store(Unit.Index.units().preambles()) {
  collect();
  for (const Include &Last : llvm::reverse(Lines))
    for (const auto &Known :
         Store.find(StringRef(Key).take_front(Last.KeySize)))
      if (fits(*Known)) {
        resume(*Known);
        return;
      }
}

void LeadingIncludes::collect() {
  Key = llvm::formatv("{0} {1} {2} {3}", Unit.Toolkit.str(), int(Unit.Lang),
                      int(Unit.Vendors), Unit.Granted != nullptr);
  const TokenStream &Tokens = Unit.Index.directives(Unit.Main);
  for (const Directive &Line : Tokens.directives()) {
    if (Line.Kind == DirectiveKind::Other &&
        Tokens.text(Line.operands()) == "once")
      continue;
    std::optional<IncludedName> Included = Tokens.includedName(Line);
    if (!Included)
      return;
    if (const SourceFile *File = Unit.included(Tokens, Line)) {
      Key.append("\nfile ").append(File->path());
      Lines.push_back({&Line, std::nullopt, Key.size()});
    } else if (Unit.Granted &&
               Unit.Granted->generatedHeader(Included->Name, Unit.Main)) {
      return;
    } else {
      Key.append("\nname ").append(Included->Name);
      Lines.push_back({&Line, Included, Key.size()});
    }
  }
}

/// The premises are asked in the order of reading and no further than the first
/// difference, so they hear only what reading would ask them.
bool LeadingIncludes::fits(const Preamble &Known) const {
  const UnitState &State = Known.State;
  return !State.Readings.contains(&Unit.Main) &&
         llvm::all_of(State.DefinedByBuild,
                      [&](const auto &Asked) {
                        return Unit.buildDefines(Asked.first) == Asked.second;
                      }) &&
         llvm::all_of(State.GrantedMacros, [&](const auto &Asked) {
           return Unit.Granted->macro(Asked.first, Unit.Main) == Asked.second;
         });
}

void LeadingIncludes::resume(const Preamble &Known) {
  Steps = Known.Steps;
  DirectivesShared = Known.State.DirectivesRead;
  UnitState &State = Unit.State = Known.State;
  State.startArena();
  State.Files.front() = &Unit.Main;
  for (auto [After, Own] : llvm::zip(Steps, Lines))
    if (Own.External)
      State.External[After.ExternalCount - 1] = {&Unit.Main, *Own.External};
}

std::optional<unsigned>
LeadingIncludes::timeAfter(const Directive &Line) const {
  if (Steps.empty() || &Line > Lines[Steps.size() - 1].Line)
    return std::nullopt;
  auto Own = llvm::partition_point(
      Lines, [&](const Include &Each) { return Each.Line < &Line; });
  return Steps[Own - Lines.begin()].Time;
}

void LeadingIncludes::passed(const Directive &Line) {
  if (Steps.size() == Lines.size() || &Line != Lines[Steps.size()].Line)
    return;
  size_t KeySize = Lines[Steps.size()].KeySize;
  UnitState &State = Unit.State;
  Steps.push_back({State.Macros.time(), State.External.size()});
  // The copies of one unit add up to a few times its size.
  if (Unit.IncludesMain ||
      State.DirectivesRead - DirectivesShared <
          std::max(DirectivesWorthKeeping, DirectivesShared / 4))
    return;
  DirectivesShared = State.DirectivesRead;
  auto New = std::make_shared<Preamble>(Preamble{State, Steps});
  New->State.Readings.erase(&Unit.Main);
  New->State.Readings.erase(&Unit.CommandLine);
  State.startArena();
  Store.add(StringRef(Key).take_front(KeySize), std::move(New));
}

} // namespace cudamigrate::cxx
