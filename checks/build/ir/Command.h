#ifndef CUDA_MIGRATE_BUILD_IR_COMMAND_H
#define CUDA_MIGRATE_BUILD_IR_COMMAND_H

#include "checks/catalog/BuildNames.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Release.h"
#include "checks/core/SourceFile.h"
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

/// What evaluating build files yields: commands, whose words know where they
/// were spelled and what governs them.
namespace cudamigrate::build {

/// What is known about how a piece of text gets to where it is used.
enum Trait : std::uint16_t {
  /// Only for some setting of a switch. Still an error if it is wrong.
  Switched = 1 << 0,
  /// Under a condition on the toolkit version that holds under --to.
  VersionGuarded = 1 << 1,
  /// Under a condition that seems to depend on the toolkit or on the GPU and
  /// could not be evaluated. Never an error.
  Doubtful = 1 << 2,
  /// Meant for an older toolkit, which the build pins beside a newer one.
  Pinned = 1 << 3,
  /// In a variable that nothing reads.
  Unused = 1 << 4,
  CudaOnly = 1 << 5, ///< $<COMPILE_LANGUAGE:CUDA>
  HostOnly = 1 << 6, ///< $<COMPILE_LANGUAGE:CXX>
  /// Computed from the toolkit's version.
  FromToolkit = 1 << 7,
  /// Spelled where CMAKE_CUDA_COMPILER_VERSION has its value.
  AfterCudaEnabled = 1 << 8,
  /// A version that may be a string or a tuple, for all we know.
  Presumed = 1 << 9,
  /// Depends on a guess from a name, such as that it is the toolkit's version.
  Guessed = 1 << 10,
  /// The result of an operation that reached a limit. Its name is the reason.
  CutShort = 1 << 11,
  /// May be absent even where its command runs.
  Optional = 1 << 12,
  /// Only in a build for HIP or the like.
  OtherPlatform = 1 << 13,
  /// The same, going by the name of a switch.
  SeemsOtherPlatform = 1 << 14,
  /// An unknown value that the tool fills in. A user can still empty it.
  FilledByTool = 1 << 15,
};
using Traits = std::uint16_t;

struct Origin {
  const SourceFile *File = nullptr; ///< Null for computed text.
  ByteRange Range;

  explicit operator bool() const { return File != nullptr; }
  bool operator==(const Origin &) const = default;
};

/// One evaluated argument. Where a variable has several possible values, the
/// words of all of them follow each other, marked Switched.
struct Word {
  struct Part {
    ByteRange InText;
    Origin Spelled;
    bool IsKnown = true;

    bool operator==(const Part &) const = default;
  };

  /// Unless its move is noexcept, a growing vector copies its words.
  struct PartList : SmallVector<Part, 1> {
    using SmallVector::SmallVector;
    PartList() = default;
    PartList(const PartList &) = default;
    PartList(PartList &&) noexcept = default;
    PartList &operator=(const PartList &) = default;
    PartList &operator=(PartList &&) noexcept = default;
  };

  /// An unknown part reads "${NAME}", after the variable that it stands for.
  std::string Text;
  /// The property, keyword argument or variable that holds the word:
  /// "CUDA_STANDARD", "extra_compile_args.nvcc". Empty on a command line.
  std::string Key;
  Traits Marks = 0; ///< Includes those of the command.
  PartList Parts;
  /// What Key says about the word, whichever tool it is written for.
  catalog::Content Holds = catalog::Content::Other;

  bool operator==(const Word &) const = default;
  bool has(Traits Any) const { return (Marks & Any) != 0; }
  /// Whether a build with the toolkit of --to can use the word.
  bool isLive() const { return !has(Pinned | Unused); }
  bool isKnown() const;
  /// Where the first spelled byte of Text[Begin, End) is, with as many of the
  /// others as follow it on its line.
  Origin origin(size_t Begin = 0, size_t End = StringRef::npos) const;
  /// Whether the file holds exactly Text[Begin, End) at its origin, so that an
  /// edit there changes nothing else.
  bool isVerbatim(size_t Begin = 0, size_t End = StringRef::npos) const;
  Word slice(size_t Begin, size_t End = StringRef::npos) const;
  /// The non-empty runs between \p Separators.
  std::vector<Word> split(StringRef Separators) const;
};

enum class Form : std::uint8_t {
  /// A command line: a recipe, a script's command, add_custom_command. Name is
  /// the program without its directory, or after "./" if it is a file of the
  /// project; Words includes the program.
  Run,
  /// A CMake target, with a Key for each property: SOURCES, COMPILE_OPTIONS,
  /// COMPILE_DEFINITIONS, COMPILE_FEATURES, INCLUDE_DIRECTORIES,
  /// LINK_LIBRARIES, CUDA_ARCHITECTURES, CUDA_STANDARD and any other that is
  /// set, and CMAKE_CUDA_FLAGS, CMAKE_CXX_FLAGS and CUDA_NVCC_FLAGS of its
  /// directory. What it inherits from the targets it links is not included.
  Target,
  /// A call of a function that the project does not define: CUDAExtension,
  /// ctypes.CDLL, Meson's executable, Bazel's cuda_library, find_package.
  Call,
  /// A variable that tools read by themselves, such as TORCH_CUDA_ARCH_LIST, or
  /// that no build file reads. Name and each Key are the variable's name. YAML,
  /// TOML, presets and MSBuild yield their entries so.
  Setting,
  /// A line of a requirements file, or a dependency in pyproject.toml.
  Requirement,
};

enum class Tool : std::uint8_t { Unknown, Nvcc, HostCompiler };

enum class Product : std::uint8_t {
  Unknown,
  Object,
  Executable,
  StaticLibrary,
  SharedLibrary,
  Interface,
};

struct Command {
  Form Shape = Form::Run;
  /// For Form::Run: what the program is known to be. Never a guess.
  Tool Program = Tool::Unknown;
  /// What only its name suggests, for the reason ProgramGuess.
  Tool GuessedProgram = Tool::Unknown;
  Product Makes = Product::Unknown;
  std::string Name;
  Origin Where;
  Traits Marks = 0;
  /// A call that may well sort its arguments out before a compiler sees them.
  bool IsOpaque = false;
  /// Whether its build has runs that were not followed to their end.
  bool HasUnseenVariants = false;
  /// Whether names suggest that it is for an old toolkit beside a newer one.
  bool SeemsSuperseded = false;
  /// Its first word may be the value of the flag that ended the one before.
  bool ContinuesPrevious = false;
  /// The file whose evaluation led here, such as the top CMakeLists.txt.
  const SourceFile *Root = nullptr;
  /// What relative paths are relative to.
  std::string Directory;
  std::vector<Word> Words;
  /// The project's sources that Words name, also by pattern: real paths.
  std::vector<std::string> Sources;
  /// Those of them that are given the language CUDA, whatever their names, each
  /// with whether it always is.
  std::vector<std::pair<std::string, bool>> CompiledAsCuda;
  /// What only names say about it, each as describeGuess() words it.
  std::vector<std::string> Guesses;
  /// The one of them on which GuessedProgram rests; else empty.
  std::string ProgramGuess;

  /// The known program, or else the guessed one. Enough to report a fault or to
  /// take more care, but not to drop a finding or to trust a fix.
  Tool presumedProgram() const {
    return Program == Tool::Unknown ? GuessedProgram : Program;
  }
  /// Whether a guess says that a build with the toolkit of --to has no use for
  /// a word of it with the traits \p OfWord. Other guesses only cast doubt.
  bool seemsForOtherToolkit(Traits OfWord) const {
    constexpr Traits RuledOut = Guessed | Doubtful | VersionGuarded;
    return SeemsSuperseded || (OfWord & RuledOut) == RuledOut;
  }
  /// As suggests(), and notes a match among Guesses.
  bool guess(StringRef About, Convention Guess);
  /// The words whose Key is \p Key.
  std::vector<const Word *> words(StringRef Key) const;
  /// As Word::origin(), but also covers a variable whose value is not known.
  Origin placeOf(const Word &Each) const;
};

/// A header that the build writes from a template.
struct GeneratedHeader {
  std::string Path;      ///< As the build spells it.
  std::string Top;       ///< The directory of that build.
  std::string Directory; ///< Of the build file that writes it.
  /// Without the lines that are not known.
  std::shared_ptr<const SourceFile> File;
  /// The macros of those lines, with the traits of what decides them.
  std::vector<std::pair<std::string, Traits>> Undecided;
};

/// A place that names one toolkit release: nvidia/cuda:12.4.1-devel,
/// /usr/local/cuda-12.4, whl/cu124, CUDA_VERSION=12.4.
struct Pin {
  Origin Where;
  Release Toolkit;
  Traits Marks = 0; ///< Pinned if a newer one is pinned beside it; Guessed.
};

} // namespace cudamigrate::build

#endif
