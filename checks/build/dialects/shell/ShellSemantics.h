#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SHELL_SHELLSEMANTICS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SHELL_SHELLSEMANTICS_H

#include "checks/build/eval/Semantics.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

/// Command lines, their pipes and their output. Every build language can run
/// them, so this is the base of the other dialects. Nothing is really run.
class ShellSemantics : public Semantics {
public:
  using Semantics::Semantics;

  Value perform(const Node &Code) override;
  void bindArguments(const Node &Definition, ArrayRef<Value> Positional,
                     ArrayRef<Value> Rest) override;

protected:
  /// Reads the value of Code.Args[0] with \p Read, and runs it.
  Value runText(const Node &Code, Program (*Read)(const Value &));

private:
  Value runLine(const Node &Code);
  Value imitate(StringRef Program, const Value &Line, ArrayRef<Value> Words);
  Value record(const Value &Line, Origin Where);
  /// What the project's script that \p Line runs prints, if that matters.
  std::optional<Value> scriptOutput(const Command &Line);
  Value capture(const Node &Body);
  void print(const Value &Output);

  /// Code that was read from values, to which variables may still point.
  std::vector<std::unique_ptr<Node>> Generated;
  /// The unknown programs that the build itself shows to be nvcc, and how many
  /// commands have been asked whether they search for it.
  llvm::StringSet<> HoldNvcc;
  size_t Searches = 0;
  bool IsCapturing = false;
  /// Within $(...), where a command that fails does not stop the build.
  bool IsSubstituted = false;
  Value Input = Value::unknown();
};

} // namespace cudamigrate::build

#endif
