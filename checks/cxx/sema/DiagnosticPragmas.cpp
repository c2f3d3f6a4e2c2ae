#include "checks/cxx/sema/DiagnosticPragmas.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/sema/OwnNames.h"
#include "checks/cxx/sema/Syntax.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::cxx {

namespace {

class PragmaReader {
public:
  PragmaReader(const TranslationUnit &Context, bool InDeviceCode)
      : Context(Context), InDeviceCode(InDeviceCode) {
    for (size_t Known = ~size_t(0);
         std::exchange(Known, Macros.size()) != Macros.size();)
      for (const SourceFile *File : Context.files())
        addMacrosOf(Context.index().directives(*File));
  }

  /// Whether the pragmas of \p Tokens before \p Offset leave the warning off
  /// there or, with \p AtAnyInclude, at an #include on the way.
  bool isOffAt(const TokenStream &Tokens, unsigned Offset,
               bool AtAnyInclude) const {
    SmallVector<bool> IsOff{false};
    for (const Directive &Line : Tokens.directives()) {
      if (Tokens[Line.Tokens.Begin].Range.Begin >= Offset ||
          (AtAnyInclude && Line.Kind == DirectiveKind::Include && IsOff.back()))
        break;
      if (Tokens.text(Line.Tokens.Begin + 1) != "pragma")
        continue;
      TokenRange Words = Line.operands();
      if (Tokens.hasWord(Words, "system_header") && !AtAnyInclude &&
          Offset < Tokens.file().text().size())
        return true;
      StringRef First = Tokens.text(Words.Begin);
      if (!(InDeviceCode
                ? First.starts_with("nv_diag") || First.starts_with("diag_") ||
                      First == "diagnostic"
                : llvm::is_contained({"GCC", "clang", "warning"}, First)))
        continue;
      if (Tokens.hasWord(Words, "push"))
        IsOff.push_back(IsOff.back());
      else if (Tokens.hasWord(Words, "pop") && IsOff.size() > 1)
        IsOff.pop_back();
      else if (namesDiagnostic(Tokens, Words))
        IsOff.back() = !First.ends_with("_default") &&
                       Tokens.findWord(Words, {"error", "default"}) == NoToken;
    }
    return IsOff.back();
  }

  /// Whether code before \p End has a _Pragma or a macro about the warning.
  bool isNamedInCode(const TokenStream &Tokens, TokenIndex End) const {
    for (TokenIndex At = 0; At < End; ++At)
      if (!Tokens[At].InDirective && namesDiagnostic(Tokens, {At, At + 1}))
        return true;
    return false;
  }

private:
  /// Whether the number at \p At is in a pragma, or given to what may be a
  /// macro that makes one.
  bool mayReachPragma(const TokenStream &Tokens, TokenIndex At) const {
    if (const Directive *Line = Tokens.directiveAround(At);
        Line && Line->Kind != DirectiveKind::Define)
      return true;
    TokenIndex Open = Tokens.parent(At), Callee = Tokens.previous(Open);
    return Tokens.is(Open, tok::l_paren) && Tokens.isWord(Callee) &&
           !precedesExpression(Tokens.text(Callee)) &&
           OwnNames(Context).named(Tokens.text(Callee)).empty();
  }

  bool namesDiagnostic(const TokenStream &Tokens, TokenRange Range) const {
    StringRef Rule = InDeviceCode ? "device-diagnostic" : "host-diagnostic";
    for (TokenIndex At = Range.Begin; At < Range.End; ++At) {
      SmallVector<StringRef> Items;
      llvm::SplitString(Tokens.text(At), Items, "\"\\ ,:()");
      for (StringRef Item : Items)
        if (Macros.contains(Item) || (catalog::ruleLists(Rule, Item) &&
                                      (!Tokens.is(At, tok::numeric_constant) ||
                                       mayReachPragma(Tokens, At))))
          return true;
    }
    return false;
  }

  void addMacrosOf(const TokenStream &Tokens) {
    for (const Directive &Line : Tokens.directives())
      if (Line.Kind == DirectiveKind::Define &&
          namesDiagnostic(Tokens, Tokens.macroBody(Line)))
        Macros.insert(Tokens.text(Line.operands().Begin));
  }

  const TranslationUnit &Context;
  bool InDeviceCode;
  /// Those that name the warning, themselves or through others.
  llvm::StringSet<> Macros;
};

} // namespace

bool maySilenceDeprecation(const TranslationUnit &Context,
                           const TokenStream &Tokens, TokenIndex At,
                           bool InDeviceCode) {
  PragmaReader Reader(Context, InDeviceCode);
  if (Reader.isOffAt(Tokens, Tokens[At].Range.Begin, /*AtAnyInclude=*/false) ||
      Reader.isNamedInCode(Tokens, At))
    return true;
  SourceIndex &Index = Context.index();
  const SourceFile &Own = Tokens.file();
  bool IsIncluded = &Own != &Context.mainFile();
  for (const SourceFile *File : Context.files()) {
    if (File == &Own)
      continue;
    const TokenStream &Lines = Index.directives(*File);
    if (Reader.isOffAt(Lines, File->text().size(), IsIncluded))
      return true;
    if (IsIncluded &&
        llvm::is_contained(Index.includes(File->path()), Own.path()) &&
        Reader.isNamedInCode(Index.tokens(*File), Index.tokens(*File).size()))
      return true;
  }
  return false;
}

} // namespace cudamigrate::cxx
