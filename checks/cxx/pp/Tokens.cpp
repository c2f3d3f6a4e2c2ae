#include "checks/cxx/pp/Tokens.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudamigrate::cxx {

static const clang::LangOptions &lexerOptions() {
  static const clang::LangOptions Options = [] {
    clang::LangOptions Cxx17;
    Cxx17.LineComment = Cxx17.DollarIdents = Cxx17.RawStringLiterals = true;
    Cxx17.CPlusPlus = Cxx17.CPlusPlus11 = true;
    Cxx17.CPlusPlus14 = Cxx17.CPlusPlus17 = true;
    return Cxx17;
  }();
  return Options;
}

static DirectiveKind directiveKind(StringRef Name) {
  return llvm::StringSwitch<DirectiveKind>(Name)
      .Case("if", DirectiveKind::If)
      .Case("ifdef", DirectiveKind::Ifdef)
      .Case("ifndef", DirectiveKind::Ifndef)
      .Case("elif", DirectiveKind::Elif)
      .Case("elifdef", DirectiveKind::Elifdef)
      .Case("elifndef", DirectiveKind::Elifndef)
      .Case("else", DirectiveKind::Else)
      .Case("endif", DirectiveKind::Endif)
      .Case("define", DirectiveKind::Define)
      .Case("undef", DirectiveKind::Undef)
      .Case("include", DirectiveKind::Include)
      .Default(DirectiveKind::Other);
}

static std::string withoutSplices(StringRef Spelled) {
  std::string Clean;
  for (const char *At = Spelled.begin(); At < Spelled.end();) {
    auto [Char, Size] = clang::Lexer::getCharAndSizeNoWarn(At, lexerOptions());
    Clean += Char;
    At += Size;
  }
  return Clean;
}

static bool isConflictMarker(StringRef Text) {
  return Text == "<<<<<<<" || Text == "=======" || Text == ">>>>>>>" ||
         Text == "|||||||";
}

/// The next '#' that could start a directive; \p At is the end of a token. Code
/// is only skimmed, for the comments and literals that may hide a '#'.
static const char *skimToDirective(const char *At, StringRef Text) {
  auto After = [&](const char *From, StringRef Closer) {
    size_t Found = Text.find(Closer, From - Text.begin());
    return Found == StringRef::npos ? Text.end()
                                    : Text.begin() + Found + Closer.size();
  };
  auto Spliced = [](const char *Newline) {
    return Newline[-1] == '\\' || (Newline[-1] == '\r' && Newline[-2] == '\\');
  };
  const char *const Begin = At;
  while ((At += std::strcspn(At, "#/\"'")) < Text.end()) {
    if (*At == '#') {
      StringRef Before = StringRef(Begin, At - Begin).rtrim(" \t");
      if (Before.ends_with("\n") || Before.ends_with("*/"))
        return At;
      ++At;
    } else if (At[0] == '/' && At[1] == '*') {
      At = After(At + 2, "*/");
    } else if (At[0] == '/' && At[1] == '/') {
      do
        At = After(At, "\n");
      while (At < Text.end() && Spliced(At - 1));
    } else if (*At == '"' && At > Begin && At[-1] == 'R') {
      const char *Paren = After(At, "(");
      At = After(Paren, (")" +
                         StringRef(At, Paren - At)
                             .drop_front()
                             .drop_back(Paren - At > 1 ? 1 : 0) +
                         "\"")
                            .str());
    } else if (*At == '"' || *At == '\'') {
      char Quote = *At++;
      while (At < Text.end() && *At != Quote && *At != '\n')
        At += *At != '\\' ? 1 : At[1] == '\r' ? 3 : 2;
      At = std::min(At + 1, Text.end());
    } else {
      ++At;
    }
  }
  return Text.end();
}

TokenStream::TokenStream(const SourceFile &File, Extent Keep) : File(File) {
  lex(Keep);
  for (Directive &Line : Directives)
    if (Line.Tokens.size() > 1)
      Line.Kind = directiveKind(text(Line.Tokens.Begin + 1));
  matchBrackets();
}

void TokenStream::lex(Extent Keep) {
  StringRef Text = File.text();
  if (Keep == Extent::Everything)
    Tokens.reserve(Text.size() / 8);
  clang::Lexer Lexer(clang::SourceLocation(), lexerOptions(), Text.begin(),
                     Text.begin(), Text.end());
  bool InDirective = false;
  clang::Token Raw;
  for (Lexer.LexFromRawLexer(Raw); Raw.isNot(tok::eof);
       Lexer.LexFromRawLexer(Raw)) {
    unsigned End = Lexer.getCurrentBufferOffset();
    ByteRange Range{End - Raw.getLength(), End};
    if (Raw.isAtStartOfLine()) {
      InDirective = Raw.is(tok::hash);
      if (InDirective)
        Directives.push_back({DirectiveKind::Other, {size(), size()}});
    }
    if (Raw.isAtStartOfLine() &&
        isConflictMarker(Text.substr(Range.Begin, 7))) {
      Lexer.seek(std::min(Text.find('\n', End), Text.size()),
                 /*IsAtStartOfLine=*/false);
      continue;
    }
    if (!InDirective && Keep == Extent::DirectivesOnly) {
      Lexer.seek(skimToDirective(Text.begin() + End, Text) - Text.begin(),
                 /*IsAtStartOfLine=*/true);
      continue;
    }
    if (Raw.needsCleaning()) {
      // A splice before a token is counted as part of it.
      while (File.text(Range).starts_with("\\") &&
             File.text(Range).contains('\n') && Raw.isNot(tok::unknown))
        Range.Begin += File.text(Range).find('\n') + 1;
      Unspliced.emplace_back(size(), withoutSplices(File.text(Range)));
    }
    Tokens.push_back({Range, Raw.getKind(), InDirective, Raw.needsCleaning()});
    if (InDirective)
      Directives.back().Tokens.End = size();
  }
}

static tok::TokenKind openerFor(tok::TokenKind Closer) {
  return Closer == tok::r_paren    ? tok::l_paren
         : Closer == tok::r_square ? tok::l_square
                                   : tok::l_brace;
}

void TokenStream::matchBrackets() {
  Partners.assign(size(), NoToken);
  Parents.assign(size(), NoToken);

  // Parents links the open brackets, so the innermost stands for all of them.
  auto Visit = [&](TokenIndex At, TokenIndex &Open) {
    Parents[At] = Open;
    if (is(At, tok::l_paren, tok::l_square, tok::l_brace)) {
      Open = At;
    } else if (is(At, tok::r_paren, tok::r_square, tok::r_brace)) {
      while (is(At, tok::r_brace) && is(Open, tok::l_paren, tok::l_square))
        Open = Parents[Open];
      if (!is(Open, openerFor(kind(At))))
        return;
      Partners[At] = Open;
      Partners[Open] = At;
      Parents[At] = Open = Parents[Open];
    }
  };

  struct Conditional {
    TokenIndex Before;
    bool ArmIsDisabled;
    std::optional<TokenIndex> AfterFirstArm;
  };
  SmallVector<Conditional> Conditionals;
  // Brackets that a later arm opens in place of the first arm's.
  SmallVector<std::pair<TokenIndex, TokenIndex>> Twins;
  TokenIndex Open = NoToken;
  auto EndArm = [&](Conditional &Current) {
    if (Current.AfterFirstArm)
      for (TokenIndex Own = Open, First = *Current.AfterFirstArm;
           Own != First && Own != NoToken && kind(Own) == kind(First);
           Own = Parents[Own], First = Parents[First])
        Twins.emplace_back(Own, First);
    else if (!Current.ArmIsDisabled)
      Current.AfterFirstArm = Open;
    Current.ArmIsDisabled = false;
    Open = Current.Before;
  };

  TokenIndex At = 0;
  for (const Directive &Line : Directives) {
    for (; At < Line.Tokens.Begin; ++At)
      Visit(At, Open);
    for (TokenIndex OpenInLine = NoToken; At < Line.Tokens.End; ++At)
      Visit(At, OpenInLine);

    if (Line.opensConditional()) {
      Conditionals.push_back({Open, text(Line.operands()) == "0", {}});
    } else if (Line.endsArm() && !Conditionals.empty()) {
      EndArm(Conditionals.back());
      if (Line.Kind == DirectiveKind::Endif)
        Open = Conditionals.pop_back_val().AfterFirstArm.value_or(Open);
    }
  }
  for (; At < size(); ++At)
    Visit(At, Open);
  for (auto [Own, First] : llvm::reverse(Twins))
    Partners[Own] = Partners[First];
}

StringRef TokenStream::unspliced(TokenIndex At) const {
  return llvm::partition_point(
             Unspliced, [At](const auto &Entry) { return Entry.first < At; })
      ->second;
}

ByteRange TokenStream::bytes(TokenRange Range) const {
  unsigned Begin = Range.Begin < size() ? Tokens[Range.Begin].Range.Begin
                                        : File.text().size();
  if (Range.empty() || Range.End > size())
    return {Begin, Begin};
  return {Begin, Tokens[Range.last()].Range.End};
}

TokenIndex TokenStream::tokenAt(unsigned Offset) const {
  auto Found = llvm::partition_point(
      Tokens, [Offset](const Token &Tok) { return Tok.Range.End <= Offset; });
  return Found == Tokens.end() ? NoToken : Found - Tokens.begin();
}

TokenIndex TokenStream::findWord(TokenRange Range,
                                 ArrayRef<StringRef> Words) const {
  for (TokenIndex At = Range.Begin; At < Range.End; ++At)
    if (llvm::is_contained(Words, text(At)))
      return At;
  return NoToken;
}

TokenIndex TokenStream::next(TokenIndex At) const {
  if (At >= size())
    return NoToken;
  if (const Directive *Line = directiveAround(At))
    return At + 1 < Line->Tokens.End ? At + 1 : NoToken;
  while (++At < size() && Tokens[At].InDirective) {
  }
  return At < size() ? At : NoToken;
}

TokenIndex TokenStream::previous(TokenIndex At) const {
  if (At >= size())
    return NoToken;
  if (const Directive *Line = directiveAround(At)) {
    TokenRange Own = Line->Kind == DirectiveKind::Define ? macroBody(*Line)
                                                         : Line->operands();
    return At > Own.Begin ? At - 1 : NoToken;
  }
  while (--At != NoToken && Tokens[At].InDirective) {
  }
  return At;
}

const Directive *TokenStream::directiveAround(TokenIndex At) const {
  if (At >= size() || !Tokens[At].InDirective)
    return nullptr;
  return &*llvm::partition_point(Directives, [At](const Directive &Line) {
    return Line.Tokens.End <= At;
  });
}

std::optional<IncludedName>
TokenStream::includedName(const Directive &Line) const {
  if (Line.Kind != DirectiveKind::Include || Line.operands().empty())
    return std::nullopt;
  ByteRange Operand = bytes(Line.operands());
  StringRef Spelled = File.text(Operand);
  bool IsAngled = Spelled.starts_with("<");
  size_t Close = Spelled.find(IsAngled ? '>' : '"', 1);
  if ((!IsAngled && !Spelled.starts_with("\"")) || Close == StringRef::npos)
    return std::nullopt;
  ByteRange Name{Operand.Begin + 1, Operand.Begin + unsigned(Close)};
  return IncludedName{File.text(Name), Name, IsAngled};
}

/// The '(' of a function-like macro's parameters, which touches its name.
static TokenIndex parameterList(const TokenStream &Tokens,
                                const Directive &Define) {
  TokenRange Operands = Define.operands();
  TokenIndex Open = Operands.Begin + 1;
  return Operands.contains(Open) && Tokens.is(Open, tok::l_paren) &&
                 Tokens[Open].Range.Begin == Tokens[Open - 1].Range.End &&
                 Tokens.partner(Open) != NoToken
             ? Open
             : NoToken;
}

TokenRange TokenStream::macroBody(const Directive &Define) const {
  TokenIndex Open = parameterList(*this, Define);
  TokenIndex Last = Open == NoToken ? Define.operands().Begin : partner(Open);
  return {std::min(Last + 1, Define.Tokens.End), Define.Tokens.End};
}

std::optional<SmallVector<StringRef, 4>>
TokenStream::macroParameters(const Directive &Define) const {
  TokenIndex Open = parameterList(*this, Define);
  if (Open == NoToken)
    return std::nullopt;
  SmallVector<StringRef, 4> Names;
  for (TokenIndex At = Open + 1; At < partner(Open); ++At)
    if (isWord(At))
      Names.push_back(text(At));
    else if (is(At, tok::ellipsis) && !isWord(At - 1))
      Names.push_back("__VA_ARGS__");
  return Names;
}

} // namespace cudamigrate::cxx
