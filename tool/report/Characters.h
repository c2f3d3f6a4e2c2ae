#ifndef CUDA_MIGRATE_REPORT_CHARACTERS_H
#define CUDA_MIGRATE_REPORT_CHARACTERS_H

#include "checks/core/LLVM.h"
#include <string>

/// Makes the bytes of users' paths and sources into characters to show.
namespace cudamigrate::report {

/// Removes the first character of \p Text, or one byte if it is not UTF-8.
StringRef takeCharacter(StringRef &Text);

/// \p Text with U+FFFD for what is not UTF-8, as JSON requires.
std::string validUtf8(StringRef Text);

/// printable(), with tabs expanded, for source code.
std::string printableCode(StringRef Text);

/// The terminal columns that the result of printable() takes.
unsigned displayWidth(StringRef Printable);

/// The first \p Count characters of \p Text.
StringRef firstCharacters(StringRef Text, size_t Count);

} // namespace cudamigrate::report

#endif
