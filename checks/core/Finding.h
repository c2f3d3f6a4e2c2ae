#ifndef CUDA_MIGRATE_CORE_FINDING_H
#define CUDA_MIGRATE_CORE_FINDING_H

#include "checks/core/SourceFile.h"
#include <optional>
#include <string>
#include <vector>

namespace cudamigrate {

enum class Severity : std::uint8_t { Error, Warning, Note };
enum class Safety : std::uint8_t { Safe, Unsafe };

StringRef spelling(Severity Level);
StringRef spelling(Safety Level);

/// Replaces a range of a file. An insertion at offset 0 of a path that does
/// not exist creates that file.
struct Edit {
  std::string Path; ///< As SourceFile::path().
  ByteRange Range;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};

/// An edit whose "\n" become the line ending of \p File.
Edit replaceText(const SourceFile &File, ByteRange Range, const Twine &Text);
Edit insertText(const SourceFile &File, unsigned Offset, const Twine &Text);

/// Edits that are applied all together or not at all. Equal edits of different
/// fixes, such as one new #include, are applied once.
struct Fix {
  Safety Level = Safety::Safe;
  std::string Title; ///< Imperative: "use 'cudaDeviceSynchronize'".
  std::vector<Edit> Edits;
};

struct Finding {
  StringRef Check; ///< Set by the driver, from the list of checks.
  Severity Level = Severity::Error;
  const SourceFile *File = nullptr; ///< Owned by the Workspace.
  ByteRange Range;
  /// What is at fault: an API, a header, a flag or a list of architectures.
  std::string Symbol;
  /// What an audit groups by: "runtime", "CUB", "architectures", "toolchain".
  std::string Library;
  /// What changed, in which release, and what to use instead.
  std::string Message;
  std::optional<Fix> Repair;
  /// Without a Repair: why there is none, and what to do by hand.
  std::string ByHand;
  /// Compute capabilities, such as 61, that the project can no longer target.
  std::vector<unsigned> LostArchitectures;
  /// The toolkit that --from names explicitly would reject the line as well.
  bool FailsUnderFrom = false;
  /// Under --verify: the new toolkit's compiler rejects the line.
  bool IsConfirmed = false;
  /// What is missing from its evidence, if anything; Message says it too.
  std::string Doubt;
  /// Shared by the warnings of a file that one decision would settle.
  std::string Cause;
  /// The guesses from names on which it rests. --trace tells them, they keep
  /// its fix from being safe, and the verdict counts even a note that has one.
  std::vector<std::string> Guesses;
};

/// Adds \p Guess, a text of describeGuess(), unless it is empty.
void restOnGuess(Finding &Found, StringRef Guess);

/// Makes \p Found a warning at most, whose message says what is missing.
void lowerByDoubt(Finding &Found, const Twine &Doubt);

/// A file that was not analysed, or only in part.
struct SkippedFile {
  std::string Path;
  std::string Reason;

  auto operator<=>(const SkippedFile &) const = default;
};

} // namespace cudamigrate

#endif
