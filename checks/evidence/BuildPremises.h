#ifndef CUDA_MIGRATE_EVIDENCE_BUILDPREMISES_H
#define CUDA_MIGRATE_EVIDENCE_BUILDPREMISES_H

#include "checks/build/model/BuildMacros.h"
#include "checks/cxx/OtherVendors.h"
#include "checks/cxx/pp/MacroTable.h"
#include "checks/cxx/pp/Premises.h"
#include <map>

namespace cudamigrate::evidence {

/// How much is taken for granted.
enum class Trust : std::uint8_t {
  Facts,   ///< What the build and the other sources establish.
  Guesses, ///< Also that switches mean what their names say.
  Closed,  ///< Facts, and that nobody sets a macro that the build does not.
};

/// The macros and headers that a CUDA build with --to gives to a unit.
class BuildPremises final : public cxx::Premises {
public:
  BuildPremises(const build::BuildMacros &Build, cxx::OtherVendors &Vendors,
                Trust Level)
      : Build(Build), Vendors(Vendors), Level(Level) {}

  cxx::PredefinedMacro macro(StringRef Name, const SourceFile &Main) override;
  const SourceFile *generatedHeader(StringRef Name,
                                    const SourceFile &Includer) override {
    return Build.generatedHeader(Name, Includer.path());
  }

  /// Why a macro of the conditions \p Assumed was decided, the innermost first.
  /// Failing that, why any macro was.
  std::string reasonAgainst(const cxx::Assumption *Assumed) const;

private:
  const build::BuildMacros &Build;
  cxx::OtherVendors &Vendors;
  Trust Level;
  std::map<std::string, std::string> Reasons;
};

} // namespace cudamigrate::evidence

#endif
