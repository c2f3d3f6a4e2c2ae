#ifndef CUDA_MIGRATE_CONVENTIONS_CONVENTIONS_H
#define CUDA_MIGRATE_CONVENTIONS_CONVENTIONS_H

#include "checks/core/LLVM.h"
#include "checks/core/NameWords.h"
#include <cstdint>
#include <string>

/// Every guess from a name. A guess may lower an error to a warning; it never
/// silences a finding and never makes a fix safe.
///
/// Some rows only recognise what a value is, as ArchitectureList and
/// NvccProgram do. The evidence is then the value itself, such as a dropped
/// architecture, so the finding is an error, and --trace tells the guess.
namespace cudamigrate {

enum class Convention : std::uint8_t {
#define CONVENTION(Name, Words, Unless, Reason) Name,
#include "checks/conventions/Conventions.def"
};

/// Whether the words of \p Name follow the convention.
bool suggests(StringRef Name, Convention Guess);

/// Whether \p Name is one entry of a row with one group, and nothing more.
bool isWholly(StringRef Name, Convention Guess);

/// The words of a row with one group, for a caller that must look each up.
SmallVector<StringRef, 4> wordsOf(Convention Guess);

/// For a message or a trace: "going by its name, 'NAME' holds ...".
std::string describeGuess(StringRef Name, Convention Guess);

/// The same where the name is no longer at hand, and only --trace has it.
std::string describeGuess(Convention Guess);

/// That text if \p Name suggests() it; otherwise empty. A caller that decides a
/// finding asks this, and hands the answer to restOnGuess() or to the trace.
std::string guessFrom(StringRef Name, Convention Guess);

} // namespace cudamigrate

#endif
