#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONLINES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONLINES_H

#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/script/ScriptTokens.h"

namespace cudamigrate::build {

/// The logical lines of a Python module. The base of readers that need what a
/// Program leaves out: handlers, and the functions that nothing leads to.
class PythonLines {
public:
  using Run = ArrayRef<ScriptToken>;

  explicit PythonLines(const SourceFile &File);

protected:
  static constexpr size_t NoLine = -1;

  StringRef word(const ScriptToken &Token) const {
    return StringRef(Text).slice(Token.Begin, Token.Finish);
  }
  /// Whether \p Words has the name or sign \p Word at \p At.
  bool is(Run Words, size_t At, StringRef Word) const {
    return At < Words.size() && Words[At].Is != ScriptToken::String &&
           word(Words[At]) == Word;
  }
  StringRef keyword(size_t Line) const { return word(Lines[Line].front()); }
  unsigned columnOf(size_t Line) const { return Lines[Line].front().Column; }
  bool assignsAt(Run Line, size_t At) const;
  /// The lines, without their imports.
  std::vector<Run> code() const;
  Run before(Run Words, StringRef Stop) const;
  /// After the bracket that closes Words[Open].
  size_t pastBrackets(Run Words, size_t Open) const;
  /// The first \p Word outside brackets; or the size.
  size_t findOutside(Run Words, StringRef Word) const;
  /// The parts of \p Words between each \p Separator outside brackets.
  std::vector<Run> split(Run Words, StringRef Separator) const;
  /// The parts of \p List between its commas, without its brackets.
  std::vector<Run> itemsOf(Run List) const;
  std::string joined(Run Words, StringRef Between) const;
  /// Whether the head of the clause at \p Line has \p Name outside strings.
  bool headHas(size_t Line, StringRef Name) const;
  unsigned offsetOf(unsigned InText) const;
  ByteRange rangeOf(Run Words) const;
  /// The lines that begin the clauses of the statement that \p Clause is of.
  std::vector<size_t> clausesAround(size_t Clause) const;

  const SourceFile &File;
  const Value Source;
  const std::string Text;
  const std::vector<ScriptToken> Tokens;
  std::vector<Run> Lines;
  /// For each line, the head of the clause that holds it.
  std::vector<size_t> Parents;
};

} // namespace cudamigrate::build

#endif
