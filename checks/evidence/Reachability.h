#ifndef CUDA_MIGRATE_EVIDENCE_REACHABILITY_H
#define CUDA_MIGRATE_EVIDENCE_REACHABILITY_H

#include "checks/build/model/Footprint.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/evidence/BuildPremises.h"

namespace cudamigrate::evidence {

/// Whether a CUDA build reaches the findings of one file. Each query says what
/// speaks against a finding, or nothing if a unit reaches it to which that
/// query has no objection.
class Reachability {
public:
  Reachability(cxx::SourceIndex &Index, const SourceFile &File,
               const build::Footprint &Build, const build::BuildMacros &Macros,
               cxx::OtherVendors &Vendors);

  std::string proofAgainst(const Finding &Found);
  std::string platformGuessAgainst(const Finding &Found);
  std::string versionDoubtAbout(const Finding &Found);
  /// That the build compiles the file only for some settings, or never.
  std::string switchOnFile(const Finding &Found);

  bool isBehindMacro(const Finding &Found);
  /// Whether it is dead unless a macro is set that no build file defines.
  bool needsMacroByHand(const Finding &Found) {
    return !Closed.Units.find(Found.Range.Begin);
  }
  /// Whether only its name marks a macro around it as a test of the toolkit.
  bool isBehindGuessedVersion(const Finding &Found);

private:
  /// The units of the file, read with some degree of trust.
  struct Reading {
    Reading(const Reachability &Owner, Trust Level)
        : Granted(Owner.Macros, Owner.Vendors, Level),
          Units(Owner.Index, Owner.File, Owner.Index.options().To,
                cxx::VendorSwitches::Unknown, &Granted) {}

    BuildPremises Granted;
    cxx::Contexts Units;
  };
  using Objection = function_ref<std::string(const cxx::TranslationUnit &,
                                             const cxx::Reach &)>;

  std::string against(const Finding &Found, Reading &Trusting,
                      cxx::Contexts &Before, Objection Objects);
  /// What the build does with the main file of \p Unit, if it is \p Worst or
  /// worse.
  std::string complaint(const cxx::TranslationUnit &Unit,
                        build::Standing Worst);

  cxx::SourceIndex &Index;
  const SourceFile &File;
  const build::Footprint &Build;
  const build::BuildMacros &Macros;
  cxx::OtherVendors &Vendors;
  cxx::Contexts Open;
  Reading Facts{*this, Trust::Facts}, Guesses{*this, Trust::Guesses},
      Closed{*this, Trust::Closed};
};

} // namespace cudamigrate::evidence

#endif
