#ifndef CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEGUARDEDITOR_H
#define CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEGUARDEDITOR_H

#include "checks/build/dialects/Editor.h"
#include "checks/build/dialects/cmake/CMakeLadders.h"
#include "checks/build/dialects/cmake/CMakeProbe.h"

namespace cudamigrate::build {

/// Guards with if(). A list that is set before the toolkit is known is
/// corrected afterwards. If something reads it before that, the guard asks the
/// nvcc that CMake is likely to choose, which is unsafe.
class CMakeGuardEditor : public Editor {
public:
  using Editor::Editor;

  bool canGuard() const override { return true; }
  Proposal guard(const GuardRequest &Request) const override;
  Proposal raiseFloor(const GuardRequest &Request,
                      unsigned Oldest) const override;
  std::optional<Edit> limitToMajor(ByteRange Condition) const override;

private:
  const Program &code() const;
  const CMakeBranches &branches() const;
  std::optional<bool> enters(unsigned Block, Release Under) const override;
  CMakeProbe probeFor(const Statement &Subject,
                      const GuardRequest &Request) const;
  CMakeLadders laddersOf(const CMakeProbe &Probe,
                         const GuardRequest &Request) const;
  bool isOnlyTested(StringRef Name, const GuardRequest &Request) const;
  ArrayRef<Layout::Item> lowerBound(const Statement &Test,
                                    Convention Part) const;
  Proposal guardBy(const CMakeProbe &Probe,
                   ArrayRef<const Statement *> Subjects,
                   const GuardRequest &Request) const;
  std::vector<Edit> reuseArm(ArrayRef<const Statement *> Subjects,
                             const GuardRequest &Request,
                             const CMakeLadders &Ladders) const;
  std::optional<Edit> addRung(ArrayRef<const Statement *> Subjects,
                              const Variant &Newer,
                              const CMakeLadders &Ladders) const;
  std::vector<Change> cut(const Layout::List &From, ArrayRef<Run> Removed,
                          ArrayRef<Change> Others) const override;
  std::vector<Edit> branch(ArrayRef<const Statement *> Subjects,
                           const GuardRequest &Request,
                           const CMakeLadders &Ladders,
                           function_ref<std::string(unsigned)> IsBefore) const;
  bool isSpilled(const Layout::Item &Word) const;
  std::vector<Edit> correctLater(ArrayRef<const Statement *> Subjects,
                                 const CMakeProbe &Probe,
                                 const GuardRequest &Request) const;

  mutable std::optional<CMakeBranches> Branches;
};

} // namespace cudamigrate::build

#endif
