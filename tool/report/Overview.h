#ifndef CUDA_MIGRATE_REPORT_OVERVIEW_H
#define CUDA_MIGRATE_REPORT_OVERVIEW_H

#include "tool/report/Report.h"

/// The figures that every format's summary is made from.
namespace cudamigrate::report {

/// Findings by severity, and by what it takes to mend them.
struct Tally {
  unsigned Errors = 0;
  unsigned Warnings = 0;
  unsigned Notes = 0;
  unsigned SafeFixes = 0;
  unsigned UnsafeFixes = 0;
  unsigned ByHand = 0;

  void add(const Finding &Item);
  unsigned total() const { return Errors + Warnings + Notes; }
  /// "2 errors, 1 warning", or "no findings".
  std::string severities() const;
};

Tally tally(ArrayRef<Finding> Found);
Tally tallyErrors(ArrayRef<Finding> Found);

/// Errors, then warnings, then notes, each in their given order.
std::vector<const Finding *> worstFirst(ArrayRef<Finding> Found);

/// Findings that have something in common.
struct Group {
  std::string Name;
  const Finding *First = nullptr;
  Tally Counts;
};

// Each has the group with the most errors first, then that with most findings.
std::vector<Group> groupByLibrary(const Run &Scan);
std::vector<Group> groupByDirectory(const Run &Scan);
/// A cause is one check's complaint about what causeOf() names.
std::vector<Group> groupByCause(const Run &Scan);

StringRef libraryOf(const Finding &Item);
/// Its symbol, unless that is one of many lists with the same fault.
StringRef causeOf(const Finding &Item);

/// The compute capabilities that the project names and loses, in order, also
/// where the finding is hidden.
std::vector<unsigned> lostArchitectures(const Run &Scan);

} // namespace cudamigrate::report

#endif
