#include "checks/cxx/sema/DeviceVariables.h"
#include "checks/core/Sorting.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/CudaStatements.h"

namespace cudamigrate::cxx {

/// Whether only namespaces with a name, and `extern "C"`, are around \p At.
static bool isInNamedScope(const TokenStream &Tokens, TokenIndex At) {
  for (TokenIndex Open = Tokens.parent(At); Open != NoToken;
       Open = Tokens.parent(Open))
    if (!Tokens.is(Open, tok::l_paren) &&
        (!isNamespaceBody(Tokens, Open) ||
         Tokens.text(Tokens.previous(Open)) == "namespace"))
      return false;
  return true;
}

/// The variables with external linkage that the declaration with a specifier
/// at \p Specifier defines. None if it is that of a function.
static SmallVector<TokenIndex> variablesDefinedAt(const TokenStream &Tokens,
                                                  TokenIndex Specifier) {
  SmallVector<TokenIndex> Names;
  bool IsExtern = false, InInitializer = false, HasInitializer = false;
  for (TokenIndex At = statementBegin(Tokens, Specifier);
       !Tokens.is(At, tok::semi, tok::r_brace, tok::eof);
       At = Tokens.next(At)) {
    StringRef Text = Tokens.text(At), Before = Tokens.text(Tokens.previous(At));
    IsExtern |= Text == "extern";
    if (Tokens.is(At, tok::comma))
      InInitializer = false;
    else if (Tokens.is(At, tok::equal, tok::l_brace))
      InInitializer = HasInitializer = true;
    if (!InInitializer) {
      if (Text == "static" || Text == "template" || Text == "operator" ||
          Text == "__shared__" ||
          (Text == "(" && !isCompilerKeyword(Before) && Before != "alignas"))
        return {};
      if (std::optional<ArgumentList> List =
              Tokens.isWord(At) ? templateArgumentsOf(Tokens, At)
                                : std::nullopt)
        At = List->Close;
      else if (Tokens.isWord(At) && !isCompilerKeyword(Text) &&
               (Tokens.is(Tokens.next(At), tok::semi, tok::comma, tok::equal,
                          tok::l_square, tok::l_brace) ||
                Tokens.text(Tokens.next(At)) == "__attribute__"))
        Names.push_back(At);
    }
    if (Tokens.is(At, tok::l_paren, tok::l_square, tok::l_brace))
      At = Tokens.partner(At);
  }
  return IsExtern && !HasInitializer ? SmallVector<TokenIndex>() : Names;
}

/// False if each specifier is plainly that of a function. Spares the lexing of
/// most files with device code.
static bool mayDefineVariable(const SourceUnit &Unit) {
  StringRef Text = Unit.file().text();
  for (StringRef Word : spellingsOf(Entity::Variable, Unit))
    for (size_t At = findWord(Text, Word); At != StringRef::npos;
         At = findWord(Text, Word, At + 1)) {
      StringRef Rest = Text.drop_front(At + Word.size());
      StringRef Head = Rest.take_front(Rest.find_first_of(";={/#"));
      if (!entitySpecifiedBy(Word) || !Head.rtrim().ends_with(")") ||
          Head.contains("__attribute__") ||
          Rest.drop_front(Head.size()).find_first_of(";{") != 0)
        return true;
    }
  return false;
}

std::vector<TokenIndex> deviceVariablesOf(const SourceUnit &Unit) {
  if (Unit.options().Prefilters && !mayDefineVariable(Unit))
    return {};
  const TokenStream &Tokens = Unit.tokens();
  std::vector<TokenIndex> Names;
  forEachSpecifier(Entity::Variable, Unit, [&](const Occurrence &Word) {
    if (Tokens[Word.InFile].InDirective || !isInNamedScope(Tokens, Word.InFile))
      return;
    for (TokenIndex Name : variablesDefinedAt(*Word.Tokens, Word.At))
      if (Unit.isLive(spelledAt(Word, Name)))
        Names.push_back(spelledAt(Word, Name));
  });
  sortAndDropRepeats(Names);
  return Names;
}

static bool isDeclaredExtern(const TokenStream &Tokens, TokenIndex Name) {
  return Tokens.hasWord({statementBegin(Tokens, Name), Name}, "extern");
}

std::vector<ExternDeclaration> externDeclarationsOf(StringRef Name,
                                                    const SourceUnit &Unit) {
  std::vector<ExternDeclaration> Found;
  for (const SourceFile *File : Unit.includedFiles()) {
    if (!Unit.index().hasWord(*File, Name))
      continue;
    const TokenStream &Tokens = Unit.index().tokens(*File);
    for (TokenIndex At = 0; At < Tokens.size(); ++At)
      if (Tokens.text(At) == Name && isDeclaredExtern(Tokens, At) &&
          !Tokens.is(Tokens.next(At), tok::l_paren))
        Found.push_back({&Tokens, At});
  }
  return Found;
}

static bool usesVariable(const SourceUnit &Unit, StringRef Name) {
  const TokenStream &Tokens = Unit.tokens();
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if (Tokens.text(At) == Name && !isMemberAccess(Tokens, At) &&
        !isDeclaredExtern(Tokens, At) &&
        (enclosingFunction(Tokens, At) ||
         Tokens.is(Tokens.previous(At), tok::amp, tok::equal)) &&
        Unit.isLive(At))
      return true;
  return false;
}

std::vector<StringRef> usersOfVariable(TokenIndex Defined,
                                       const SourceUnit &Unit) {
  SourceIndex &Index = Unit.index();
  StringRef Name = Unit.tokens().text(Defined);
  std::vector<StringRef> Users;
  for (const SourceFile *File : Index.filesMentioning(Name)) {
    SourceUnit Other(Unit, *File);
    if (File == &Unit.file() || !usesVariable(Other, Name))
      continue;
    for (StringRef Main : Other.contexts().mainFiles())
      if (const SourceFile *MainFile = Index.workspace().tryOpen(Main);
          MainFile && isMainFile(MainFile->language()) &&
          !llvm::is_contained(Unit.contexts().mainFiles(), Main) &&
          !externDeclarationsOf(Name, SourceUnit(Unit, *MainFile)).empty())
        Users.push_back(MainFile->path());
  }
  sortAndDropRepeats(Users);
  return Users;
}

} // namespace cudamigrate::cxx
