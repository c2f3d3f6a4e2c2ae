#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/data/Lines.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

static Node requirementIn(const Value &Line) {
  return node(Op::Requirement,
              literal(Line.slice(0, Line.text().find(" #")).trimmed()));
}

/// In setup.cfg, a value goes on over the indented lines after its key.
static Program readSetupConfig(const Value &Source) {
  Program Read;
  std::string Section, Key;
  Node Values;
  auto EndKey = [&] {
    Read.Body.add(node(Op::Scope, std::exchange(Values, Node())).named(Key));
  };
  for (Value Line : Source.elements("\n")) {
    std::string Text = Line.text();
    if (StringRef(Text).ltrim().find_first_of("#;") == 0)
      continue;
    if (StringRef(Text).starts_with("[")) {
      Section = StringRef(Text).trim("[] \t");
      continue;
    }
    if (!Text.empty() && !llvm::isSpace(Text[0])) {
      EndKey();
      size_t Equals = std::min(Text.find_first_of("=:"), Text.size() - 1);
      Key = StringRef(Text).take_front(Equals).trim();
      Line = Line.slice(Equals + 1);
    }
    if (Section == "metadata")
      continue;
    bool Lists = Section == "options.extras_require" ||
                 (Section == "options" &&
                  isOneOf(Key, {"install_requires", "setup_requires",
                                "tests_require", "extras_require"}));
    Values.add(Lists ? requirementIn(Line)
                     : node(Op::Setting, text(Key), literal(Line)));
  }
  EndKey();
  return Read;
}

Program readRequirements(const Value &Source) {
  if (const SourceFile *File = Source.origin().File;
      File && File->path().ends_with_insensitive(".cfg"))
    return readSetupConfig(Source);
  Program Read;
  for (const Value &Line : logicalLines(Source))
    Read.Body.add(requirementIn(Line));
  return Read;
}

} // namespace cudamigrate::build
