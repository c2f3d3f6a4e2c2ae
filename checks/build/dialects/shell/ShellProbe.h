#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SHELL_SHELLPROBE_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SHELL_SHELLPROBE_H

#include "checks/build/dialects/RunOrder.h"

namespace cudamigrate::build {

/// How a script asks for the release of the nvcc that gets the text of some
/// statements. That is safe where
/// - all commands that the text reaches spell one compiler, and
/// - every step between the two is known to leave that spelling its meaning.
/// Where one changes it, the statements move below it. If they cannot, the test
/// repeats it in a subshell, which is unsafe.
class ShellProbe {
public:
  ShellProbe(const RunOrder &Order,
             ArrayRef<const Layout::Statement *> Subjects,
             ArrayRef<const Command *> Consumers);

  /// A command that succeeds unless nvcc says that it is that new.
  std::string isBefore(unsigned Major) const;
  /// A command that prints the major release, if that tells as much when it
  /// runs before \p Earlier; or empty.
  std::string queryAt(const Layout::Statement &Earlier) const;

  /// The start of the line above which the statements have to go.
  std::optional<unsigned> MovesTo;
  std::string Caveat, Obstacle;

private:
  /// Whether the shell may object to a variable in a compiler's name.
  bool mayComplainOfVariable() const;
  void findCompilers(ArrayRef<const Command *> Consumers);
  std::vector<size_t> findChangers(size_t From, size_t End) const;
  std::string doubtAboutSteps(ArrayRef<size_t> Changers) const;
  std::optional<unsigned> placeAfter(size_t Last) const;
  void replay(ArrayRef<size_t> Changers);

  const RunOrder &Order;
  /// The steps of the statements, and of those inside them.
  ArrayRef<RunOrder::Step> Own;
  std::vector<std::string> Compilers;
  /// The variables that they are spelled with.
  std::vector<StringRef> Reads{"PATH"};
  /// The last step that runs one of them.
  size_t LastUse = 0;
  std::string Replayed;
};

} // namespace cudamigrate::build

#endif
