#ifndef CUDA_MIGRATE_BUILD_DIALECTS_MAKE_MAKEPROBE_H
#define CUDA_MIGRATE_BUILD_DIALECTS_MAKE_MAKEPROBE_H

#include "checks/build/dialects/RunOrder.h"
#include "checks/build/ir/VersionLogic.h"
#include "checks/core/Finding.h"

namespace cudamigrate::build {

/// How a makefile asks for the release of the nvcc that gets some text. That is
/// safe where
/// - all recipes that the text reaches spell one compiler, and
/// - Make expands the text only after the last assignment to anything that the
///   compiler's name or the PATH is made from.
class MakeProbe {
public:
  /// Takes in one build that reads \p Subjects. The answer is defined on the
  /// line at \p Definition. \p Logic, which may be null, is the build's.
  void plan(const RunOrder &Order, ArrayRef<const Layout::Statement *> Subjects,
            unsigned Definition, const VersionLogic *Logic);
  /// A command for $(shell) that succeeds from the release \p Major on.
  std::string test(unsigned Major) const;
  /// An expression for the major release that the makefile has worked out
  /// already; or empty.
  std::string ownMajor() const { return OwnMajor.value_or(""); }
  /// A command for $(shell) that prints it; empty if there are two compilers.
  std::string query() const;

  /// They turn `:=` into `=` where the text would be expanded too early.
  std::vector<Edit> Edits;
  std::string Caveat, Obstacle;
  /// Whether the compiler can be asked as soon as Make reads the definition,
  /// or the subjects.
  bool MayAskAtDefinition = true, MayAskAtSubjects = true;

private:
  /// Returns the variables that the compilers' names are made from.
  llvm::StringSet<> findCompilers(const RunOrder &Order,
                                  ArrayRef<size_t> Subjects);
  /// The first step at which those variables have their last values.
  size_t firstSettled(const RunOrder &Order,
                      const llvm::StringSet<> &Needed) const;
  void delayExpansion(const RunOrder &Order, ArrayRef<size_t> Subjects,
                      size_t Settled);
  bool makeLazy(const RunOrder &Order, StringRef Name);

  /// The expression, if one of the variables of \p Logic has asked the same
  /// compiler between the steps \p Settled and \p Definition.
  std::string findOwnMajor(const RunOrder &Order, const VersionLogic &Logic,
                           size_t Settled, size_t Definition) const;

  std::string asCommand(const std::string &Compiler) const;

  std::vector<std::string> Compilers;
  bool MayLackCompiler = false;
  std::optional<std::string> OwnMajor;
};

} // namespace cudamigrate::build

#endif
