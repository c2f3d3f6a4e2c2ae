#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_SCRIPTEXPRESSIONS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_SCRIPTEXPRESSIONS_H

#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/script/ScriptCalls.h"
#include "checks/build/dialects/script/ScriptTokens.h"

namespace cudamigrate::build {

/// Reads the expressions that Python, Starlark, Meson, Rust and TOML share.
/// Their readers add the statements.
class ScriptExpressions : protected TextCursor {
public:
  ScriptExpressions(Value Source, ScriptSyntax Lang);
  virtual ~ScriptExpressions() = default;

  Node expression();

protected:
  /// An End once the scanner has given up.
  const ScriptToken &token(size_t Ahead = 0) const;
  /// The text of a name or sign; empty for other tokens.
  StringRef word(size_t Ahead = 0) const;
  bool isDone() const { return token().Is == ScriptToken::End; }
  bool endsLine() const { return token().Is >= ScriptToken::Newline; }
  bool accept(StringRef Word);
  /// Passes over one token, or over a whole bracket.
  void skipToken();
  void skipLine();
  StringRef takeName();

  /// The tokens from \p First up to the next.
  Span spanFrom(size_t First) const;
  /// An expression that knows its place.
  Node condition();
  /// A simpleStatement() that goes into the layout.
  Node recordedStatement();

  /// Expressions with commas between them make a tuple.
  Node expressionList();
  /// The variables of a loop, up to its `in` or ':'.
  std::vector<std::string> loopVariables();
  /// An expression, or an assignment to one.
  Node simpleStatement();
  /// What only one language has in the place of an operand.
  virtual std::optional<Node> ownOperand() { return std::nullopt; }

  const ScriptSyntax Lang;
  size_t Next = 0;
  /// The first parameter of the Python method that is being read.
  StringRef Receiver;

private:
  LayoutRecorder::Item itemFrom(size_t First) const;
  Node binary(unsigned Level);
  Node unary();
  Node postfix(Node Operand);
  Node operand();
  Node string(const ScriptToken &Token, bool IsFormatted);
  Node subscript(Node Object);
  Node element(bool InCall);
  Node comprehension(Node Element);
  Node elements(StringRef Close, bool InCall);

  std::vector<ScriptToken> Tokens;
  ScriptCalls Calls;
};

} // namespace cudamigrate::build

#endif
