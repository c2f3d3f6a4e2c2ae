#include "checks/build/eval/Prefilter.h"
#include "checks/build/ir/ArchitectureNames.h"
#include "checks/build/ir/ReleaseNames.h"
#include "checks/catalog/BuildNames.h"
#include "checks/catalog/Installation.h"
#include "checks/catalog/Libraries.h"
#include "checks/catalog/Packages.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Stack.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Sorting.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include <vector>

namespace cudamigrate::build {

namespace {
/// Searches for up to MostTexts texts of three bytes or more, in one pass and
/// in any letter case.
class AnyOf {
public:
  static constexpr size_t MostTexts = 64, Lead = 3;

  explicit AnyOf(std::vector<StringRef> Texts) : Parts(std::move(Texts)) {
    for (auto [Index, Part] : llvm::enumerate(Parts))
      for (size_t At = 0; At < Lead; ++At)
        for (unsigned char Byte :
             {llvm::toLower(Part[At]), llvm::toUpper(Part[At])})
          Having[At][Byte] |= std::uint64_t{1} << Index;
  }

  /// Whether one occurs at an offset that \p Counts.
  bool occursIn(StringRef Text, function_ref<bool(size_t)> Counts = {}) const {
    const unsigned char *Bytes = Text.bytes_begin();
    for (size_t At = 0; At + Lead <= Text.size(); ++At)
      for (std::uint64_t Begun = Having[0][Bytes[At]] &
                                 Having[1][Bytes[At + 1]] &
                                 Having[2][Bytes[At + 2]];
           Begun; Begun &= Begun - 1)
        if (Text.drop_front(At).starts_with_insensitive(
                Parts[llvm::countr_zero(Begun)]) &&
            (!Counts || Counts(At)))
          return true;
    return false;
  }

private:
  std::vector<StringRef> Parts;
  /// By position and byte: a bit for each part that has that byte there.
  std::uint64_t Having[Lead][256] = {};
};
} // namespace

static AnyOf triggerTexts() {
  std::vector<StringRef> Texts{
      // Flags.
      ",code=", "-std=", "_std=", "/std:", "-ccbin", "-bindir", "nvcc",
      // Settings.
      "sms=", "codegeneration", "cudahostcxx", "include_dirs", "kokkos_arch",
      "cugencodes", "select_nvcc_arch",
      // Libraries and packages.
      ".so.", ".dll", "nvidia-", "nvidia_c", "nvidia_n", "cupy-", "cupy_cuda"};
  llvm::append_range(Texts, catalog::ruleNames("architecture-flag"));
  llvm::append_range(Texts, catalog::ruleNames("architecture-suboption"));
  for (const catalog::RemovedLibrary &Each : catalog::removedLibraries())
    Texts.push_back(Each.Name);
  catalog::forEachEndedEntity([&](const catalog::Entity &Each) {
    if (Each.Kind == catalog::EntityKind::Library &&
        !Each.Name.starts_with(Texts.back()))
      Texts.push_back(Each.Name);
  });
  return AnyOf(std::move(Texts));
}

bool namesList(StringRef Name) {
  return suggests(Name, Convention::ArchitectureList) ||
         suggests(Name, Convention::CapabilityList);
}

/// Whether a program only reads, calls or imports the name between \p Before
/// and \p After.
static bool isOnlyUsed(StringRef Before, StringRef After) {
  After = After.ltrim(' ');
  return !Before.ends_with("def ") && !Before.ends_with("\"") &&
         !Before.ends_with("'") && !After.empty() &&
         (StringRef("(),[<>!\r\n").contains(After[0]) ||
          After.starts_with("==") || After.starts_with("in "));
}

/// Whether the name around \p At is that of a list, or with what follows a pin.
static bool isTriggerName(StringRef Text, size_t At, bool IsProgram) {
  auto IsInName = [](char Byte) {
    return llvm::isAlnum(Byte) || Byte == '_' || Byte == '-';
  };
  while (At > 0 && IsInName(Text[At - 1]))
    --At;
  StringRef Name = Text.drop_front(At).take_while(IsInName);
  StringRef Spelled = Text.drop_front(At).take_until(llvm::isSpace);
  return (namesList(Name) &&
          !(IsProgram && isOnlyUsed(Text.take_front(At),
                                    Text.drop_front(At + Name.size())))) ||
         suggests(Name, Convention::ToolkitVersion) ||
         !namedReleases(Spelled).empty();
}

static AnyOf installationTexts() {
  std::vector<StringRef> Texts{"dll_directory", "dlldirectory", "version.cuda",
                               "/thrust",       "/cub/",        "include/cub",
                               "clang++"};
  for (const catalog::RemovedProgram &Each : catalog::removedPrograms())
    Texts.push_back(Each.Name);
  // A host compiler that gets the toolkit's headers may lack those of CCCL.
  llvm::append_range(Texts, catalog::ruleNames("toolkit-directory"));
  for (const catalog::BuildName &Each : catalog::buildNames())
    if (Each.Holds == catalog::Content::ToolkitRoot)
      Texts.push_back(Each.Name);
  return AnyOf(std::move(Texts));
}

bool namesInstallation(StringRef Text) {
  static const AnyOf Texts = installationTexts();
  static const AnyOf Package({catalog::WheelPackage});
  return Text == catalog::WheelPackage || Texts.occursIn(Text) ||
         Package.occursIn(Text, [&](size_t At) {
           StringRef Rest = Text.drop_front(At + catalog::WheelPackage.size())
                                .ltrim("/.\\\"', ");
           Rest.consume_front("import ");
           return catalog::hasLostWheelDirectory(Rest.take_while([](char Byte) {
             return llvm::isLower(Byte) || Byte == '_';
           }),
                                                 catalog::releases().back());
         });
}

/// Whether the trigger at \p At only seems one, as in "hard-coded", "mean_std="
/// and "tile.so.get".
static bool isPartOfOtherWord(StringRef Text, size_t At) {
  StringRef Before = Text.take_front(At), Rest = Text.drop_front(At);
  if (Rest.consume_front_insensitive(".so."))
    return !Rest.empty() && llvm::isAlpha(Rest[0]);
  if (Rest.starts_with("_std="))
    return !Before.ends_with("cuda") && !Before.ends_with("cpp");
  // A letter may be the end of "\n" or "%s".
  return Rest.starts_with("-code") && At > 1 && llvm::isAlpha(Text[At - 1]) &&
         llvm::isAlpha(Text[At - 2]);
}

bool hasTrigger(StringRef Text, bool IsProgram) {
  static const AnyOf Texts = triggerTexts();
  static const AnyOf InNames({"cuda", "cu1", "ctk", "compute_cap"});
  return Texts.occursIn(Text, [&](size_t At) {
    return !isPartOfOtherWord(Text, At);
  }) || InNames.occursIn(Text, [&](size_t At) {
    return isTriggerName(Text, At, IsProgram);
  });
}

/// The first words of the packages' names, which may be parted by '-' or '_'.
static std::vector<AnyOf> packageTexts() {
  std::vector<StringRef> Words;
  for (const catalog::Package &Each : catalog::packages())
    Words.push_back(Each.Stem.take_front(
        std::max(AnyOf::Lead, Each.Stem.take_while(llvm::isAlnum).size())));
  sortAndDropRepeats(Words);
  std::vector<AnyOf> Searches;
  for (ArrayRef<StringRef> Rest = Words; !Rest.empty();) {
    ArrayRef<StringRef> Some = Rest.take_front(AnyOf::MostTexts);
    Searches.emplace_back(Some.vec());
    Rest = Rest.drop_front(Some.size());
  }
  return Searches;
}

/// Whether the name that starts \p Text has a CUDA major or is given a version.
static bool startsWithPin(StringRef Text) {
  StringRef Name = Text.take_while([](char Byte) {
    return llvm::isAlnum(Byte) || StringRef("_-/[]").contains(Byte);
  });
  StringRef Rest = Text.drop_front(Name.size()).ltrim(' ');
  StringRef Version = Rest.ltrim("=<>~!: ");
  return namedMajor(Name) || (!Rest.empty() && llvm::isDigit(Rest[0])) ||
         (Version.size() < Rest.size() &&
          (Version.empty() || llvm::isDigit(Version[0]) ||
           StringRef("{$%\"'").contains(Version[0])));
}

/// The name of a wheel's file has its version.
static bool startsWithWheel(StringRef Text) {
  return Text
      .take_while([](char Byte) {
        return llvm::isAlnum(Byte) || StringRef("-_.+%").contains(Byte);
      })
      .ends_with(".whl");
}

/// Whether the name that starts \p Text is a program's own, as in `torch_map =
/// {` and `class TorchModel:`. There a package is named in a string.
static bool startsWithIdentifier(StringRef Text) {
  StringRef Rest = Text.drop_while(
      [](char Byte) { return llvm::isAlnum(Byte) || Byte == '_'; });
  return Rest.starts_with(" = ") ||
         (Rest.starts_with(":") && Rest.substr(1, 1).ltrim(" \r\n").empty());
}

bool namesDependency(StringRef Text, bool IsProgram) {
  static const std::vector<AnyOf> Searches = packageTexts();
  return llvm::any_of(Searches, [&](const AnyOf &Each) {
    return Each.occursIn(Text, [&](size_t At) {
      StringRef Rest = Text.drop_front(At);
      return (startsWithPin(Rest) &&
              !(IsProgram && startsWithIdentifier(Rest))) ||
             startsWithWheel(Rest);
    });
  });
}

bool mayImportMovedModule(StringRef Text) {
  return llvm::any_of(catalog::movedModules(), [&](const auto &Each) {
    StringRef Package = Each.Name.rsplit('.').first;
    return containsText(Text, Each.Name) ||
           containsText(Text, ("from " + Package + " ").str());
  });
}

bool mayStartBuild(StringRef Text) {
  static const AnyOf Starts({"cmake", "meson", "make ", "make\"", "make'"});
  return Text == "make" || Starts.occursIn(Text);
}

/// Whether it may pass an architecture to a build that another file describes.
static bool mayHandOver(StringRef Text, bool OnlyBuilds) {
  static const AnyOf InScripts(
      {"make", "meson", "build", "install", ".sh", ".py", " ./", "cachevar"});
  static const AnyOf InPrograms(
      {"cmake", "meson", "\"make", "'make", ".sh\"", ".sh'"});
  return (OnlyBuilds ? InScripts : InPrograms).occursIn(Text) &&
         namesRetiredArchitecture(Text);
}

static bool isTriggerText(StringRef Text) {
  return hasTrigger(Text) || mayStartBuild(Text) || namesInstallation(Text) ||
         namesDependency(Text);
}

bool holdsTrigger(const Value &Held) {
  return llvm::any_of(Held.Pieces, [](const Piece &Each) {
    return isTriggerText(Each.Spelling) ||
           (Each.Nested && llvm::any_of(*Each.Nested, holdsTrigger));
  });
}

bool mayLeadToFinding(StringRef Text) {
  static const AnyOf Targets({"sm_", "compute_", "lto_"});
  return isTriggerText(Text) ||
         (Targets.occursIn(Text) && namesRetiredArchitecture(Text)) ||
         Text.ends_with(".cu") || Text.ends_with(".sh") ||
         Text.starts_with("-D") || Text.starts_with("-I");
}

bool mayHaveFinding(StringRef Text, bool OnlyBuilds) {
  static const AnyOf Hints({"cuda", "nvidia", ".cu", "sm_", "compute_"});
  return (OnlyBuilds && Hints.occursIn(Text)) ||
         hasTrigger(Text, !OnlyBuilds) || namesInstallation(Text) ||
         namesDependency(Text, !OnlyBuilds) || mayImportMovedModule(Text) ||
         mayHandOver(Text, OnlyBuilds);
}

} // namespace cudamigrate::build
