#include "tool/report/Overview.h"
#include "tool/report/Counts.h"
#include "tool/report/Location.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include <set>

namespace cudamigrate::report {

void Tally::add(const Finding &Item) {
  ++(Item.Level == Severity::Error     ? Errors
     : Item.Level == Severity::Warning ? Warnings
                                       : Notes);
  ++(!Item.Repair                         ? ByHand
     : Item.Repair->Level == Safety::Safe ? SafeFixes
                                          : UnsafeFixes);
}

std::string Tally::severities() const {
  SmallVector<std::string, 3> Parts;
  for (auto [Count, Noun] :
       {std::pair{Errors, "error"}, {Warnings, "warning"}, {Notes, "note"}})
    if (Count)
      Parts.push_back(counted(Count, Noun));
  return Parts.empty() ? "no findings" : llvm::join(Parts, ", ");
}

Tally tally(ArrayRef<Finding> Found) {
  Tally Counts;
  for (const Finding &Item : Found)
    Counts.add(Item);
  return Counts;
}

Tally tallyErrors(ArrayRef<Finding> Found) {
  Tally Counts;
  for (const Finding &Item : Found)
    if (Item.Level == Severity::Error)
      Counts.add(Item);
  return Counts;
}

std::vector<const Finding *> worstFirst(ArrayRef<Finding> Found) {
  std::vector<const Finding *> Order;
  for (Severity Level : {Severity::Error, Severity::Warning, Severity::Note})
    for (const Finding &Item : Found)
      if (Item.Level == Level)
        Order.push_back(&Item);
  return Order;
}

/// Groups by the key that \p KeyOf gives each index; the key names the group.
static std::vector<Group> groupBy(ArrayRef<Finding> Found,
                                  function_ref<std::string(size_t)> KeyOf) {
  std::vector<Group> Groups;
  llvm::StringMap<size_t> Slots;
  for (size_t Index = 0; Index < Found.size(); ++Index) {
    std::string Key = KeyOf(Index);
    auto [Slot, IsNew] = Slots.try_emplace(Key, Groups.size());
    if (IsNew)
      Groups.push_back({std::move(Key), &Found[Index], {}});
    Groups[Slot->second].Counts.add(Found[Index]);
  }
  llvm::sort(Groups, [](const Group &Left, const Group &Right) {
    return std::tuple(Left.Counts.Errors, Left.Counts.total(), Right.First) >
           std::tuple(Right.Counts.Errors, Right.Counts.total(), Left.First);
  });
  return Groups;
}

StringRef libraryOf(const Finding &Item) {
  return Item.Library.empty() ? "other" : StringRef(Item.Library);
}

StringRef causeOf(const Finding &Item) {
  return llvm::StringSwitch<StringRef>(Item.Check)
      .Case("arch-unsupported", "unsupported architectures")
      .Case("arch-deprecated", "deprecated architectures")
      .Default(Item.Symbol);
}

std::vector<Group> groupByLibrary(const Run &Scan) {
  return groupBy(Scan.Found, [&](size_t Index) {
    return libraryOf(Scan.Found[Index]).str();
  });
}

std::vector<Group> groupByCause(const Run &Scan) {
  std::vector<Group> Causes = groupBy(Scan.Found, [&](size_t Index) {
    return (Scan.Found[Index].Check + " " + causeOf(Scan.Found[Index])).str();
  });
  for (Group &Cause : Causes)
    Cause.Name = causeOf(*Cause.First);
  return Causes;
}

/// The first \p Depth directories of \p Path, or "." if it has none.
static StringRef leadingDirectories(StringRef Path, unsigned Depth) {
  size_t End = 0;
  for (size_t Slash = 0;
       Depth && (Slash = Path.find('/', End + 1)) != StringRef::npos; --Depth)
    End = Slash;
  return End ? Path.take_front(End) : ".";
}

/// For each finding, its directory, cut at a depth that suits a chart.
static std::vector<std::string> chartDirectories(const Run &Scan) {
  constexpr size_t EnoughBars = 5;
  PathNames NameOf(Scan);
  llvm::StringSet<> Paths;
  size_t Deepest = 0;
  for (const Finding &Item : Scan.Found)
    if (StringRef Path = NameOf(Item); Paths.insert(Path).second)
      Deepest = std::max(Deepest, Path.count('/'));

  unsigned Depth = 1;
  for (; Depth < Deepest; ++Depth) {
    llvm::StringSet<> Bars;
    for (StringRef Path : Paths.keys())
      Bars.insert(leadingDirectories(Path, Depth));
    if (Bars.size() >= EnoughBars)
      break;
  }

  std::vector<std::string> Directories;
  Directories.reserve(Scan.Found.size());
  for (const Finding &Item : Scan.Found)
    Directories.push_back(leadingDirectories(NameOf(Item), Depth).str());
  return Directories;
}

std::vector<Group> groupByDirectory(const Run &Scan) {
  std::vector<std::string> Directories = chartDirectories(Scan);
  return groupBy(Scan.Found, [&](size_t Index) { return Directories[Index]; });
}

std::vector<unsigned> lostArchitectures(const Run &Scan) {
  std::set<unsigned> Lost(Scan.RemovedArchitectures.begin(),
                          Scan.RemovedArchitectures.end());
  for (const Findings *Some : {&Scan.Found, &Scan.Suppressed, &Scan.Baselined})
    for (const Finding &Item : *Some)
      Lost.insert(Item.LostArchitectures.begin(), Item.LostArchitectures.end());
  return {Lost.begin(), Lost.end()};
}

} // namespace cudamigrate::report
