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
#include "checks/core/Language.h"
#include "checks/core/Sorting.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <vector>

namespace cudamigrate::build {

static AnyText triggerTexts() {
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
  return AnyText(std::move(Texts));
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

static AnyText installationTexts() {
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
  return AnyText(std::move(Texts));
}

bool namesInstallation(StringRef Text) {
  static const AnyText Texts = installationTexts();
  static const AnyText Package({catalog::WheelPackage});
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
  static const AnyText Texts = triggerTexts();
  static const AnyText InNames({"cuda", "cu1", "ctk", "compute_cap"});
  return Texts.occursIn(Text, [&](size_t At) {
    return !isPartOfOtherWord(Text, At);
  }) || InNames.occursIn(Text, [&](size_t At) {
    return isTriggerName(Text, At, IsProgram);
  });
}

/// The first words of the packages' names, which may be parted by '-' or '_'.
static AnyText packageTexts() {
  std::vector<StringRef> Words;
  for (const catalog::Package &Each : catalog::packages())
    Words.push_back(Each.Stem.take_front(
        std::max(AnyText::Lead, Each.Stem.take_while(llvm::isAlnum).size())));
  sortAndDropRepeats(Words);
  return AnyText(std::move(Words));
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
  static const AnyText Packages = packageTexts();
  return Packages.occursIn(Text, [&](size_t At) {
    StringRef Rest = Text.drop_front(At);
    return (startsWithPin(Rest) &&
            !(IsProgram && startsWithIdentifier(Rest))) ||
           startsWithWheel(Rest);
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
  static const AnyText Starts({"cmake", "meson", "make ", "make\"", "make'"});
  return Text == "make" || Starts.occursIn(Text);
}

/// Whether it may pass an architecture to a build that another file describes.
static bool mayHandOver(StringRef Text, bool OnlyBuilds) {
  static const AnyText InPrograms({"cmake", "meson", "\"make", "'make", ".sh\"",
                                   ".sh'", "subprocess", "os.system",
                                   "os.popen"});
  return (OnlyBuilds || InPrograms.occursIn(Text)) &&
         namesRetiredArchitecture(Text);
}

static bool isTriggerText(StringRef Text) {
  return Text.size() >= AnyText::Lead &&
         (hasTrigger(Text) || mayStartBuild(Text) || namesInstallation(Text) ||
          namesDependency(Text));
}

bool holdsTrigger(const Value &Held) {
  return llvm::any_of(Held.Pieces, [](const Piece &Each) {
    return isTriggerText(Each.Spelling) ||
           (Each.Nested && llvm::any_of(*Each.Nested, holdsTrigger));
  });
}

bool mayLeadToFinding(StringRef Text) {
  static const AnyText Targets({"sm_", "compute_", "lto_"});
  Language Lang = Text.contains('.') ? languageOf(Text) : Language::Other;
  return isTriggerText(Text) ||
         (Targets.occursIn(Text) && namesRetiredArchitecture(Text)) ||
         llvm::is_contained({Language::Cuda, Language::Shell, Language::Python},
                            Lang) ||
         Text.starts_with("-D") || Text.starts_with("-I");
}

bool mayHaveFinding(StringRef Text, bool OnlyBuilds) {
  static const AnyText Hints({"cuda", "nvidia", ".cu", "sm_", "compute_"});
  return (OnlyBuilds && Hints.occursIn(Text)) ||
         hasTrigger(Text, !OnlyBuilds) || namesInstallation(Text) ||
         namesDependency(Text, !OnlyBuilds) || mayImportMovedModule(Text) ||
         mayHandOver(Text, OnlyBuilds);
}

} // namespace cudamigrate::build
