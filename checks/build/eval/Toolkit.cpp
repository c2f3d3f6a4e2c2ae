#include "checks/build/eval/Toolkit.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/ir/ReleaseNames.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

using catalog::Content;

/// The convention by which \p Name seems to hold the toolkit's version.
static std::optional<Convention> guessVersion(StringRef Name) {
  if (suggests(Name, Convention::ToolkitVersion))
    return Convention::ToolkitVersion;
  for (Convention Each : {Convention::MatrixToolkit, Convention::ToolkitChoice})
    if (isWholly(Name, Each))
      return Each;
  return std::nullopt;
}

bool namesToolkitVersion(StringRef Name) {
  // Every assignment asks.
  thread_local llvm::StringMap<bool> Answers;
  auto [Answer, IsNew] = Answers.try_emplace(Name);
  if (IsNew)
    Answer->second =
        guessVersion(Name) ||
        (suggests(Name, Convention::Toolkit) &&
         llvm::is_contained({Content::Version, Content::FullVersion,
                             Content::Major, Content::Minor},
                            catalog::contentOf(Name)));
  return Answer->second;
}

/// Whether a tool gives \p Name its meaning in the build that is being run.
static bool isDefinedByTool(StringRef Name, const Evaluator &Run) {
  // Meson's reader puts CMake's variable in the place of a query.
  return catalog::findBuildName(Name) &&
         (llvm::is_contained(
              {Language::CMake, Language::CMakePresets, Language::Meson},
              Run.Start.Lang) ||
          !catalog::ruleLists("only-in-cmake", Name));
}

std::optional<Value> presumedValue(StringRef Name, Evaluator &Run) {
  if (!namesToolkitVersion(Name))
    return std::nullopt;
  Convention Guess = guessVersion(Name).value_or(Convention::ToolkitVersion);
  // Unless it spells a release, it may as well be a switch.
  if (Guess == Convention::ToolkitChoice)
    return std::nullopt;
  const catalog::BuildName *Known = catalog::findBuildName(Name);
  Traits Marks = FromToolkit | (isDefinedByTool(Name, Run) ? 0 : Guessed);
  Release Toolkit = Run.Toolkit;
  if (Marks & Guessed)
    Run.Story.guessed(Name, Guess);
  switch (Known                                       ? Known->Holds
          : suggests(Name, Convention::MajorVersion)  ? Content::Major
          : suggests(Name, Convention::MinorVersion)  ? Content::Minor
          : suggests(Name, Convention::VersionDetail) ? Content::Other
                                                      : Content::Version) {
  case Content::Version:
    return Value::of(Toolkit.str()).marked(Marks);
  case Content::FullVersion:
    // A release's third number is not known, but it is above zero.
    return Value::of(Toolkit.str() + ".1").marked(Marks);
  case Content::Major:
    return Value::number(Toolkit.Major).marked(Marks);
  case Content::Minor:
    return Value::number(Toolkit.Minor).marked(Marks);
  default:
    return Value::unknown(Name).marked(Marks);
  }
}

bool mayDependOnToolkit(StringRef Name) {
  Narrator Silent(nullptr, {});
  return namesToolkitVersion(Name) || toolkitTraits(Name, Silent);
}

Traits toolkitTraits(StringRef Name, Narrator &Story) {
  // As in HAVE_CUDA_12.
  bool NamesRelease = suggests(Name, Convention::Toolkit) &&
                      llvm::any_of(wordsOf(Name), [](StringRef Part) {
                        return parseToolkitVersion(Part).has_value();
                      });
  return Story.suggests(Name, Convention::ToolkitDependent) ||
                 Story.suggests(Name, Convention::ArchitectureProbe) ||
                 (NamesRelease && Story.suggests(Name, Convention::Toolkit))
             ? FromToolkit
             : 0;
}

static Value asPin(StringRef Name, const Value &Version, Evaluator &Run) {
  std::string Text = Version.has(Piece::Item)
                         ? join(Version.elements(), Value::of(".")).text()
                         : Version.text();
  std::optional<Release> Spelled = parseToolkitVersion(Text);
  if (!Spelled)
    return Version;
  // A guess may also be what leads to the assignment.
  bool IsPlain = isDefinedByTool(Name, Run) && !(Run.Flow.Path & Guessed);
  Convention Guess = guessVersion(Name).value_or(Convention::ToolkitVersion);
  if (!IsPlain)
    Run.Story.guessed(Name, Guess);
  if (Version.isKnown() && IsPlain)
    Run.Pins.add(*Spelled, Version.origin());
  else if (Version.isKnown())
    Run.Pins.addGuessed(*Spelled, Version.origin(), Name, Guess);
  Traits IfOld = IsPlain ? Pinned : Doubtful;
  return Version.marked(FromToolkit | (IsPlain ? 0 : Guessed) |
                        (Spelled->Major < Run.Toolkit.Major ? IfOld : 0));
}

/// What \p Name seems to hold once the build gives it \p Unknown. A tool
/// vouches for its own variable, not for what a script reads into it from
/// elsewhere, however much the names there suggest the toolkit.
static Value asPresumed(StringRef Name, const Value &Unknown, Evaluator &Run) {
  std::optional<Value> Version = presumedValue(Name, Run);
  if (!Version)
    return Unknown;
  if (Unknown.Pieces[0].Spelling == Name)
    return *Version;
  Run.Story.guessed(Name, Convention::ToolkitVersion);
  return Version->marked(Guessed);
}

Value interpretByName(StringRef Name, Value Held, Evaluator &Run) {
  if (!namesToolkitVersion(Name)) {
    if (Held.is(Piece::Unknown))
      Held.Pieces[0].Marks |= toolkitTraits(Name, Run.Story);
    return Held;
  }
  return Held.mapOptions([&](const Value &Option) {
    if (Option.Pieces.size() == 1 && Option.Pieces[0].isUnknown())
      return asPresumed(Name, Option, Run).marked(Run.rules().VersionForm);
    return (Option.allMarks() & FromToolkit) || Option.isDeferred()
               ? Option
               : asPin(Name, Option, Run);
  });
}

} // namespace cudamigrate::build
