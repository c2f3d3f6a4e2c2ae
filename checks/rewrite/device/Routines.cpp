#include "checks/rewrite/device/Routines.h"
#include "checks/rewrite/Shipping.h"

namespace cudamigrate::rewrite {

bool Routine::isKernel() const {
  return Tokens->findWord(Head, {"__global__"}) != NoToken;
}

static Routine macroRoutine(const TokenStream &Tokens,
                            const cxx::Directive &Define) {
  TokenIndex Name = Define.operands().Begin;
  TokenIndex Parameters = Tokens.macroParameters(Define) ? Name + 1 : NoToken;
  return {&Tokens, Name, Parameters, {}, Tokens.macroBody(Define)};
}

std::optional<Routine> routineAround(const TokenStream &Tokens, TokenIndex At) {
  std::optional<cxx::FunctionDefinition> Function =
      cxx::enclosingFunction(Tokens, At);
  if (Function &&
      (Function->IsLambda || Tokens.text(Function->Name) == "operator" ||
       Tokens[At].InDirective || Tokens.partner(Function->Body) == NoToken))
    return std::nullopt;
  if (Function)
    return Routine{&Tokens,
                   Function->Name,
                   Function->Parameters,
                   Function->Head,
                   {Function->Body + 1, Tokens.partner(Function->Body)}};
  const cxx::Directive *Line = Tokens.directiveAround(At);
  if (Line && Line->Kind == cxx::DirectiveKind::Define &&
      Tokens.macroBody(*Line).contains(At))
    return macroRoutine(Tokens, *Line);
  return std::nullopt;
}

std::optional<Routine> functionDefinedAt(Spot Name) {
  const TokenStream &Tokens = *Name.Tokens;
  if (Tokens[Name.At].InDirective)
    return std::nullopt;
  TokenIndex Open = Tokens.findWord({Name.At, Tokens.size()}, {"{", ";"});
  std::optional<Routine> Code = routineAround(Tokens, Tokens.next(Open));
  return Code && Code->Name == Name.At ? Code : std::nullopt;
}

std::optional<ArgumentList> callOrLaunchOf(const TokenStream &Tokens,
                                           TokenIndex Name) {
  if (!isLaunch(Tokens, Name))
    return cxx::callOf(Tokens, Name);
  for (TokenIndex At = Name; !Tokens.is(At, tok::semi, tok::eof);
       At = Tokens.next(At))
    if (Tokens.is(At, tok::greatergreater) && Tokens.is(At + 1, tok::greater) &&
        Tokens.is(At + 2, tok::l_paren))
      return cxx::listAt(Tokens, At + 2);
  return std::nullopt;
}

bool isWithoutCall(const TokenStream &Tokens, TokenIndex Name) {
  if (const cxx::Directive *Line = Tokens.directiveAround(Name))
    return Line->Kind != cxx::DirectiveKind::Define ||
           Name == Line->operands().Begin;
  TokenIndex Scope = Tokens.parent(Name);
  TokenIndex Before = Tokens.previous(cxx::qualifiedName(Tokens, Name).Begin);
  bool FollowsType = Tokens.is(Before, tok::raw_identifier, tok::star, tok::amp,
                               tok::greater, tok::greatergreater, tok::r_paren);
  return FollowsType && cxx::callOf(Tokens, Name) &&
         (Scope == NoToken || cxx::isNamespaceBody(Tokens, Scope) ||
          cxx::classWithBody(Tokens, Scope) != NoToken);
}

RoutineIndex::Visible &RoutineIndex::visibleFrom(const SourceFile &File) {
  auto [Entry, IsNew] = Known.try_emplace(&File);
  Visible &Seen = Entry->second;
  if (!IsNew)
    return Seen;
  Seen.Files = SourceUnit(Index, File).includedFiles().vec();
  for (const SourceFile *Each : Seen.Files) {
    const TokenStream &Lines = Index.directives(*Each);
    for (const cxx::Directive &Line : Lines.directives())
      if (Line.Kind == cxx::DirectiveKind::Define)
        Seen.Macros[Lines.text(Line.operands().Begin)].push_back(
            macroRoutine(Lines, Line));
  }
  return Seen;
}

ArrayRef<Routine> RoutineIndex::macrosNamed(Spot Word) {
  const auto &Macros = visibleFrom(Word.Tokens->file()).Macros;
  auto Found = Macros.find(Word.Tokens->text(Word.At));
  return Found == Macros.end() ? ArrayRef<Routine>() : Found->second;
}

static void forEachSpelling(const TokenStream &Tokens, StringRef Name,
                            function_ref<void(TokenIndex)> Visit) {
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if (Tokens.text(At) == Name)
      Visit(At);
}

std::vector<Routine> RoutineIndex::functionsNamed(Spot Word) {
  StringRef Name = Word.Tokens->text(Word.At);
  std::vector<Routine> Found;
  for (const SourceFile *File : visibleFrom(Word.Tokens->file()).Files) {
    if (!Index.hasWord(*File, Name))
      continue;
    const TokenStream &Tokens = Index.tokens(*File);
    forEachSpelling(Tokens, Name, [&](TokenIndex At) {
      if (auto Code = isWithoutCall(Tokens, At)
                          ? functionDefinedAt({&Tokens, At})
                          : std::nullopt)
        Found.push_back(*Code);
    });
  }
  return Found;
}

std::vector<Spot> RoutineIndex::usesOf(const Routine &Code) {
  auto Search = [&] {
    std::vector<Spot> Uses;
    for (const SourceFile *File : Index.filesMentioning(Code.name())) {
      const TokenStream &Tokens = Index.tokens(*File);
      forEachSpelling(Tokens, Code.name(), [&](TokenIndex At) {
        if (!isWithoutCall(Tokens, At))
          Uses.push_back({&Tokens, At});
      });
    }
    return Uses;
  };
  return Index.rememberAs<std::vector<Spot>>("calls of " + Code.name(), Search);
}

bool RoutineIndex::isOffered(const Routine &Code) {
  const SourceFile &File = Code.Tokens->file();
  return File.language() == Language::Header &&
         leavesTheTree(Index, File, File.path());
}

} // namespace cudamigrate::rewrite
