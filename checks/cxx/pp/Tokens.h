#ifndef CUDA_MIGRATE_CXX_PP_TOKENS_H
#define CUDA_MIGRATE_CXX_PP_TOKENS_H

#include "checks/core/SourceFile.h"
#include "clang/Basic/TokenKinds.h"
#include <vector>

namespace cudamigrate::cxx {

namespace tok = clang::tok;

using TokenIndex = unsigned;
/// Every query of a TokenStream accepts this, and finds nothing.
inline constexpr TokenIndex NoToken = ~0U;

/// The tokens [Begin, End).
struct TokenRange {
  TokenIndex Begin = 0;
  TokenIndex End = 0;

  bool empty() const { return Begin >= End; }
  unsigned size() const { return empty() ? 0 : End - Begin; }
  TokenIndex last() const { return End - 1; }
  bool contains(TokenIndex At) const { return Begin <= At && At < End; }
};

struct Token {
  ByteRange Range;
  /// Keywords and identifiers are both tok::raw_identifier.
  tok::TokenKind Kind = tok::unknown;
  bool InDirective = false;
  bool HasSplice = false;
};

enum class DirectiveKind : std::uint8_t {
  If,
  Ifdef,
  Ifndef,
  Elif,
  Elifdef,
  Elifndef,
  Else,
  Endif,
  Define,
  Undef,
  Include,
  Other,
};

struct Directive {
  DirectiveKind Kind = DirectiveKind::Other;
  TokenRange Tokens; ///< From the '#' to the end of the logical line.

  bool opensConditional() const { return Kind <= DirectiveKind::Ifndef; }
  bool endsArm() const {
    return Kind >= DirectiveKind::Elif && Kind <= DirectiveKind::Endif;
  }
  /// What follows the '#' and the directive's name.
  TokenRange operands() const {
    return {std::min(Tokens.Begin + 2, Tokens.End), Tokens.End};
  }
};

/// The file that an #include names.
struct IncludedName {
  StringRef Name;
  ByteRange Range; ///< Of Name, inside the quotes or angle brackets.
  bool IsAngled = false;
};

/// A file as Clang's lexer sees it before preprocessing: every branch, and the
/// directives too, without comments.
class TokenStream {
public:
  enum class Extent : std::uint8_t { Everything, DirectivesOnly };
  explicit TokenStream(const SourceFile &File,
                       Extent Keep = Extent::Everything);

  const SourceFile &file() const { return File; }
  unsigned size() const { return Tokens.size(); }
  const Token &operator[](TokenIndex At) const { return Tokens[At]; }

  tok::TokenKind kind(TokenIndex At) const {
    return At < size() ? Tokens[At].Kind : tok::eof;
  }
  template <typename... Kinds> bool is(TokenIndex At, Kinds... Any) const {
    return ((kind(At) == Any) || ...);
  }
  bool isWord(TokenIndex At) const { return is(At, tok::raw_identifier); }
  bool isString(TokenIndex At) const { return tok::isStringLiteral(kind(At)); }
  /// Without line splices.
  StringRef text(TokenIndex At) const {
    if (At >= size())
      return {};
    const Token &Own = Tokens[At];
    return Own.HasSplice ? unspliced(At)
                         : StringRef(File.text().data() + Own.Range.Begin,
                                     Own.Range.size());
  }
  /// The file's bytes under \p Range, comments and all.
  StringRef text(TokenRange Range) const { return File.text(bytes(Range)); }
  ByteRange bytes(TokenRange Range) const;
  /// The first token that ends after \p Offset.
  TokenIndex tokenAt(unsigned Offset) const;
  /// The first token of \p Range that is one of \p Words, or NoToken.
  TokenIndex findWord(TokenRange Range, ArrayRef<StringRef> Words) const;
  bool hasWord(TokenRange Range, StringRef Word) const {
    return findWord(Range, Word) != NoToken;
  }

  /// The neighbours of a token. From code they step over directives; from a
  /// directive they do not leave its operands, or the body of a macro.
  TokenIndex next(TokenIndex At) const;
  TokenIndex previous(TokenIndex At) const;

  /// The bracket that pairs with the (, [, {, ), ] or } at \p At. Each arm of
  /// an #if starts from the brackets that were open before it.
  TokenIndex partner(TokenIndex At) const {
    return At < size() ? Partners[At] : NoToken;
  }
  /// The innermost opening bracket around \p At. A directive is on its own.
  TokenIndex parent(TokenIndex At) const {
    return At < size() ? Parents[At] : NoToken;
  }

  ArrayRef<Directive> directives() const { return Directives; }
  const Directive *directiveAround(TokenIndex At) const;
  /// Nothing for other directives, and for an #include of a macro.
  std::optional<IncludedName> includedName(const Directive &Line) const;
  /// The replacement list of a #define.
  TokenRange macroBody(const Directive &Define) const;
  /// The parameter names of a #define; nothing if it is not function-like.
  std::optional<SmallVector<StringRef, 4>>
  macroParameters(const Directive &Define) const;

private:
  void lex(Extent Keep);
  void matchBrackets();
  StringRef unspliced(TokenIndex At) const;

  const SourceFile &File;
  std::vector<Token> Tokens;
  std::vector<Directive> Directives;
  std::vector<TokenIndex> Partners;
  std::vector<TokenIndex> Parents;
  std::vector<std::pair<TokenIndex, std::string>> Unspliced;
};

} // namespace cudamigrate::cxx

#endif
