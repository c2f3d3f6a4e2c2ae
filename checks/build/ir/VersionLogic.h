#ifndef CUDA_MIGRATE_BUILD_IR_VERSIONLOGIC_H
#define CUDA_MIGRATE_BUILD_IR_VERSIONLOGIC_H

#include "checks/build/ir/Command.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include <functional>
#include <map>

namespace cudamigrate::build {

struct Node;

/// A place where some run of a build ends with an error.
struct Stop {
  /// The statement, or the call of the helper that holds it.
  Origin Where;
  /// The conditions around it that cast doubt on it, and those left open. Fewer
  /// make it surer.
  std::pair<unsigned, unsigned> Obstacles;
  /// Whether a test of the toolkit may be what leads here. The rest is filled
  /// in only then.
  bool FollowsTest = false;
  /// The name in a condition that must hold too, and is not the choice of CUDA.
  std::string Switch;
  /// The guesses by which other switches are that choice, or waive the test.
  std::vector<std::string> Guesses;
  /// Whether other code may handle the error.
  bool MayBeCaught = false;
  /// A command without words, which is given the traits of its job or stage.
  size_t Command = 0;
  Traits Marks = 0;

  /// Whether it is at the place of \p Other, and is reached as surely.
  bool matches(const Stop &Other) const {
    return Where == Other.Where && Obstacles <= Other.Obstacles;
  }
};

/// How a condition on the toolkit came out that may compare a minor version.
struct VersionTest {
  Origin Where;
  bool MayHold = false, MayFail = false;
  /// Otherwise it reads only what earlier tests chose, or what is not known.
  bool ReadsVersion = false;
};

/// What a build makes of the version of one toolkit.
struct VersionLogic {
  const SourceFile *Root = nullptr;
  std::vector<Stop> Stops;
  std::vector<VersionTest> Tests;
  /// Whether any of those comes after the build files have run, as in a recipe.
  bool EndsLate = false;
  /// The programs that answered as nvcc, whatever their names.
  llvm::StringSet<> ShownToBeNvcc;
  /// The variables in which the build has worked out the toolkit's release,
  /// each with whether that is only the major.
  std::map<std::string, bool> Variables;
  /// ControlFlow::Idle, which is the same under each toolkit.
  llvm::DenseSet<const Node *> Idle;

  bool hasGate() const {
    return llvm::any_of(Stops, std::mem_fn(&Stop::FollowsTest));
  }
  bool testsVersion() const {
    return llvm::any_of(Tests, std::mem_fn(&VersionTest::ReadsVersion));
  }
};

/// The made-up variable that is 1 in code whose errors are handled.
inline constexpr StringLiteral CatchesErrors = "@catches errors";
/// The argument of an Op::Abort that is no failure.
inline constexpr StringLiteral Success = "success";

} // namespace cudamigrate::build

#endif
