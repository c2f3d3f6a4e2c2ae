#ifndef CUDA_MIGRATE_BUILD_EVAL_RECORDER_H
#define CUDA_MIGRATE_BUILD_EVAL_RECORDER_H

#include "checks/build/eval/Evaluation.h"
#include "checks/build/eval/Variables.h"
#include "checks/build/ir/Program.h"

namespace cudamigrate::build {

class Evaluator;

/// Collects what an evaluation yields: commands and settings.
class Recorder {
public:
  Recorder(Evaluator &Run, const SourceFile &Root);
  Evaluation finish();

  /// A new command, as yet without words. Valid until the next one.
  Command &command(Form Shape, StringRef Name, Origin Where);
  std::vector<Command> &commands() { return Result.Commands; }
  void call(const Node &Code, const Value &Arguments);
  void header(GeneratedHeader Written) {
    Result.Headers.push_back(std::move(Written));
  }
  VersionLogic &logic() { return Result.Logic; }
  /// Only what was put off, such as recipes, is left to run.
  void noteEndOfFiles();
  void noteRefusal() { Result.RefusesToolkit = true; }
  void noteLeftOut() { Result.LeavesOut = true; }
  void requirement(const Value &Line);
  void setting(StringRef Name, const Value &Held, Traits Marks = 0);
  /// The variables that tools read by themselves, as they stand now.
  void toolSettings();
  /// Those of \p Assigned that no code reads.
  void unread(const Variables::Changes &Assigned);

  /// Notes that the root includes \p File. Returns whether that is news.
  bool reach(const SourceFile &File) {
    return Result.Reached.insert(&File).second;
  }
  void noteReading(const SourceFile &File, Language Lang) {
    Result.Readings.insert({&File, Lang});
  }
  const auto &readings() const { return Result.Readings; }

private:
  Evaluator &Run;
  Evaluation Result;
  /// The settings that stand for variables which nothing reads.
  std::vector<size_t> Unread;
  size_t EarlyLogic = 0;
};

} // namespace cudamigrate::build

#endif
