#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONCODE_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONCODE_H

#include "checks/build/dialects/script/PythonLines.h"
#include "llvm/ADT/StringMap.h"

namespace cudamigrate::build {

/// The lines of a Python module, with its imports set apart.
class PythonCode : protected PythonLines {
public:
  explicit PythonCode(const SourceFile &File);

protected:
  bool assignsAt(Run Line, size_t At) const;

  /// The dotted names that imports bind, by the name that the code uses.
  llvm::StringMap<std::string> Imported;
  /// The other lines.
  std::vector<Run> Code;

private:
  void readImport(Run Line);
};

} // namespace cudamigrate::build

#endif
