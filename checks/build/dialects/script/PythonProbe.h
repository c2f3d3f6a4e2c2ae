#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONPROBE_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONPROBE_H

#include "checks/build/dialects/Editor.h"
#include "checks/build/dialects/RunOrder.h"

namespace cudamigrate::build {

/// How a script learns whether the toolkit is older than some major release.
///
/// For setup(), PyTorch builds only with the major that it was built with.
/// Asking it is safe where neither load() nor a command of the script gets the
/// text, and where importing it changes nothing. Asking nvcc is safe where the
/// script spells out the compiler that it runs, and is known to leave the
/// environment alone.
class PythonProbe {
public:
  PythonProbe(const SourceFile &File, const Layout &Places,
              const RunOrder &Order, const Layout::Statement &Subject,
              const GuardRequest &Request);

  /// The constant that is true before \p Major, if it is defined already.
  std::string existingName(unsigned Major) const;
  /// Defines constants, given by name and major, with the imports that they
  /// need.
  Edit define(ArrayRef<std::pair<std::string, unsigned>> Constants) const;

  std::string Caveat, Obstacle;

private:
  void askTorch(const RunOrder &Order);
  /// Asks the nvcc that PyTorch's load() runs, if that is known by now.
  bool askLoader();
  void askCompiler(const GuardRequest &Request, const BuildModel &Model);
  std::string valueFor(unsigned Major) const;
  /// Whether \p Module has its own name where the constants are defined.
  bool isBound(StringRef Module) const;
  /// Whether the script uses the name of \p Module for something else.
  bool isTaken(StringRef Module) const;

  const SourceFile &File;
  const Layout &Places;
  const Layout::Statement &Subject;
  /// The start of the line above which the constants go, and their block.
  unsigned At = 0, Block = 0;
  StringRef Margin;
  /// Python for the shell's command that prints nvcc's version; empty for
  /// PyTorch.
  std::string VersionCommand;
  /// Whether some builds may get here without PyTorch.
  bool MayLackTorch = false;
  bool AsksLoader = false;
};

} // namespace cudamigrate::build

#endif
