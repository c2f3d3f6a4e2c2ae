#include "tool/report/Verdict.h"
#include "tool/report/Counts.h"
#include "tool/report/Location.h"
#include "tool/report/Overview.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::report {

/// Every warning may, unless it is known to be about code that goes on working.
static bool mayBlock(const Finding &Item) {
  if (Item.Level != Severity::Warning)
    return Item.Level == Severity::Error;
  if (Item.Check.ends_with("-deprecated"))
    return !Item.Doubt.empty();
  return Item.Check != "api-newer-than-from";
}

static std::string placesOf(ArrayRef<const Finding *> Items,
                            PathNames &NameOf) {
  return firstFew(Items.size(), [&](size_t Index) {
    const Finding &Item = *Items[Index];
    return (NameOf(Item) + ":" +
            Twine(Item.File->position(Item.Range.Begin).Line))
        .str();
  });
}

static void addHidden(ArrayRef<Finding> Hidden, StringRef Means,
                      PathNames &NameOf, std::vector<Gap> &Gaps) {
  std::vector<const Finding *> Blocking = worstFirst(Hidden);
  llvm::erase_if(Blocking,
                 [](const Finding *Item) { return !mayBlock(*Item); });
  Tally Counts;
  for (const Finding *Item : Blocking)
    Counts.add(*Item);
  if (!Blocking.empty())
    Gaps.push_back({counted(Blocking.size(), "hidden finding"),
                    Counts.severities() + " under " + Means.str(),
                    placesOf(Blocking, NameOf)});
}

static void addOpen(ArrayRef<Finding> Found, Severity Level, PathNames &NameOf,
                    std::vector<Gap> &Gaps) {
  llvm::MapVector<StringRef, std::vector<const Finding *>> ByCheck;
  for (const Finding &Item : Found)
    if (Item.Level == Level && mayBlock(Item))
      ByCheck[Item.Check].push_back(&Item);
  for (const auto &[Check, Items] : ByCheck)
    Gaps.push_back(
        {counted(Items.size(), spelling(Level)) + " of " + Check.str(),
         "the files alone do not show that the project works at " +
             placesOf(Items, NameOf)});
}

Verdict::Verdict(const Run &Scan) : Skipped(Scan.Skipped.size()) {
  PathNames NameOf(Scan);
  if (!Scan.FilesScanned)
    NotChecked.push_back({"the project", "no file was scanned"});
  addHidden(Scan.Suppressed, "NOLINT", NameOf, NotChecked);
  addHidden(Scan.Baselined, "the baseline", NameOf, NotChecked);
  for (Severity Level : {Severity::Warning, Severity::Note})
    addOpen(Scan.Found, Level, NameOf, NotChecked);
  llvm::append_range(NotChecked, Scan.Gaps);
  for (const SkippedFile &File : Scan.Skipped)
    NotChecked.push_back({NameOf(File.Path).str(), File.Reason});

  if (Tally Blocking = tallyErrors(Scan.Found); Blocking.Errors)
    Is = Blocking.ByHand ? Kind::NotYet : Kind::AfterFixes;
  else if (!NotChecked.empty())
    Is = Kind::NotCertain;
}

StringRef Verdict::name() const {
  static constexpr StringLiteral Names[] = {"yes", "after-fixes", "not-yet",
                                            "not-certain"};
  return Names[static_cast<size_t>(Is)];
}

StringRef Verdict::headline() const {
  static constexpr StringLiteral Headlines[] = {"Yes", "After the fixes",
                                                "Not yet", "Not certain"};
  return Headlines[static_cast<size_t>(Is)];
}

std::string Verdict::sentence() const {
  bool IsQualified = Is == Kind::AfterFixes && !NotChecked.empty();
  return ("Can we move? " + headline() +
          (IsQualified ? ", as far as was checked." : "."))
      .str();
}

} // namespace cudamigrate::report
