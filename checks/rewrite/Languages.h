#ifndef CUDA_MIGRATE_REWRITE_LANGUAGES_H
#define CUDA_MIGRATE_REWRITE_LANGUAGES_H

#include "checks/rewrite/Patch.h"

/// As which language and standard a file is compiled.
namespace cudamigrate::rewrite {

/// Whether \p File is a source of C, or one includes it.
bool isCompiledAsC(cxx::SourceIndex &Index, const SourceFile &File);
/// Whether \p Site is in a function of C that is inline but not static, and so
/// may not name a static one.
bool isInExternalInline(const SourceUnit &Unit, TokenIndex Site);

/// Whether every build of \p File compiles \p Keyword, which shows that it is
/// of a standard that has it.
bool alwaysUsesKeyword(cxx::SourceIndex &Index, const SourceFile &File,
                       StringRef Keyword);

} // namespace cudamigrate::rewrite

#endif
