#include "checks/build/eval/Globs.h"
#include "checks/build/eval/Evaluator.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

static bool hasStar(const Value &Text) {
  return llvm::any_of(Text.Pieces, [](const Piece &Each) {
    return Each.Nested ? llvm::any_of(*Each.Nested, hasStar)
                       : StringRef(Each.Spelling).contains('*');
  });
}

Value withGlobsExpanded(Evaluator &Run, const Value &List) {
  if (!hasStar(List))
    return List;
  StringRef Separator = Run.rules().ListSeparator;
  std::string Here = (Run.Files.directory() + "/").str();
  std::vector<Value> Items;
  bool IsChanged = false;
  for (const Value &Each : List.elements(Separator)) {
    std::string Pattern = Each.text();
    std::vector<std::string> Paths;
    if (Each.isKnown() && StringRef(Pattern).contains('*') &&
        isSource(languageOf(Pattern)))
      Paths = Run.Files.tree().Paths.sources(Pattern, Run.Files.directory());
    if (Paths.size() > limits::GlobbedFiles)
      Paths.clear();
    // The pattern shows afterwards that a file was taken out on purpose.
    if (Paths.empty() || Run.For == Evaluator::Toolkits::Any)
      Items.push_back(Each);
    for (StringRef Path : Paths) {
      if (Run.rules().GlobsAreRelative && !StringRef(Pattern).starts_with("/"))
        Path.consume_front(Here);
      Items.push_back(Value::of(Path).marked(Each.marks()));
      IsChanged = true;
    }
  }
  if (!IsChanged)
    return List;
  Run.Found.noteLeftOut();
  return join(Items, Value::of(Separator));
}

} // namespace cudamigrate::build
