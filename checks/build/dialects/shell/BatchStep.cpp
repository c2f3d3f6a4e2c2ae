#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/shell/WindowsSteps.h"

namespace cudamigrate::build {

namespace {
class BatchStep : WindowsStep {
public:
  using WindowsStep::WindowsStep;

  Node read() {
    OpenBlocks = hasName(Text.lower(), "goto", [](StringRef Rest) {
      return Rest.find_first_of(" \t:") == 0;
    });
    while (skip(" \t\n@"), !atEnd()) {
      Value Line = line();
      std::string Spelled = StringRef(Line.text()).lower();
      StringRef Keyword = StringRef(Spelled).split(' ').first;
      if (Keyword.starts_with(")"))
        OpenBlocks -= OpenBlocks > 0;
      else if (Keyword == "set")
        set(Line.slice(Keyword.size()).trimmed(" \""));
      else if (Keyword == "if" || Keyword == "for")
        setPerhaps(Line, StringRef(Spelled).find(" set "));
      else if (Keyword != "rem" && !Keyword.starts_with(":"))
        add(readShell(Line).Body);
      OpenBlocks += StringRef(Spelled).ends_with("(");
    }
    return std::move(Body);
  }

private:
  Value line() {
    Value Line;
    while (!atEnd() && peek() != '\n') {
      size_t Begin = At;
      if (consume("^\n")) {
        Line += Value::of(" ");
      } else if (consume("\\")) {
        Line += Value::of("/");
      } else if (StringRef Name = consume("%") ? takeIdentifier() : "";
                 !Name.empty() && consume("%")) {
        Line += Value::of("${" + Name + "}");
      } else {
        At = std::min(Text.find_first_of("%^\\\n", Begin + 1), Text.size());
        Line += slice(Begin, At);
      }
    }
    return Line.trimmed();
  }

  void set(const Value &Assignment) {
    std::string Spelled = Assignment.text();
    if (size_t Equals = Spelled.find('='); Equals != std::string::npos)
      add(assign(Spelled.substr(0, Equals),
                 readShellString(Assignment.slice(Equals + 1))));
  }

  /// For a `set` at \p Offset, on the line of its condition.
  void setPerhaps(const Value &Line, size_t Offset) {
    if (Offset == StringRef::npos)
      return;
    ++OpenBlocks;
    set(Line.slice(Offset + StringRef(" set ").size()).trimmed(" \")"));
    --OpenBlocks;
  }
};
} // namespace

Node readBatchStep(const Value &Source) { return BatchStep(Source).read(); }

} // namespace cudamigrate::build
