#include "checks/catalog/Rewrites.h"
#include "checks/catalog/Table.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view CallRewrites, DeviceAttributes, FixWords,
    GuardMacros, HeaderSwaps, Recipes, Renames;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {
namespace {

/// A final '*' in \p Listed stands for any ending.
bool namesMatch(StringRef Listed, StringRef Name) {
  return Listed.consume_back("*") ? Name.starts_with(Listed) : Listed == Name;
}

/// Visits the rows of \p Name, with "-" turned into an empty field. The tables
/// are short and kept in reading order, so they are searched from the top.
void forEachRowOf(std::string_view Text, StringRef Name,
                  function_ref<void(Row)> Visit) {
  for (StringRef Line : llvm::split(Text, '\n'))
    if (namesMatch(Line.split('\t').first, Name))
      Table(Line).forEachRow([&](Row Fields) {
        SmallVector<StringRef, 9> Cleaned;
        for (StringRef Field : Fields)
          Cleaned.push_back(Field == "-" ? StringRef() : Field);
        Visit(Cleaned);
      });
}

SmallVector<StringRef> wordsOn(StringRef Topic, unsigned Column = 1) {
  SmallVector<StringRef> Words;
  forEachRowOf(embedded::FixWords, Topic,
               [&](Row Fields) { Words.push_back(Fields[Column]); });
  return Words;
}

Arity parseArity(StringRef Text) {
  Arity Result;
  if (!Text.consumeInteger(10, Result.Least) &&
      Text.substr(1).getAsInteger(10, Result.Most))
    Result.Most = Result.Least;
  return Result;
}

Pattern parsePattern(StringRef Text) {
  Pattern Result;
  Result.Name = Text.take_front(Text.find_first_of("(<"));
  StringRef List = Text.drop_front(Result.Name.size());
  if (!List.empty()) {
    Result.Bracket = List.front();
    List.drop_front().drop_back().split(Result.Arguments, ", ", -1, false);
  }
  return Result;
}

Release parseRelease(StringRef Text) {
  return Release::parse(Text).value_or(Release());
}

} // namespace

std::optional<Rename> findRename(StringRef Name) {
  std::optional<Rename> Result;
  forEachRowOf(embedded::Renames, Name, [&](Row Fields) {
    Result = Rename{parseArity(Fields[1]),
                    parsePattern(Fields[2]),
                    parseRelease(Fields[3]),
                    Release::parse(Fields[4]),
                    Fields[5],
                    Fields[6]};
  });
  return Result;
}

std::optional<CallRewrite> findCallRewrite(StringRef Name,
                                           unsigned ArgumentCount, Release To) {
  std::optional<CallRewrite> Result;
  forEachRowOf(embedded::CallRewrites, Name, [&](Row Fields) {
    Release ChangedIn = parseRelease(Fields[1]);
    if (ChangedIn > To || !parseArity(Fields[2]).admits(ArgumentCount) ||
        (Result && Result->ChangedIn > ChangedIn))
      return;
    Result = CallRewrite{ChangedIn, parsePattern(Fields[3]), Fields[4], {}};
    Fields[5].split(Result->OldParameters, ", ", -1, false);
  });
  return Result;
}

bool isWrapperParameter(StringRef Name) {
  static const auto Names = [] {
    llvm::StringSet<> All;
    Table(embedded::CallRewrites).forEachRow([&](Row Fields) {
      for (StringRef Each : llvm::split(Fields.back(), ','))
        All.insert(Each.substr(Each.find_last_of(" *") + 1));
    });
    return All;
  }();
  return Names.contains(Name);
}

std::optional<HeaderSwap> findHeaderSwap(StringRef Name) {
  std::optional<HeaderSwap> Result;
  forEachRowOf(embedded::HeaderSwaps, Name, [&](Row Fields) {
    Result =
        HeaderSwap{Fields[1], llvm::StringSwitch<HeaderSwap::Kind>(Fields[2])
                                  .Case("nvcc-only", HeaderSwap::Kind::NvccOnly)
                                  .Case("together", HeaderSwap::Kind::Together)
                                  .Default(HeaderSwap::Kind::Other)};
  });
  return Result;
}

std::optional<DeviceField> findDeviceField(StringRef Name) {
  std::optional<DeviceField> Result;
  forEachRowOf(embedded::DeviceAttributes, Name, [&](Row Fields) {
    Result = DeviceField{Fields[1], Fields[2], Fields[3]};
  });
  return Result;
}

bool fillsDeviceProperties(StringRef Function) {
  return llvm::is_contained(wordsOn("fills-properties"), Function);
}

Recipe recipeFor(StringRef Name) {
  Recipe Result = Recipe::Tables;
  forEachRowOf(embedded::Recipes, Name, [&](Row Fields) {
    Result = llvm::StringSwitch<Recipe>(Fields[1])
                 .Case("device-property", Recipe::DeviceProperty)
                 .Case("free-get", Recipe::FreeGet)
                 .Case("functor-base", Recipe::FunctorBase)
                 .Case("npp", Recipe::Npp)
                 .Case("optional", Recipe::Optional)
                 .Case("vector-type", Recipe::VectorType)
                 .Case("versioned-typedef", Recipe::VersionedTypedef);
  });
  return Result;
}

LocationWords locationWords(StringRef Library) {
  LocationWords Result;
  forEachRowOf(embedded::FixWords, "location", [&](Row Fields) {
    if (Fields[1] == Library)
      Result = {Fields[2], Fields[3], Fields[4],
                Fields[5], Fields[6], Fields[7]};
  });
  return Result;
}

StringRef roundingSuffix(StringRef Mode) {
  StringRef Result;
  forEachRowOf(embedded::FixWords, "rounding", [&](Row Fields) {
    if (Fields[1] == Mode)
      Result = Fields[2];
  });
  return Result;
}

bool isRoundingSuffix(StringRef Suffix) {
  return llvm::is_contained(wordsOn("rounding", 2), Suffix);
}

Release debugArgumentIgnoredSince() {
  return parseRelease(wordsOn("debug-argument-ignored-since").front());
}

std::optional<GuardMacro> guardMacro(StringRef Library) {
  std::optional<GuardMacro> Result;
  forEachRowOf(embedded::GuardMacros, Library,
               [&](Row Fields) { Result = GuardMacro{Fields[1], Fields[2]}; });
  return Result;
}

} // namespace cudamigrate::catalog
