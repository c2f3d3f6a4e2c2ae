#ifndef CUDA_MIGRATE_API_APIFINDING_H
#define CUDA_MIGRATE_API_APIFINDING_H

#include "checks/api/HeaderUses.h"
#include "checks/core/Check.h"
#include "checks/cxx/SourceUnit.h"

/// What the API checks share: how a use becomes a finding.
namespace cudamigrate::api {

enum class WithAdvice : bool { No, Yes };

/// A finding at \p Used. The message is \p Fault, then the catalog's advice.
/// Where the use is in doubt, it says why and is at most a warning.
Finding findingAt(const cxx::SourceUnit &Unit, const cxx::Use &Used,
                  Severity Level, const Twine &Fault,
                  WithAdvice Advise = WithAdvice::Yes);

/// Whether \p Used is certain enough for what would be a mere warning.
bool isWorthWarning(const cxx::SourceUnit &Unit, const cxx::Use &Used);

/// Whether \p Life had ended by \p Under, as opposed to not having begun.
bool wasRemoved(const catalog::History &Life, Release Under);
/// As Finding::FailsUnderFrom, for a name with \p Life at \p At.
bool failsUnderFrom(const cxx::SourceUnit &Unit, const catalog::History &Life,
                    cxx::TokenIndex At);
/// "CUDA 13.0", for the release that gave \p Life its status under \p Under.
std::string changedIn(const catalog::History &Life, Release Under);
/// "; use 'x' instead", or empty.
std::string adviceFor(StringRef Name);

Finding findingAt(const cxx::SourceUnit &Unit, const HeaderUse &Used,
                  Severity Level, const Twine &Fault,
                  WithAdvice Advise = WithAdvice::Yes);

} // namespace cudamigrate::api

#endif
