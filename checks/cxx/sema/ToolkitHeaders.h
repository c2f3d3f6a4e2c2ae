#ifndef CUDA_MIGRATE_CXX_SEMA_TOOLKITHEADERS_H
#define CUDA_MIGRATE_CXX_SEMA_TOOLKITHEADERS_H

#include "checks/catalog/HeaderContents.h"
#include "checks/cxx/pp/TranslationUnit.h"

/// Which headers of the toolkit a unit reads, itself or through others.
namespace cudamigrate::cxx {

/// What nvcc puts before each CUDA source.
inline constexpr StringLiteral IncludedByNvcc = "cuda_runtime.h";

/// Whether a macro can stop other headers from bringing in \p Header.
bool mayBeKeptOut(StringRef Header);

/// How a header of the toolkit gets into a unit.
struct Arrival {
  StringRef Through; ///< The header that is included.
  /// Where it is included. All passes, before all macros, if nvcc does it.
  Reach Where;
};

/// The first way in which \p Header arrives, if the includes of \p Unit were
/// those of the release \p Under. With \p Beside, only a way that one build can
/// take together with that place.
std::optional<Arrival> arrivalOf(const TranslationUnit &Unit, StringRef Header,
                                 Release Under, const Reach *Beside = nullptr);
/// The same for the first of \p Headers that does.
std::optional<Arrival> arrivalOfAny(const TranslationUnit &Unit,
                                    ArrayRef<StringRef> Headers, Release Under);

/// Whether \p Unit or its build defines \p Macro.
bool setsMacro(const TranslationUnit &Unit, StringRef Macro);

} // namespace cudamigrate::cxx

#endif
