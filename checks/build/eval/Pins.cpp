#include "checks/build/eval/Pins.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/ReleaseNames.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/StringSaver.h"

namespace cudamigrate::build {

PinFinder::PinFinder(const SourceFile &Root) {
  findInName(llvm::sys::path::filename(Root.path()));
}

void PinFinder::findInName(StringRef Name) {
  if (!suggests(Name, Convention::PinningName))
    return;
  for (const NamedRelease &Each : namedReleases(Name)) {
    add(Each.Toolkit, {}, /*IsGuessed=*/true);
    Scopes[Current].Name = Name.str();
  }
}

void PinFinder::finish(Evaluation &Result) {
  Result.Pins = std::move(Pins);
  Result.Scopes = std::move(Scopes);
}

void PinFinder::inScope(StringRef Name, function_ref<void()> Follow) {
  Scopes.emplace_back().Parent = Current;
  llvm::SaveAndRestore Inside(Current, Scopes.size() - 1);
  Scopes[Current].Title = Name.str();
  findInName(Name);
  Follow();
}

void PinFinder::add(Release Toolkit, Origin Where, bool IsGuessed) {
  Evaluation::Scope &Here = Scopes[Current];
  // Only a pin of its newest major vouches for a scope.
  if (!Here.Toolkit || Here.Toolkit->Major < Toolkit.Major)
    Here.IsGuessed = IsGuessed;
  else if (Here.Toolkit->Major == Toolkit.Major)
    Here.IsGuessed &= IsGuessed;
  Here.Toolkit = std::max(Here.Toolkit.value_or(Toolkit), Toolkit);
  if (Where)
    Pins.push_back({Where, Toolkit, 0});
}

void PinFinder::addGuessed(Release Toolkit, Origin Where, StringRef Variable,
                           Convention Guess) {
  add(Toolkit, Where, /*IsGuessed=*/true);
  Scopes[Current].Variable = Variable.str();
  Scopes[Current].VariableGuess = Guess;
}

static std::string separators() {
  return std::string(" \t\n;,\"'") + UnknownByte;
}

/// The word of \p Text that holds \p Part.
static StringRef wordAround(StringRef Text, ByteRange Part) {
  const std::string Separators = separators();
  size_t Begin = Text.take_front(Part.Begin).find_last_of(Separators) + 1;
  // The toolkit's directory on Windows has blanks in its name.
  if (StringRef Vendor = "NVIDIA GPU Computing ";
      Text.take_front(Begin).ends_with_insensitive(Vendor))
    Begin -= Vendor.size();
  return Text.slice(Begin, Text.find_first_of(Separators, Part.End));
}

/// Whether a program that \p Rule lists has \p Word, a part of \p Text, as an
/// argument that is no name or place of its result.
static bool isArgumentOf(StringRef Rule, StringRef Word, StringRef Text) {
  SmallVector<StringRef> Before;
  llvm::SplitString(Text.take_front(Word.begin() - Text.begin()), Before,
                    separators());
  const StringRef *Program = llvm::find_if(Before, [&](StringRef Each) {
    return catalog::ruleLists(Rule, llvm::sys::path::filename(Each.ltrim("@")));
  });
  if (Program == Before.end())
    return false;
  // A file may have the program's name, but no subcommand follows that. Lmod's
  // ml needs none.
  bool IsRun =
      llvm::any_of(llvm::make_range(Program, std::as_const(Before).end()),
                   [](StringRef Each) {
                     return catalog::ruleLists("installs-with", Each);
                   }) ||
      (Program->ltrim('@') == "ml" &&
       (Program == Before.begin() || Program[-1] == "&&"));
  return IsRun && !isOneOf(Before.back(), {"-n", "--name", "-p", "--prefix",
                                           "-t", "--target"});
}

/// Whether \p Word of \p Text is an image, directory, module or package that
/// brings a toolkit. \p ListsPackages tells that no program has to show it.
static bool bringsToolkit(StringRef Word, StringRef Text, bool ListsPackages) {
  static constexpr size_t MostVariants = 16;
  // A pattern refers to its text.
  static llvm::BumpPtrAllocator Memory;
  static const auto Patterns = [] {
    std::vector<std::pair<StringRef, llvm::GlobPattern>> All;
    for (StringRef Each : catalog::ruleNames("pinning-pattern")) {
      bool IsWhole = catalog::ruleValue("pinning-pattern", Each) == "whole";
      StringRef Glob =
          llvm::StringSaver(Memory).save(Each + (IsWhole ? "" : "*"));
      All.emplace_back(
          Each, llvm::cantFail(llvm::GlobPattern::create(Glob, MostVariants)));
    }
    return All;
  }();
  std::string Plain = Word.lower();
  std::replace(Plain.begin(), Plain.end(), '\\', '/');
  auto Slashes = StringRef(Plain).count('/');
  return llvm::any_of(Patterns, [&](const auto &Each) {
    const auto &[Spelled, Pattern] = Each;
    if (!Pattern.match(Plain))
      return false;
    bool IsPath = Spelled.contains('/');
    // A directory of the project may be named like a package or a module.
    if (llvm::isAlpha(Spelled[0]))
      if (Slashes != Spelled.count('/') ||
          (IsPath && !isArgumentOf("loads-modules", Word, Text)))
        return false;
    return IsPath || ListsPackages ||
           isArgumentOf("installs-packages", Word, Text);
  });
}

static bool isInDirectory(StringRef Word) {
  return Word.contains("/cuda-") && !Word.contains("//") &&
         !Word.contains("/label/");
}

/// Whether \p Part of \p Text is written as people do: "CUDA 12", "CUDA :: 12".
static bool isInSentence(StringRef Text, ByteRange Part) {
  StringRef Spelled = Text.slice(Part.Begin, Part.End);
  // In "cuda 12.4" alone, a blank parts a conda package from its version.
  return Spelled.contains(' ') && (llvm::isUpper(Spelled[0]) ||
                                   Text.take_front(Part.Begin).ends_with(" "));
}

static bool hasDigit(const Value &Text) {
  return llvm::any_of(Text.Pieces, [](const Piece &Each) {
    return Each.isText() && llvm::any_of(Each.Spelling, llvm::isDigit);
  });
}

void PinFinder::findIn(const Value &Text, Kind Is) {
  for (const Piece &Each : Text.Pieces)
    if (Each.Nested)
      for (const Value &Inner : *Each.Nested)
        findIn(Inner, Is);
  if (!hasDigit(Text))
    return;
  std::string Whole = Text.text();
  for (const NamedRelease &Named : namedReleases(Whole)) {
    Value Spelled = Text.slice(Named.Range.Begin, Named.Range.End);
    Origin Where = Spelled.Pieces.back().From;
    if (!Where)
      continue;
    StringRef Word = wordAround(Whole, Named.Range);
    auto Brings = [&] { return bringsToolkit(Word, Whole, Is != Kind::Any); };
    if (Is == Kind::Prose) {
      if (Brings() && !(Spelled.marks() & FromToolkit))
        Pins.push_back({Where, Named.Toolkit, 0});
      continue;
    }
    // A version that came from a variable was recorded with that. Where it
    // chooses an image or a package, it is no longer a guess.
    if (Spelled.marks() & FromToolkit) {
      if ((Spelled.marks() & Guessed) && Brings()) {
        add(Named.Toolkit, {});
        if (std::pair Chosen(Where, Named.Toolkit);
            !llvm::is_contained(Confirmed, Chosen))
          Confirmed.push_back(Chosen);
      }
      continue;
    }
    // In --build-arg CUDA_VER=12.4, the variable is the project's own.
    std::string Name = StringRef(Spelled.text()).split('=').first.str();
    std::replace(Name.begin(), Name.end(), '-', '_');
    bool Assigns = Name.size() < Spelled.text().size();
    if (Brings() ||
        (Assigns && catalog::contentOf(Name) == catalog::Content::Version)) {
      add(Named.Toolkit, Where);
      if (isInDirectory(Word))
        Scopes[Current].Directories.push_back(Pins.back());
    } else if (Assigns && suggests(Name, Convention::ToolkitVersion)) {
      addGuessed(Named.Toolkit, Where, Name, Convention::ToolkitVersion);
    } else {
      // A sentence is nothing to raise.
      add(Named.Toolkit, isInSentence(Whole, Named.Range) ? Origin() : Where,
          /*IsGuessed=*/true);
      Scopes[Current].Name = Word.str();
    }
  }
}

Value PinFinder::settled(Value Held, Release To) const {
  if (Held.Pieces.size() != 1 || !(Held.Pieces[0].Marks & Guessed))
    return Held;
  Piece &Version = Held.Pieces[0];
  for (const auto &[Where, Toolkit] : Confirmed)
    if (Where == Version.From) {
      Version.Marks &= ~Guessed;
      if (Toolkit.Major < To.Major)
        Version.Marks = (Version.Marks & ~Doubtful) | Pinned;
    }
  return Held;
}

} // namespace cudamigrate::build
